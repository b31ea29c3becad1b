app.description: Track an order, ask for a refund, or talk to a person.
ask.order: What is the order's number? It looks like A-10293.
suggestions: |
  Where is order A-10293?
  I want a refund
  Talk to a human
