# A bot that is the bottleneck, to show that its replicas alone add throughput.
name: slow-expert
bots:
  slow: {name: Slow, role: assistant, run: bot.py:bot}
