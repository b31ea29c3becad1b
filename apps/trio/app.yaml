version: 1
name: trio
extends: base
title: Three agents
languages: [en, pt]
needs_llm: true
# Nothing here has an intent, so every message would be on the list.
list_not_understood: false
budgets: {room: 1000000}

bots:
  coder:
    name: Coder
    role: assistant
    description: "Programming, code, Python, JavaScript, SQL, bugs, error messages, servers, computers; programação, código, erros."
    run: sabia.bridges.openai:bot
    service: trio
    extra_time: 110
    settings: {history: 20, timeout: 120, prompt: "You are a software engineer. Be brief, and put code in code blocks."}
  writer:
    name: Writer
    role: assistant
    description: "Writing, editing, emails, letters, stories, poems, names, slogans, grammar, translation; escrever, texto, tradução."
    run: sabia.bridges.openai:bot
    service: trio
    extra_time: 110
    settings: {history: 20, timeout: 120, prompt: "You are a writer and editor. Be brief, and answer in the language that you are asked in."}
  planner:
    name: Planner
    role: assistant
    description: "Plans, schedules, trips, events, parties, budgets, checklists, decisions, what to do next; planejar, viagem, festa."
    run: sabia.bridges.openai:bot
    service: trio
    extra_time: 110
    settings: {history: 20, timeout: 120, prompt: "You plan projects, trips and events. Answer with a short list of steps."}
