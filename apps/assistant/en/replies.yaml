app.description: "A private assistant that arranges appointments, passes on messages and runs groups."
suggestions: |
  Check my inbox
  Make an appointment
  Send a message
  Who is on the roster?

welcome: >-
  Hello, {name}! I arrange appointments, pass on messages and run groups. Others find you as {official} ({tag}).
  Say "call me ..." if you prefer another name.
welcome.unread: 'Unread in your inbox: {count}. Say "check my inbox" to read.'
greet: Hello, {name}! What can I do for you?
thank: You are welcome, {name}.
bye: Goodbye, {name}!
help: |-
  You can say, for example:
  "Book a meeting with Ana on Friday at 3pm in room 2", and later move, edit or cancel it
  "Tell Ana that I am late", with or without "anonymously"
  "Check my inbox", "show my calendar" or "list the roster"
  "Create a group called Chess with Ana and Bruno", then announce to it, or ask it for feedback
  "Never mind" drops a task, and you can start another at any point.
not_understood: Sorry, I didn't understand. Say "help" to see what I can do.
which_task: I am not sure what you mean. Is it about one of these?
nothing: All right, I won't.
unsupported: I cannot do that. I arrange appointments, pass on text messages and run groups.
remark: I see. I have changed nothing, so tell me if there is something to do.
explain_names: A message goes with your name, unless you say "anonymously". Only its readers get it, and it cannot be taken back.
explain_feedback: >-
  The group's leader sees the answers and their average, without names. You need not answer, and a second answer replaces
  the first. I know no more of the scale than the question says, so you can answer in words too.
explain_changes: >-
  The others are told when you accept, decline, move or cancel an appointment, and are given no reason. You can still move
  or cancel one that you accepted, and a new time needs their yes. I have changed nothing.
explain_groups: >-
  People are told when they are added or removed, or their group is deleted, which cannot be undone. A member can leave,
  and ask to rejoin. A leader cannot leave or hand a group over. I have changed nothing.
explain_arrival: The latest item in your inbox came on {when}.
nobody: nobody else
tasks.dropped: All right, I dropped {task}.
tasks.back_to: Back to {task}.
tasks.nothing_open: Nothing is in progress. What can I do for you?
nothing_open: All right. Nothing is in progress, so I have changed nothing.

task.set_name: your name
task.make_appointment: the new appointment
task.confirm_appointment: the confirmation
task.decline_appointment: declining the appointment
task.edit_appointment: the change to the appointment
task.reschedule_appointment: the rescheduling
task.cancel_appointment: the cancellation
task.send_message: the message
task.make_group: the new group
task.rename_group: renaming the group
task.add_member: adding to the group
task.remove_member: removing from the group
task.delete_group: deleting the group
task.leave_group: leaving the group
task.join_group: rejoining the group
task.check_groups: your groups
task.send_announcement: the announcement
task.request_feedback: the request for feedback
task.send_feedback: your feedback
task.check_feedback: the feedback results
task.nothing: that
task.take_back: taking it back
task.list_roster: the roster
task.show_data: your data
task.check_inbox: your inbox
task.check_calendar: your calendar

slot.person: who
slot.group_name: name
ask.name: What should I call you?
ask.person: Who should it be?
ask.day: On which day?
ask.length: How long should it be?
ask.place: Where should it be?
ask.purpose: What is it about?
ask.appointment: Which appointment do you mean?
ask.group: Which group do you mean?
ask.group_name: What should the group be called?
ask.text: What should it say?
button.accept: Accept
button.decline: Decline
button.reschedule: Reschedule
button.reply: Reply
button.answer: Answer
button.admit: Add to the group

# An LLM, if one is set, rewords those under `done`.
done.named: I will call you {name}. Others still find you as {official}.
done.requested: "I sent your appointment request: {appointment}. I will tell you the answer."
done.booked: "It is in your calendar: {appointment}."
done.confirmed: "You confirmed the appointment: {appointment}."
done.moved: "I rescheduled the appointment, and asked for it to be accepted again: {appointment}."
done.edited: "I updated the appointment: {appointment}."
done.cancelled: "I cancelled your appointment: {appointment}."
done.declined: "You declined the appointment: {appointment}."
done.withdrawn: "I took you out of the appointment. It stays for the others: {appointment}."
done.sent: 'I sent your message to {people}: "{text}"'
done.sent_anonymously: 'I sent your message to {people} anonymously: "{text}"'
done.group_made: I created the group {group}, with {people}. You are its leader.
done.renamed: I renamed {group} to {name}.
done.added: I added {people} to {group}.
done.removed: I removed {people} from {group}.
done.group_deleted: I deleted the group {group}.
done.left: You left {group}. Only its leader, {leader}, can add you again.
done.announced: 'I sent your announcement to {group} (members: {count}): "{text}"'
done.asked: 'I asked {group} for feedback (members: {count}): "{text}"'
done.answered: 'I recorded your feedback for {group} on "{question}": "{text}"'

name.long: A name has at most {limit} characters. What should I call you?
name.sure: Shall I call you {name}?
roster: "On the roster ({count}): {people}."
roster.part: 'The roster has {count} people. The newest are {people}. Ask "is NAME on the roster?" for anyone else.'
roster.unknown: I don't know {said}. People are on the roster once they open a room with me.
data: "You are {name} ({tag}), in {zone}. Appointments: {appointments}. Groups: {groups}. Inbox items: {items}."
person.which: Which {said} do you mean?
person.many: "{count} people are called {said}. Which do you mean? Pick one of the newest, or give a full name or a #tag."
person.close: I don't know {said}. Do you mean {people}?
person.unknown: I don't know {said}. People are on the roster once they open a room with me. Who do you mean?
person.yourself: You are the only {said} that I know. Who else do you mean?
text.too_long: I can pass on up to {limit} characters. What is the shorter text?

appointment.who: Who is the appointment with? (Or say "just me".)
appointment.when: On which day, and at what time?
appointment.past: That is in the past. When should it be?
appointment.far: That is more than ten years away. On which day should it be?
appointment.skipped: That time does not exist on that day, because the clocks go forward. At what time instead?
appointment.repeated: The clocks go back that night, so that time comes twice. Which do you mean?
appointment.length: An appointment lasts from a minute to a day. How long should it be?
appointment.too_long: A place or a purpose has at most {limit} characters.
appointment.too_many: An appointment has at most {limit} guests.
appointment.still_open: I have not answered the request yet. When you are ready, do you want to accept, decline or reschedule it?
appointment.none: I found no such appointment in your calendar.
appointment.none_waiting: No such request is waiting for your answer.
appointment.passed: "Its time has passed, but you can reschedule it: {appointment}."
appointment.not_yours: Only {requester}, who asked for the appointment, can edit it. You can reschedule or cancel it.
appointment.new_day: "It is now on {appointment}. When should it be?"
appointment.new_change: 'It is now on {appointment}. What should change? Say "in room 2", "about the budget", a length or a time.'
appointment.unchanged: "That is how it already is: {appointment}."
appointment.sure_cancel: "Shall I cancel this appointment: {appointment}?"
appointment.sure_cancel_all: "Shall I cancel all of these ({count}): {appointments}?"
appointment.sure_cancel_first: "There are {count}, which is more than I cancel at once. Shall I start with these: {appointments}?"
appointment.sure_confirm: "Shall I accept this appointment now: {appointment}?"
appointment.sure_make: "Shall I book this now: {appointment}?"
appointment.sure_request: "Shall I send this request: {appointment}?"
appointment.sure_decline: "Shall I decline this appointment: {appointment}?"
appointment.sure_change: "It is now on {old}. Shall I change it to this: {appointment}?"
appointment.sure_move: "It is now on {old}. Shall I propose this instead: {appointment}?"
appointment.exact_zone: I read times in your own zone, {zone}. What time is that for you?
appointment.once_only: "My appointments do not recur. Shall I book it just once: {appointment}?"
appointment.exact_day: I need one exact day. On which day should it be?
appointment.exact_time: I need one exact time. At what time should it start?
appointment.weekday: That date falls on another day of the week. Which do you mean?
clash.own: "You already have an appointment that clashes with {when}. Pick one of these free times, or name another:"
clash.other: "{when} is not free for {people}. Pick one of these free times, or name another:"
clash.guest: "{when} is not free for {people}. You can reschedule the appointment first."
clash.full: "{when} is not free for {people}, and I found no free time in the two weeks after it. When else?"
calendar: "Your appointments:"
calendar.own_only: I show only your own calendar. Ask for an appointment, and I will say if the time is taken.
calendar.empty: I found no appointments for that in your calendar.

message.who: Who is the message for?
message.text: What should I tell {people}?
message.sure: 'Shall I send this to {people}, with your name: "{text}"?'
message.sure_anonymous: 'Shall I send this to {people} anonymously: "{text}"?'
message.stays_sent: I cannot take back what has been sent. You can send another message to correct it.
message.how: 'How should I send "{text}"?'
message.no_sender: That message is anonymous, so I cannot pass on a reply.
inbox: "Unread in your inbox: {count}."
inbox.page: "Unread in your inbox: {count}. Here are the first {shown}; check again for more."
inbox.read: "Nothing is unread. Your latest messages:"
inbox.empty: Your inbox has no messages.
inbox.waiting: "These appointment requests wait for your answer:"

groups: "Your groups:"
group.long_name: A group's name has at most {limit} characters. What should it be called?
group.taken: You already lead a group called {group}. What should the new one be called?
group.who: Who should be in the group?
group.remove_who: Who should I remove?
group.none: You are not in any group.
group.unknown: You are not in a group called {group}. Only a group's leader can add you.
group.not_leader: Only the leader of {group}, {leader}, can do that.
group.leader_stays: You lead {group}, so you cannot leave it. You can delete it.
group.already: "Already in {group}: {people}."
group.not_in: "Not in {group}: {people}."
group.full: A group has at most {limit} members.
group.asked_leader: Only the leader can add you to {group} again. I have asked {leader}.
group.sure_add: Shall I add {people} to {group}?
group.sure_remove: Shall I remove {people} from {group}?
group.sure_delete: Shall I delete the group {group}, with its feedback?
group.sure_leave: Do you want to leave {group}?
group.sure_make: Shall I create the group {group}, with {people}?
group.sure_rename: Shall I rename {group} to {name}, and tell its members?
group.sure_join: Shall I ask {leader} to add you to {group} again?
group.empty: "{group} has no members, so I sent nothing."
group.never_anonymous: What a leader sends to a group carries their name, so I sent nothing.
announcement.text: What should I announce to {group}?
announcement.sure: 'Shall I announce this to {group} (members: {count}), with your name: "{text}"?'

feedback: 'Feedback from {group} on "{question}": {count} of {members} answered.'
feedback.text: What should I ask {group}?
feedback.sure: 'Shall I ask {group} this (members: {count}), with your name: "{text}"?'
feedback.answer: '{group} asks: "{question}" What is your answer?'
feedback.which: Which question are you answering?
feedback.sure_answer: 'Shall I record "{text}" as your answer to "{question}"?'
feedback.none: None of your groups has asked you for feedback.
feedback.members_only: Only a group's members give feedback, and you are its leader.
feedback.never_asked: You have not asked {group} for feedback yet.

item.message: 'Message from {sender}: "{text}"'
item.anonymous: 'Anonymous message: "{text}"'
item.announcement: 'Announcement to {group}, from {sender}: "{text}"'
item.appointment_request: "{sender} asks for an appointment: {appointment}. You can accept, decline or reschedule it."
item.appointment_confirmed: "{sender} confirmed the appointment: {appointment}."
item.appointment_edited: "{sender} updated the appointment: {appointment}."
item.appointment_moved: "{sender} rescheduled the appointment: {appointment}. You can accept, decline or reschedule it."
item.appointment_cancelled: "{sender} cancelled the appointment: {appointment}."
item.appointment_declined: "{sender} will not come. The appointment stays: {appointment}."
item.appointment_refused: "{sender} declined the appointment: {appointment}."
item.reminder: "Reminder of your appointment: {appointment}."
item.group_added: "{sender} added you to the group {group}."
item.group_removed: "{sender} removed you from the group {group}."
item.group_deleted: "{sender} deleted the group {group}."
item.group_left: "{sender} left your group {group}."
item.group_renamed: "{sender} renamed the group {text} to {group}."
item.join_request: '{sender} asks to rejoin {group}. To agree, say "add {sender} to {group}".'
item.feedback_request: '{sender} asks {group} for feedback: "{text}" To answer, say "my feedback is ...".'

part.when: "{when} ({minutes} min)"
part.moment: "{day} at {time}"
part.with: with {people}
part.place: at {place}
part.purpose: about {purpose}
part.summary: "Appointment: {people}"
part.confirmed: "{appointment} (confirmed)"
part.pending: "{appointment} (pending)"
part.anonymously: Anonymously
part.named: With my name
part.more: and {count} more
part.group: "{group}, led by {leader}"
part.members: "{group}, led by {leader}. Members ({count}): {people}"
part.answer: '"{text}" ({count})'
part.average: "Average: {average}"
