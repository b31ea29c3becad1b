name: lab
bots:
  slow: {name: Slow, role: assistant, run: "bot.py:bot"}
