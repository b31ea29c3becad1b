# CognIA with a third expert. The mediator's code and CognIA's norms are untouched: the role `expert` is enough.
name: cognia-gold
extends: cognia
title: CognIA with gold

bots:
  goldguru:
    name: GoldExpert
    role: expert
    topics: [gold]
    run: gold.py:bot
    settings:
      # An illustration, not a forecast.
      yearly_percent: "9"
      tax_percent: "15"
