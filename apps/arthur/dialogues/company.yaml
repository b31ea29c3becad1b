# Among several people he speaks when spoken to, shares facts, and keeps episodes to himself.
app: arthur
people: [John, Mary]
steps:
  - {say: "Mary, are you coming to lunch?", expect: []}
  - {by: Mary, say: "yes, in five minutes", expect: []}
  - say: Arthur, my name is John
    expect: [{from: arthur, matches: 'How old are you\?'}]
  - say: "42"
    expect: [{from: arthur, matches: 42 years old}]
  - {say: "shall we take the car?", expect: []}
  - say: Arthur, I went fishing with my dad
    expect: [{from: arthur, matches: I will remember}]
  - by: Mary
    say: Arthur, how old is John?
    expect: [{from: arthur, matches: John is 42 years old}]
  - say: Arthur, who did I go fishing with?
    expect: [{from: arthur, matches: '^I keep your memories private'}]
  - say: Arthur, forget everything about me
    expect: [{from: arthur, matches: forgotten everything}]
