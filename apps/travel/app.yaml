version: 1
name: travel
extends: base
title: Travel
languages: [en]

bots:
  travel: {name: Travel, role: assistant, run: bot.py:bot}
