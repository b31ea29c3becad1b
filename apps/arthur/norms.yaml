version: 1
drop: [answer, offer-help, apologise, answer-bot]
norms:
  - id: converse
    because: A person is alone with Arthur, or called him by name.
    when: {from: person, to: bots, cue: [alone, mention], degraded: false}
    oblige: {who: arthur, do: [join, converse, notify], within: 25s}

  - id: converse-plainly
    because: A service is down, so Arthur answers what he can without it.
    when: {from: person, to: bots, cue: [alone, mention], degraded: true}
    oblige: {who: arthur, do: [join, converse_plainly, notify], within: 25s}

  - id: take-answer
    because: Arthur asked this person a question, and this may be the answer.
    when: {from: person, to: bots, cue: answer}
    oblige: {who: arthur, do: [join, take_answer, notify], within: 25s}

  - id: stay-out
    because: Among several people, what does not name Arthur or answer him is their own talk.
    when: {from: person, to: bots, cue: [follow_up, request, courtesy]}
    forbid: {who: addressee}
