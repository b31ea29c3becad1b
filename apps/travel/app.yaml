version: 1
name: travel
extends: base
title: Travel
languages: [en]
tasks: true

bots:
  travel: {name: Travel, role: assistant, run: bot.py:bot}
