order_status: {act: question, needs: [order]}
refund: {act: request, needs: [order]}
