app.description: "Uma consultora de investimentos: uma mediadora e dois especialistas comparam CDB e poupança."
app.notice: Os valores são estimativas com as taxas indicadas, não uma recomendação financeira.

greet.cognia: "{word}! Posso tirar dúvidas sobre investimentos e comparar um CDB com a poupança para você."
help: >-
  Pergunte sobre CDB, poupança, impostos, riscos ou as taxas de hoje. Ou diga um valor e um prazo, e os especialistas
  simulam os dois investimentos.
suggestions: |
  O que é um CDB?
  A poupança é segura?
  Quero investir R$ 5.000 por 2 anos
  Quais são as taxas atuais?
out_of_scope: Desculpe, só sei falar sobre investimentos, como CDB, poupança, seus impostos e suas taxas.
out_of_scope.cdbguru: Desculpe, só sei falar sobre CDB, como rendimento, imposto, risco e liquidez.
out_of_scope.poupancaguru: Desculpe, só sei falar sobre poupança, como rendimento, imposto, risco e liquidez.
acknowledged: Se precisar de mais alguma coisa, é só falar.
bank_link: "Claro, siga este link para o seu banco: {link}"
ask.amount: Qual é o valor? Diga quanto você quer investir.
ask.period: Por quanto tempo? Diga um prazo, como 6 meses ou 2 anos.
ask.percent_of_cdi: Quantos por cento do CDI o CDB paga?
doubt.currency: Só simulo em reais, e "{text}" está em outra moeda. Quanto é esse valor em reais?

relay.question: "{experts} {question}"
relay.simulation: "{experts}, podem fazer uma simulação de {amounts} por {periods}?"
thank_experts: Obrigada, {experts}.
silence.one: Desculpe, {experts} não respondeu. Tente de novo daqui a pouco.
silence.several: Desculpe, {experts} não responderam. Tente de novo daqui a pouco.

compare.better: "@{name}, nesse caso é melhor investir em {product}: você teria {difference} a mais depois de {period}."
compare.same: "@{name}, não há diferença significativa: {difference} depois de {period}."
compare.only: "@{name}, só tenho um resultado: com {product} você teria {net} depois de {period}."
compare.line: "{product}: {gross} bruto, {tax} de imposto, {net} líquido."
compare.missing: Fiquei sem resposta de {experts}.
compare.uninsured: O FGC garante só {limit} por pessoa em cada banco.
compare.as_of: São estimativas, com as taxas de {as_of}.
