book: {act: request}
change: {act: request}
choose_seat: {act: inform, like: change}
cancel_booking: {act: request}
show: {act: question}
keep: {act: inform}
how_to_cancel: {act: question}
other_service: {act: request}
help: {act: question}
remark: {act: inform, like: keep}
