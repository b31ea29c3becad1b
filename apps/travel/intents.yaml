book: {act: request}
choose_seat: {act: inform, follow_up: true}
acknowledge: {act: inform, follow_up: true}
help: {act: question}
