app.description: Três agentes de modelo de linguagem. Responde aquele que mais tem a ver com a pergunta.
app.notice: As mensagens para os agentes vão para um modelo de linguagem, que pode errar.
suggestions: |
  Como leio um arquivo CSV em Python?
  Escreva um texto curto de agradecimento
  Ajude a planejar uma viagem a Lisboa
budget_spent: Esta sala já usou todos os tokens de hoje. Voltamos amanhã.
