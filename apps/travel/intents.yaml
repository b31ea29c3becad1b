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
# A reason for a seat, such as the view, with no seat named.
suits_window: {act: inform, follow_up: true}
suits_aisle: {act: inform, follow_up: true}
