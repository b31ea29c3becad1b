app: cognia-gold
people: [Ana]
steps:
  - say: what is gold?
    expect:
      - {from: cognia, matches: "@GoldExpert"}
      - {from: goldguru, matches: store of value}
  - say: I want to invest 8000 for 4 years
    expect:
      - {from: cognia, matches: "@GoldExpert.*simulation"}
      - any_order: [{from: poupancaguru}, {from: cdbguru}, {from: goldguru, data: {amount: "8000.00", period: P4Y}}]
      - {from: cognia, matches: thanks.*GoldExpert}
      - {from: cognia, matches: "(?m)^Gold: R\\$"}
