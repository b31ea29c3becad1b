# The norms of an app that has no norms.yaml: every bot joins, and only the one spoken to answers.
version: 1
norms:
  - id: open-room
    because: The app's bots join every new room.
    event: room_created
    oblige: {who: bots, do: [join]}

  - id: answer
    because: A person spoke to this bot.
    when: {from: person, to: bots, degraded: false}
    oblige: {who: addressee, do: [join, answer, notify]}

  - id: offer-help
    because: A person called this bot and said nothing else.
    when: {from: person, to: bots, bare: true, degraded: false}
    oblige: {who: addressee, do: [join, offer_help]}
    overrides: [answer]

  - id: apologise
    because: The message cannot be understood while a service is down.
    when: {from: person, to: bots, degraded: true}
    oblige: {who: addressee, do: [join, unavailable]}

  - id: answer-bot
    because: Another bot mentioned this one.
    when: {from: bot, to: bots}
    permit: {who: mentioned}

  - id: meet-distress
    because: This person may be in distress, so the bot answers with care.
    event: distress
    oblige: {who: addressee, do: [join, care], within: 15s}

  - id: take-notice
    because: A reminder, or word from another room, came for this bot.
    event: notice
    oblige: {who: addressee, do: [answer, notify], within: 60s}

  - id: close-room
    because: The room has ended.
    event: room_ended
    oblige: {who: bots, do: [leave]}
