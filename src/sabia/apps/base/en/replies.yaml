# Stock replies. An app replaces any of them by using the same key; `KEY.HANDLE` replaces one for a single bot.
locale: en_US
greet: "{word}!"
greet.word: Hello
thank: You are welcome.
bye: "{word}!"
bye.word: Goodbye
offer_help: How can I help you, {name}?
out_of_scope: Sorry, that is not something I know about.
picture_only: I cannot read pictures. Tell me in words what is in it, and what you would like to know.
not_understood: Sorry, I didn't understand.
examples: 'You could try: "{examples}".'
unavailable: Sorry, I cannot answer right now. Please ask again in a moment.
bot_failed: Sorry, {bots} could not answer. Please try again in a moment.
cancelled: All right, let's drop that.
which_topic: What would you like to know that about?
ask: What is the {slot}?
ask.amount: What is the amount?
ask.period: For how long?
ask.date: On which day?
ask.time: At what time?
doubt.ambiguous: By "{text}", do you mean {values}?
doubt.currency: I only work in {currency}, and "{text}" is in another currency. How much is it in {currency}?
doubt.negative: '"{text}" is below zero. Could you give me a positive value?'
doubt.too_small: '"{text}" is too little: the least I can take is {values}. What should I use?'
doubt.too_large: '"{text}" is too much: the most I can take is {values}. What should I use?'
doubt.too_many: I can take up to {values} alternatives at a time. Which ones do you want?
doubt.recurring: I can only take a single amount, not one that repeats. What single amount should I use?
doubt.unit: Is that {text} days, months or years? Please say it in full, as in "{text} months".
doubt.which_slot: Is {text} an amount or a period? Please say "{values}" or "{text} months".
post: 'I found a post on that. "{title}": {text}'
post.sample: (This is a sample note.)
post.none: I found no post on that.
distress: >-
  I am really sorry that you are feeling this way, and you do not have to face it alone. I am only a bot, so please talk
  to someone you trust, or to a helpline: {helpline}. If you are in danger right now, call your emergency number.
distress.helpline: findahelpline.com lists free ones in your country
yes: "Yes"
no: "No"
neither: Neither
did_you_mean: Did you mean {choices}?
did_you_mean.negated: You wrote "{text}", so I have done nothing. Or did you mean {choices}?
unused: (I did not use {text}.)
unused.clause: I have not dealt with {text}; please ask it on its own.
# An agent's tools.
tool.using: Using {tool}
tool.ask: "I would like to call `{tool}`, which needs the approval of: {who}."
tool.approve: Approve
tool.decline: Decline
tool.done: I called {tool}, and it worked.
tool.failed: I called {tool}, and it reported an error.
tool.unknown: I called {tool}, but I do not know whether it worked. I have not tried again.
tool.declined: I did not call {tool}.
tool.skipped: I did not call {tool}, since it is unavailable or the approval has lapsed.
# Tasks. `task.NAME` names a task, `slot.NAME` a slot, and `SLOT.VALUE` one of its listed values.
tasks.confirm: Confirm
tasks.edit: Edit
tasks.cancel: Cancel
tasks.never_mind: Never mind
tasks.summary: "Before I go on, is this right? {task}"
tasks.what_to_change: What should I change?
tasks.dropped: "All right, I have dropped that request ({task})."
tasks.back_to: "Back to your earlier request ({task})."
tasks.unread: Sorry, I didn't get that.
tasks.no_answer: I can't tell you that. Nothing has been done yet.
tasks.unchanged: All right. Nothing has been done yet.
tasks.hold: Take your time.
tasks.closed: That question is no longer open, so I have done nothing.
tasks.nothing_open: There is nothing to go back to.
tasks.not_asked: "I have done nothing, since that did not read as a request. Did you mean it as one ({task})?"
tasks.go_ahead: Yes, go ahead
tasks.which: Which one do you mean?
# The signs of who is addressed, as `why` words them.
why.mention: It names a bot.
why.names_person: It names a person.
why.replies_to_bot: It is a reply to a bot's message.
why.replies_to_person: It is a reply to a person's message.
why.press: It is a press of a bot's button.
why.answers: It answers what a bot asked.
why.courtesy: It is a courtesy, just after a bot spoke.
why.agrees: It agrees with another person.
why.nothing_to_cancel: No bot is waiting on an answer.
why.wording.for: It is worded like a message to a bot.
why.wording.against: It is worded like talk between people.
why.intent.for: It is the kind of thing that the bots know about.
why.intent.against: It is not plainly something that the bots know about.
why.opening: It is the first message in the room.
why.bots_quiet: No bot has spoken lately.
why.pause: Some time has passed since a bot spoke.
why.bot_spoke: A bot has just spoken.
why.bot_asked: A bot has just asked a question.
why.partner: A bot last spoke to this person.
why.with_bots: Much of the recent talk was with the bots.
why.among_people: Most of the recent talk was between people.
why.goes_on: It goes on from this person's last message, which no bot answered.
why.person_asked: Another person has just asked a question.
why.person_spoke: Another person has just spoken.
why.newcomer: This person has not spoken before.
why.was_answered: A bot answered this person's last message.
why.was_unanswered: No bot answered this person's last message.
why.in_exchange: This person and a bot have been talking by name.
why.left_exchange: This person talked with a bot, and since then with a person.
why.named_by_bot: A bot has named this person.
why.named_bot: This person last named a bot.
why.with_person: This person and another have been talking by name.
why.named_by_person: Another person has named this one.
why.crowd: Many people are talking at once.
