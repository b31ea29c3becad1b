version: 1
name: assistant
title: Assistant
languages: [en, pt]
private: true
tasks: true
web: {view: assistant.js}

roles:
  people: [owner]
  bots: [assistant]

bots:
  assistant:
    name: Assistant
    role: assistant
    run: sabia_assistant.bot:bot

settings:
  # The length of an appointment for which none is given.
  appointment_minutes: 30
  # How long before a confirmed appointment its people are reminded.
  reminder_minutes: 15
