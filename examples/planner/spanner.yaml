# The spanner example of McEleney's thesis, as the lender sees it. Someone has asked for "the spanner".
#   sabia plan examples/planner/spanner.yaml --set p=0.9 --plot p
# spanner-request.yaml is the asker's choice, one level up.
agents: [lender, asker]
history: [ask-for-spanner]

parameters:
  p: 0.5         # The lender's belief that the car spanner is meant.
  question: 3    # Inferred from the thesis's totals.

acts:
  ask-for-spanner: {by: asker, cost: 5}
  lend-car: {by: lender, cost: 10}
  lend-bike: {by: lender, cost: 10}
  clarify: {by: lender, cost: question}
  say-car: {by: asker, cost: 1}
  say-bike: {by: asker, cost: 1}

rules:
  - {plan: fix-car, steps: [ask-for-spanner, spanner-for-car]}
  - {plan: fix-car, steps: [ask-for-spanner, clarify, say-car, spanner-for-car]}
  - {plan: spanner-for-car, steps: [right-for-car]}
  - {plan: spanner-for-car, steps: [wrong-for-car]}
  - {plan: right-for-car, steps: [lend-car]}
  - {plan: wrong-for-car, steps: [lend-bike]}

  - {plan: fix-bike, steps: [ask-for-spanner, spanner-for-bike]}
  - {plan: fix-bike, steps: [ask-for-spanner, clarify, say-bike, spanner-for-bike]}
  - {plan: spanner-for-bike, steps: [right-for-bike]}
  - {plan: spanner-for-bike, steps: [wrong-for-bike]}
  - {plan: right-for-bike, steps: [lend-bike]}
  - {plan: wrong-for-bike, steps: [lend-car]}

goals: {right-for-car: 100, right-for-bike: 100, wrong-for-car: 80, wrong-for-bike: 80}

intentions:
  asker: {fix-car: 0.5, fix-bike: 0.5}

beliefs:
  2:
    recognition:
      ask-for-spanner: {fix-car: p, fix-bike: rest}
