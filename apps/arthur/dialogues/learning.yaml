# The paper's Learning scenario: a fact about a person, and an object from a picture. The picture is model-drawn.
app: arthur
people: [Knob]
steps:
  - say: Hello, my name is Knob and I am 31 years old
    expect: [{from: arthur, matches: 'Do you work\?'}]
  - say: No
    expect: [{from: arthur, matches: 'Do you study\?'}]
  - say: Yes, computer science
    expect: [{from: arthur, matches: computer science}]
  - say: Do you know what a cellphone is?
    expect: [{from: arthur, matches: "No, I don't know.*show me a picture", data: {expression: doubt}, pictures: 0}]
  - say: Yes
    expect: [{from: arthur, matches: send me the picture}]
  - picture: cellphone.png
    expect: [{from: arthur, matches: Now I know what a cellphone is}]
  - say: Go to sleep
    expect: [{from: arthur, data: {expression: sleeping}}]

  - say: How old is Knob?
    expect: [{from: arthur, matches: Knob is 31 years old}]
  - say: Do you know what a cellphone is?
    expect: [{from: arthur, matches: '^Yes', pictures: 1}]
  - say: Forget everything about me
    expect: [{from: arthur, matches: forgotten everything}]
