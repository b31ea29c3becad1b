name: support
title: Shop support
extends: base
roles:
  people: [customer, agent]
  managers: [agent]  # So a customer cannot make herself an agent, even in a room that she opened.
handoff: {role: agent, within: 5m}
slots:
  order: {pattern: 'A-\d{5}'}
bots:
  helper: {name: Helper, role: assistant, run: "bot.py:bot"}
webhooks:
  - url: http://127.0.0.1:8090/sabia
    secret_env: SUPPORT_WEBHOOK_SECRET
    events: [handoff, message]
