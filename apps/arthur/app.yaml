version: 1
name: arthur
extends: base
title: Arthur
languages: [en]
# He reads by his own rules, so most of what people confide in him has no intent.
list_not_understood: false

roles:
  people: [owner, member]
  bots: [companion]

bots:
  arthur:
    name: Arthur
    role: companion
    run: sabia_arthur.bot:bot

settings:
  # See docs/memory.md. `tick` and `idle` are seconds.
  memory: {policy: default, tick: 2, idle: 600}
