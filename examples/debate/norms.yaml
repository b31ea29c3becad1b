# yaml-language-server: $schema=../../docs/norms.schema.json
version: 1
max_bot_chain: 10

facts:
  speech: {values: [none, pro-opening, con-opening, pro-closing, con-closing]}

norms:
  # Norms that bind people

  - id: take-the-floor
    because: The moderator gave this person the floor.
    when: {from: assistant, act: give_floor}
    oblige: {who: mentioned_people, within: 2m}

  - id: wait-your-turn
    because: Someone else has the floor.
    when: {from: person, floor: other}
    forbid: {who: sender}

  - id: chair-may-interrupt
    because: The chair may speak at any time.
    when: {from: chair, floor: other}
    permit: {who: sender}
    overrides: [wait-your-turn]

  # Norms that bind the moderator

  - id: start
    because: The chair asked for the debate to start.
    when: {from: chair, to: bots, intent: start, floor: nobody}
    oblige: {who: moderator, do: [next_speech]}
    overrides: [answer]

  - id: only-the-chair-starts
    because: Only the chair starts a debate.
    when: {from: [pro, con, audience], to: bots, intent: start, floor: nobody}
    oblige: {who: moderator, do: [only_chair]}
    overrides: [answer]

  - id: speech-made
    because: The speaker has spoken, so the floor moves on.
    when: {from: person, floor: sender}
    oblige: {who: moderator, do: [next_speech]}
    overrides: [answer, offer-help, apologise]

  - id: speech-missed
    because: The speaker's time ran out.
    after: {take-the-floor: none}
    oblige: {who: moderator, do: [time_is_up, next_speech]}
