app: assistant
language: pt
people: [Ana]
steps:
  - {say: marcar um compromisso, expect: [{from: assistant, data: {awaiting: person}}]}
  - {say: "só eu, amanhã às 15h", expect: [{from: assistant, matches: "às 15:00", data: {status: done}}]}
  - {say: cancelar meu compromisso, expect: [{from: assistant, data: {awaiting: agreement}}]}
  - {say: sim, expect: [{from: assistant, matches: Cancelei}]}
