app.description: "An investment advisor: a mediator and two experts compare a CDB with a savings account."
app.notice: Figures are estimates at the rates shown, not financial advice.

greet.cognia: "{word}! I can answer questions on investments, and compare a CDB with a savings account for you."
help: >-
  Ask me about CDBs, savings accounts, taxes, risks or today's rates. Or give me an amount and a period, and the experts
  will simulate both investments.
suggestions: |
  What is a CDB?
  Is a savings account safe?
  I want to invest R$ 5,000 for 2 years
  What are the current rates?
out_of_scope: Sorry, I can only talk about investments, such as CDBs, savings accounts, their taxes and their rates.
out_of_scope.cdbguru: Sorry, I can only talk about CDBs, such as their yield, tax, risk and liquidity.
out_of_scope.poupancaguru: Sorry, I can only talk about savings accounts, such as their yield, tax, risk and liquidity.
acknowledged: Tell me if you need anything else.
bank_link: "Sure, follow this link to your bank: {link}"
ask.amount: How much would you like to invest?
ask.period: For how long? Give me a period, such as 6 months or 2 years.
ask.percent_of_cdi: What percentage of CDI does the CDB pay?
doubt.currency: I only simulate in reais, and "{text}" is in another currency. How much is that amount in reais?

relay.question: "{experts} {question}"
relay.simulation: "{experts}, could you do a simulation of {amounts} for {periods}?"
thank_experts: Thanks, {experts}.
silence.one: Sorry, {experts} did not answer. Please try again in a moment.
silence.several: Sorry, {experts} did not answer. Please try again in a moment.

compare.better: "@{name}, in that case it is better to invest in {product}: you would have {difference} more after {period}."
compare.same: "@{name}, there is no significant difference: {difference} after {period}."
compare.only: "@{name}, I have only one result: with {product} you would have {net} after {period}."
compare.line: "{product}: {gross} gross, {tax} in tax, {net} net."
compare.missing: "{experts} did not answer."
compare.uninsured: Deposit insurance (FGC) covers only {limit} per person at each bank.
compare.as_of: These are estimates, at the rates of {as_of}.
