# A team's own app and bot, and a change to CognIA's norms, through values alone.
apps:
  cognia:
    files:
      app.yaml: |
        name: cognia
        extends: cognia
      norms.yaml: |
        norms:
          - id: no-roll-call
            because: Name the member whom you want.
            when: {from: person, mentions: everyone}
            forbid: {who: sender}
  tips:
    files:
      app.yaml: |
        name: tips
        extends: base
        languages: [en]
        bots:
          tipper: {name: Tipper, role: assistant, run: "bot.py:bot"}
      bot.py: |
        from decimal import Decimal

        from sabia.sdk import Bot, Turn

        bot = Bot()


        @bot.on("tip", needs=["amount"], examples=["how much should I tip?", "work out the tip"])
        async def tip(turn: Turn) -> str:
            return f"Leave {Decimal(turn.slots['amount']) / 10:.2f}."
      dialogues/tip.yaml: |
        app: tips
        language: en
        people: [Ana]
        steps:
          - say: how much should I tip on $80?
            expect: [{from: tipper, matches: Leave 8\.00}]

services:
  tipper: {keda: {apps: [tips]}}

test:
  dialogues: [apps/cognia/dialogues/d1.yaml, /etc/sabia/apps/tips/dialogues/tip.yaml]
