# d1 in other words and with other amounts. No training file has these sentences.
app: cognia
language: en
people: [Ana]
steps:
  - say: hey there, good evening
    expect: [{from: cognia, matches: ^hey}]
  - say: could you tell me what a CDB actually is
    expect:
      - {from: cognia, matches: "@CDBExpert could you tell me"}
      - {from: cdbguru, matches: CDB is a}
  - say: between a savings account and a cdb, which one comes out ahead?
    expect: [{from: cognia, matches: I found a post}]
  - say: suppose I put away seventy reais for four months
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert and @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "70.00", period: P4M}}
          - {from: cdbguru, data: {amount: "70.00", period: P4M}}
      - {from: cognia, matches: thanks}
      - {from: cognia, matches: "@Ana.*no significant difference"}
  - say: now let's try R$ 23,750 over three years
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert and @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "23750.00", period: P3Y}}
          - {from: cdbguru, data: {amount: "23750.00", period: P3Y}}
      - {from: cognia, matches: thanks}
      - {from: cognia, matches: "@Ana.*better"}
  - say: how much would I end up with if I left 1.5k there for a year and a half?
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert and @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "1500.00", period: P18M}}
          - {from: cdbguru, data: {amount: "1500.00", period: P18M}}
      - {from: cognia, matches: thanks}
      - {from: cognia, matches: "@Ana.*better"}
  - say: and what about twelve years then
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert and @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "1500.00", period: P12Y}}
          - {from: cdbguru, data: {amount: "1500.00", period: P12Y}}
      - {from: cognia, matches: thanks}
      - {from: cognia, matches: "@Ana.*better"}
  - say: what if it were 0.2 million instead?
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert and @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "200000.00", period: P12Y}}
          - {from: cdbguru, data: {amount: "200000.00", period: P12Y}}
      - {from: cognia, matches: thanks}
      - {from: cognia, matches: "@Ana.*better"}
  - say: alright, I'm going to go with the CDB for that money
    expect: [{from: cognia, matches: link}]
  - say: thank you so much for the help
    expect: [{from: cognia, matches: welcome}]
