# An app for the web chat's tests, with buttons, a form, Markdown, a handoff and hidden history.
name: desk
extends: base
title: Help desk
understanding: false
history: since_joining
roles: {people: [customer, agent], managers: [agent]}
handoff: {role: agent, within: 5m}

bots:
  clerk: {name: Clerk, role: assistant, run: bot.py:bot}
