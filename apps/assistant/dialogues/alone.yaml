app: assistant
language: en
people: [Ana]
steps:
  - {say: call me Aninha, expect: [{from: assistant, data: {task: set_name, name: Aninha}}]}
  - {say: I need an appointment, expect: [{from: assistant, data: {awaiting: person}}]}
  - say: which groups am I in?
    expect:
      - {from: assistant, matches: not in any group}
      - {from: assistant, matches: back to}
      - {from: assistant, data: {awaiting: person}}
  - {say: "just me, tomorrow at 3pm", expect: [{from: assistant, matches: "3:00 PM", data: {status: done}}]}
  - {say: "no, make it 4pm", expect: [{from: assistant, matches: "4:00 PM", data: {status: done}}]}
  - say: cancel my appointment and show my calendar
    expect:
      - {from: assistant, matches: cancelled}
      - {from: assistant, matches: no appointments}
