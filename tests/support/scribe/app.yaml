name: scribe
languages: [en, pt]
understanding: false
bots:
  scribe: {name: Scribe, role: assistant, run: "bot.py:bot", extra_time: 120}
  far: {name: Far, role: assistant, extra_time: 120}
