# d2 in other words and with other amounts. No training file has these sentences.
app: cognia
language: en
people: [Ana]
steps:
  - say: Hello!!
    expect: [{from: cognia, matches: ^hello}]
  - say: Cognia?
    expect: [{from: cognia, matches: how can I help}]
  - say: what time does the bakery close on sunday?
    expect: [{from: cognia, matches: only talk about}]
  - say: could you work out some investment numbers for me
    expect: [{from: cognia, matches: amount|how much}]
  - say: twelve thousand five hundred
    expect: [{from: cognia, matches: how long|period}]
  - say: for about seven months
    expect:
      - {from: cognia}
      - any_order:
          - {from: poupancaguru, data: {amount: "12500.00", period: P7M}}
          - {from: cdbguru, data: {amount: "12500.00", period: P7M}}
      - {from: cognia}
      - {from: cognia}
  - say: will the government tax what I earn on my savings?
    expect: [{from: poupancaguru, matches: tax}]
  - say: "@CDBExpert what would 4.2k grow to after 45 days?"
    expect: [{from: cdbguru, data: {amount: "4200.00", period: P45D}}]
  - say: green bicycle sandwich
    expect: [{from: cognia, matches: understand}]
  - say: ok see you around
    expect:
      - any_order: [{from: cognia}, {from: cdbguru}, {from: poupancaguru}]
