# Both agents use the model of `sabia up --llm URL --model NAME --app examples/agents`.
name: frameworks
extends: base
title: Agents from two frameworks
needs_llm: true

bots:
  chef: {name: Chef, role: assistant, description: "Cooking, recipes, food.", run: chef.py, extra_time: 50}
  tutor: {name: Tutor, role: assistant, description: "Maths, physics, homework.", run: tutor.py, extra_time: 50}
