greet: {act: greet}
thank: {act: thank}
bye: {act: bye}
help: {act: question}
list_roster: {act: question}
check_calendar: {act: question}
check_inbox: {act: question}
check_groups: {act: question}
check_feedback: {act: question}
show_data: {act: question}
explain_names: {act: question}
explain_feedback: {act: question, like: explain_names}
explain_changes: {act: question}
explain_groups: {act: question, like: explain_changes}
explain_arrival: {act: question}
nothing: {act: request}
remark: {act: inform, like: nothing}
unsupported: {act: request}
take_back: {act: request}
rename_group: {act: request}
set_name: {act: request}
make_appointment: {act: request}
confirm_appointment: {act: request}
decline_appointment: {act: request}
edit_appointment: {act: request, like: reschedule_appointment}
reschedule_appointment: {act: request}
cancel_appointment: {act: request}
send_message: {act: request}
make_group: {act: request}
add_member: {act: request}
remove_member: {act: request}
delete_group: {act: request}
leave_group: {act: request}
join_group: {act: request}
send_announcement: {act: request}
request_feedback: {act: request}
send_feedback: {act: request}
