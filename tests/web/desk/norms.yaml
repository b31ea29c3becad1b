version: 1
norms:
  - id: greet
    because: An agent greets each newcomer.
    event: person_joined
    when: {handoff: none}
    oblige: {who: agent, within: 5m}
