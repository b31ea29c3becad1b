# Who speaks in a CognIA room. `paper` is the row in the table of 18 interaction norms of
# de Bayser et al., arXiv:1705.01214. docs/bots/norms.md describes the language.
version: 1
max_bot_chain: 4

facts:
  experts: {present: expert}

norms:
  # The room

  - id: open-room
    paper: [1]
    because: The mediator joins every new room.
    event: room_created
    oblige: {who: mediator, do: [join]}

  - id: close-room
    paper: [18]
    because: The room has ended, so the bots leave.
    event: room_ended
    oblige: {who: bots, do: [leave]}

  # Questions

  - id: mediator-answers
    because: The mediator answers what is asked of the bots, unless an expert does.
    when: {from: person, to: bots, understood: true, mentions: [nobody, everyone, person, mediator]}
    oblige: {who: mediator, do: [join, answer], within: 15s}

  - id: bring-in-expert
    paper: [2]
    because: The question is for an expert who is not in the room.
    when: {from: person, to: bots, understood: true, act: question, mentions: [nobody, person], topic_expert: absent}
    oblige: {who: mediator, do: [join, invite, relay_question], within: 15s}
    overrides: [mediator-answers]

  - id: expert-has-floor
    paper: [3]
    because: The question is on this expert's topic.
    when: &for-an-expert-here
      {from: person, to: bots, understood: true, act: question, mentions: [nobody, person], topic_expert: present}
    permit: {who: topic_expert, do: [answer], within: 5s}

  - id: mediator-waits
    paper: [3, 4]
    because: An expert has the floor, so the mediator waits.
    when: *for-an-expert-here
    forbid: {who: mediator}
    overrides: [mediator-answers]

  - id: mediator-covers
    paper: [4]
    because: The expert gave no answer, so the mediator stops waiting.
    after: {expert-has-floor: none}
    oblige: {who: mediator, do: [cover], within: 15s}

  - id: answer-mention
    paper: [5]
    because: This expert was mentioned.
    when: {from: [person, mediator], understood: true, mentions: expert}
    oblige: {who: mentioned, do: [join, answer], within: 5s}

  - id: mention-unanswered
    paper: [7]
    because: An expert was called on, and did not answer in time.
    after: {answer-mention: [none, some], simulate-alone: [none, some], quote-rates: none}
    oblige: {who: mediator, do: [report_silence], within: 15s}

  - id: call-unanswered
    paper: [7]
    because: A mentioned expert did not answer in time.
    after: {offer-help: [none, some], admit-scope: [none, some], admit-confusion: [none, some]}
    when: {mentions: expert}
    oblige: {who: mediator, do: [report_silence], within: 15s}

  - id: quote-rates
    because: The CDB expert follows the market's rates.
    when: &for-rates {from: person, to: bots, intent: rates, mentions: [nobody, everyone, person, mediator]}
    oblige: {who: cdbguru, do: [join, answer], within: 5s}
    overrides: [leave-rates, expert-has-floor]

  - id: leave-rates
    because: One expert quotes every rate.
    when: *for-rates
    forbid: {who: bots}
    overrides: [mediator-answers, bring-in-expert, expert-has-floor, mediator-waits]

  # Simulations

  - id: ask-missing
    paper: [8, 11]
    because: The simulation lacks a value. What was given is kept.
    when: {from: person, to: bots, understood: true, act: query_calculation, slots: missing}
    oblige: {who: mediator, do: [join, ask_slots, invite], within: 15s}
    overrides: [mediator-answers, answer-mention]

  - id: experts-wait
    paper: [8]
    because: An expert cannot simulate until the mediator has every value.
    when: {from: person, to: bots, act: query_calculation, slots: missing}
    forbid: {who: expert}
    overrides: [answer-mention]

  - id: convene-experts
    paper: [9]
    because: The simulation is complete, and an expert is not in the room.
    when: &for-all-experts
      from: person
      to: bots
      understood: true
      act: query_calculation
      slots: complete
      mentions: [nobody, everyone, person, mediator]
      experts: absent
    oblige: {who: mediator, do: [join, invite, relay_simulation], within: 15s}
    overrides: [mediator-answers]

  - id: relay-simulation
    paper: [10]
    because: The simulation is complete, and every expert is in the room.
    when: {<<: *for-all-experts, experts: present}
    oblige: {who: mediator, do: [join, relay_simulation], within: 15s}
    overrides: [mediator-answers]

  - id: simulate
    paper: [12]
    because: The mediator asked this expert for a simulation.
    when: {from: mediator, act: query_calculation, mentions: expert}
    oblige: {who: mentioned, do: [join, answer], within: 5s}
    overrides: [answer-mention]

  - id: simulate-alone
    paper: [5, 12]
    because: A person asked this expert for a simulation. The mediator compares only those that it asked for.
    when: {from: person, understood: true, act: query_calculation, slots: complete, mentions: expert}
    oblige: {who: mentioned, do: [join, answer], within: 5s}
    overrides: [answer-mention]

  - id: compare
    paper: [4, 13]
    because: The experts have answered. One is enough.
    after: {simulate: [all, some]}
    oblige: {who: mediator, do: [thank_experts, compare], within: 15s}

  - id: simulation-unanswered
    paper: [6]
    because: No expert answered in time.
    after: {simulate: none}
    oblige: {who: mediator, do: [report_silence], within: 15s}

  # Calls for help, and what was not understood

  - id: offer-help
    paper: [14]
    because: This bot was called, and nothing else was said.
    when: {from: person, to: bots, bare: true, degraded: false}
    oblige: {who: addressee, do: [join, offer_help], within: 10s}

  - id: admit-scope
    paper: [15]
    because: The question is outside what this bot knows.
    when: {from: person, to: bots, understood: false, bare: false, degraded: false, act: question}
    oblige: {who: addressee, do: [join, out_of_scope], within: 10s}

  - id: admit-confusion
    paper: [16]
    because: The message was not understood.
    when: {from: person, to: bots, understood: false, bare: false, degraded: false, act: other}
    oblige: {who: addressee, do: [join, not_understood], within: 10s}

  - id: apologise
    because: Messages cannot be understood while a service is down.
    when: {from: person, to: bots, degraded: true}
    oblige: {who: mediator, do: [join, unavailable], within: 15s}

  - id: meet-distress
    because: This person may be in distress, so the bot answers with care.
    event: distress
    oblige: {who: addressee, do: [join, care], within: 15s}

  # Courtesy. Bots never answer a bot's.

  - id: courtesy
    paper: [17]
    because: A person greeted, thanked or took leave of the bots.
    when: {from: person, to: bots, act: [greet, thank, bye], mentions: [nobody, everyone, person]}
    oblige: {who: bots, do: [courtesy], within: 15s}
    overrides: [mediator-answers]

  # Delete this norm to get row 17 as printed.
  - id: one-voice
    because: A plain greeting or thanks gets one reply, from the mediator.
    when: {from: person, to: bots, act: [greet, thank], mentions: [nobody, person]}
    forbid: {who: expert}
    overrides: [courtesy]

  # Decisions

  - id: send-to-bank
    because: A person has decided, and the mediator has the bank's link.
    when: {from: person, to: bots, act: decide}
    oblige: {who: mediator, do: [join, answer], within: 15s}
    overrides: [mediator-answers, answer-mention]

  - id: no-sales-talk
    because: Experts add nothing to a decision.
    when: {from: person, to: bots, act: decide}
    forbid: {who: expert}
    overrides: [answer-mention]

  - id: let-people-agree
    because: People who agree with each other need no reply.
    when: {from: person, to: bots, act: acknowledge, people: several, mentions: [nobody, person]}
    forbid: {who: bots}
    overrides: [mediator-answers]
