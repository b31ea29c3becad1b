# A moderated debate. The chair gives two people the roles `pro` and `con`, and asks the moderator to start.
name: debate
title: Debate
extends: base
roles:
  people: [chair, pro, con, audience]
  bots: [assistant]
acts: [give_floor]

bots:
  moderator: {name: Moderator, role: assistant, run: moderator.py:bot}
