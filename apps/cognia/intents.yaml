# What people can mean. Their words are in LANGUAGE/examples.yaml, and flow.yaml leads from here to the answers.
greet: {act: greet}
thank: {act: thank}
bye: {act: bye}
acknowledge: {act: acknowledge, follow_up: true}
cancel: {act: cancel, follow_up: true}

simulate: {act: query_calculation, needs: [amount, period]}
simulate_again: {act: query_calculation, needs: [amount, period], follow_up: true}
decide: {act: decide}

help: {}
identity: {}
rates: {}
news: {}
compare: {}
difference: {}
advice: {}
assumptions: {}
same_for: {follow_up: true, continues: true}

# Facets. Topics are masked in examples and messages alike, so each of these works for any topic.
definition: {topical: true}
tax: {topical: true}
risk: {topical: true}
liquidity: {topical: true}
guarantee: {topical: true}
minimum: {topical: true}
maximum: {topical: true}
yield: {topical: true}
fees: {topical: true}
term: {topical: true}
how_to_start: {topical: true}
opinion: {topical: true}
kinds: {topical: true}
# How one topic bears on another: "does a CDB pay IOF?"
relation: {topical: true}
