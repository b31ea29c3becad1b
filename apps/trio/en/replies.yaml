app.description: Three language-model agents, of whom the one that fits best answers.
app.notice: Messages to the agents go to a language model, which can be wrong.
suggestions: |
  How do I read a CSV file in Python?
  Write a short thank-you note for a neighbour
  Plan a weekend in Lisbon for three friends
budget_spent: This room has used all its tokens for today. We will be back tomorrow.
