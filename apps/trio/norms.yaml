# yaml-language-server: $schema=../../docs/norms.schema.json
version: 1
max_bot_chain: 3
norms:
  - id: best-fit
    because: Nobody was named, so the agent whose speciality fits best answers.
    when: {from: person, to: bots, mentions: [nobody, everyone, person], bare: false, degraded: false}
    oblige: {who: bots, pick: relevance, do: [join, answer]}
    overrides: [answer]

  - id: answer-bot
    because: Another agent asked for this one.
    when: {from: bot, to: bots}
    permit: {who: mentioned, pick: relevance}

  - id: budget-spent
    because: This room has used all its tokens for today.
    when: {budget: room_spent}
    forbid: {who: bots}
    overrides_all: true

  - id: say-budget-spent
    because: This room has used all its tokens for today.
    when: {from: person, to: bots, budget: room_spent}
    oblige: {who: host, do: [join, budget_spent]}
    overrides: [budget-spent, answer, best-fit, offer-help, apologise]
