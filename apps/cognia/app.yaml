version: 1
name: cognia
title: CognIA
languages: [en, pt]

roles:
  people: [owner, member]
  bots: [mediator, expert]

bots:
  cognia:
    name: Cognia
    role: mediator
    service: mediator
    run: sabia_mediator.bot:bot
  poupancaguru:
    name: SavingsAccountExpert
    role: expert
    topics: [savings]
    service: experts
    run: sabia_experts.savings:bot
  cdbguru:
    name: CDBExpert
    role: expert
    topics: [cdb]
    service: experts
    run: sabia_experts.cdb:bot

acts: [inform_calculation]

slots:
  amount: {entity: money, currency: BRL, min: "1", max: "1000000000"}
  period: {entity: duration, min: P1D, max: P50Y}
  percent_of_cdi: {entity: percent, min: "50", max: "300"}

settings:
  # Results closer than this, in reais, show "no significant difference".
  significant_difference: "10.00"
  # For a bare number, as in "and 24?": what it costs to ask, and to have a wrong guess corrected.
  question_cost: 4
  correction_cost: 16
  # Where a decision is sent. Replace it with your bank's page.
  bank_link: https://bank.example/invest
