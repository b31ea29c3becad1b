app: table
people: [Ana]
steps:
  - say: could I reserve a table for 12 tomorrow?
    expect: [{from: waiter, matches: 1 to 8}]
  - say: 6 then, at 7pm on the terrace
    expect: [{from: waiter, matches: "outside for 6, on .* at 7:00 PM"}]
  - say: no, make it 8pm
    expect: [{from: waiter, matches: "8:00 PM"}]
  - press: task.confirm
    expect: [{from: waiter, matches: Booked for Ana}]
