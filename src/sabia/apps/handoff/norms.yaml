# What `handoff` in app.yaml includes. An app replaces one of these norms by its id, or names it under `overrides`.
version: 1
norms:
  - id: ask-for-human
    because: The person asked for a human.
    when: {from: person, to: bots, intent: human, handoff: none}
    oblige: {who: addressee, do: [join, hand_off]}
    overrides_all: true

  # A button that is reserved for some roles still works, so that an agent can approve what a bot asked.
  - id: human-has-the-floor
    because: The room has asked for a human, so the bots stay silent until it is handed back.
    when: {handoff: [waiting, overdue, claimed], button: [none, open]}
    forbid: {who: bots}
    overrides_all: true

  - id: no-notices-in-handoff
    because: The room has asked for a human, so the bots stay silent until it is handed back.
    event: notice
    when: {handoff: [waiting, overdue, claimed]}
    forbid: {who: bots}
    overrides_all: true

  - id: no-welcome-in-handoff
    because: The room has asked for a human, so the bots stay silent until it is handed back.
    event: person_joined
    when: {handoff: [waiting, overdue, claimed]}
    forbid: {who: bots}
    overrides_all: true

  - id: no-edits-in-handoff
    because: The room has asked for a human, so the bots stay silent until it is handed back.
    event: message_edited
    when: {handoff: [waiting, overdue, claimed]}
    forbid: {who: bots}
    overrides_all: true

  - id: nobody-came
    because: No human came in time.
    event: handoff
    when: {handoff: overdue}
    oblige: {who: host, do: [nobody_came]}
