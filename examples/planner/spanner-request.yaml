# spanner.yaml one level up, with no clarifying. The asker needs the car spanner: is it worth saying so?
#   sabia plan examples/planner/spanner-request.yaml --plot p
agents: [asker, lender]

parameters:
  p: 0.7    # What the asker believes the lender believes: that "the spanner" means the car one.

acts:
  ask-for-car-spanner: {by: asker, cost: 10}
  ask-for-bike-spanner: {by: asker, cost: 10}
  ask-for-spanner: {by: asker, cost: 5}
  lend-car: {by: lender, cost: 10}
  lend-bike: {by: lender, cost: 10}

rules:
  - {plan: fix-car, steps: [ask-for-car-spanner, spanner-for-car]}
  - {plan: fix-car, steps: [ask-for-spanner, spanner-for-car]}
  - {plan: spanner-for-car, steps: [right-for-car]}
  - {plan: spanner-for-car, steps: [wrong-for-car]}
  - {plan: right-for-car, steps: [lend-car]}
  - {plan: wrong-for-car, steps: [lend-bike]}

  - {plan: fix-bike, steps: [ask-for-bike-spanner, spanner-for-bike]}
  - {plan: fix-bike, steps: [ask-for-spanner, spanner-for-bike]}
  - {plan: spanner-for-bike, steps: [right-for-bike]}
  - {plan: spanner-for-bike, steps: [wrong-for-bike]}
  - {plan: right-for-bike, steps: [lend-bike]}
  - {plan: wrong-for-bike, steps: [lend-car]}

goals: {right-for-car: 100, right-for-bike: 100, wrong-for-car: 80, wrong-for-bike: 80}

intentions:
  asker: {fix-car: 0.5, fix-bike: 0.5}

beliefs:
  1:
    intends: {fix-car: 1}
  3:
    recognition:
      ask-for-spanner: {fix-car: p, fix-bike: rest}
