name: table
extends: base
title: Book a table
languages: [en]
tasks: true

bots:
  waiter: {name: Waiter, role: assistant, run: bot.py:bot}
