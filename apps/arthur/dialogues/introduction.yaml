# The paper's Introduction scenario: he meets a stranger, asks about them, and remembers it all.
app: arthur
people: [Knob]
steps:
  - say: Hello
    expect: [{from: arthur, matches: 'Hello stranger! May I know your name\?'}]
  - say: Knob
    expect: [{from: arthur, matches: 'Knob.*shared within your organisation.*How old are you\?', data: {expression: joy}}]
  - say: "31"
    expect: [{from: arthur, matches: 'Do you work\?'}]
  - say: Yes
    expect: [{from: arthur, matches: 'What is your job\?'}]
  - say: I am a researcher
    expect: [{from: arthur, matches: 'Do you study\?'}]
  - say: No
    expect: [{from: arthur, matches: 'Do you have children\?'}]
  - say: Yes, two
    expect: [{from: arthur, matches: 'What are their names\?'}]
  - say: Ana and Bruno
    expect: [{from: arthur, matches: Ana and Bruno}]
  - say: I am going on vacation with my dad to Glasgow
    expect: [{from: arthur, matches: I will remember}]
  - say: Go to sleep
    expect: [{from: arthur, data: {expression: sleeping}}]

  - say: Hello
    expect: [{from: arthur, matches: '^Greetings Knob! What is new\?$'}]
  - say: What do you know about me?
    expect: [{from: arthur, matches: "Knob.*31 years old.*researcher.*don't study.*2 children.*Ana and Bruno"}]
  - say: Where am I going on vacation?
    expect: [{from: arthur, matches: Glasgow}]
  - say: Forget everything about me
    expect: [{from: arthur, matches: forgotten everything}]
  - say: Hello
    expect: [{from: arthur, matches: Hello stranger}]
