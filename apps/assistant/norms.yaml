version: 1
norms:
  - id: open-room
    because: The assistant joins a new room, and puts its owner on the roster.
    event: room_created
    oblige: {who: assistant, do: [join, welcome, notify], within: 60s}

  - id: assist
    because: The room's owner spoke, and the assistant may act for them in other people's rooms.
    when: {from: person, to: bots, degraded: false}
    oblige: {who: assistant, do: [join, assist, notify], within: 25s}

  - id: apologise
    because: The message cannot be understood while a service is down.
    when: {from: person, to: bots, degraded: true}
    oblige: {who: assistant, do: [join, unavailable]}

  - id: meet-distress
    because: This person may be in distress, so the bot answers with care.
    event: distress
    oblige: {who: addressee, do: [join, care], within: 15s}

  - id: bring-news
    because: A reminder, or word from another room, came for this person.
    event: notice
    oblige: {who: assistant, do: [join, answer, notify], within: 120s}

  - id: close-room
    because: The room has ended.
    event: room_ended
    oblige: {who: bots, do: [leave]}
