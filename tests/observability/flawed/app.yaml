name: flawed
extends: base
languages: [en]

bots:
  moody:
    name: Moody
    role: assistant
    run: bot.py:bot
