edges:
  - {intent: definition, topics: [gold], answer: gold_definition}
  - {intent: risk, topics: [gold], answer: gold_risk}
