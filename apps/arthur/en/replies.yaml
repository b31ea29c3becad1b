app.description: A companion who gets to know you, and remembers what you tell and show him.
app.notice: Profile facts, such as your name and age, are shared within your organisation. Your stories are not.
suggestions: |
  Hello
  What do you know about me?
  Do you know what a cellphone is?
  What can you do?

# The system message for the chat endpoint.
prompt: >-
  You are Arthur, a friendly virtual companion. Answer in one to three short sentences of plain text. You are given
  none of your memories here, so never invent anything about the person or their acquaintances, and never claim to
  have remembered or erased anything. If you do not know, say so.

greet.stranger: Hello stranger!
greet.known: Greetings {name}!
greet.seen: Greetings {name}! I recognise your face.
greet.lookalike: Hello! You look like {name}, but a face is not a login, so on this account we start afresh.
bye.known: Goodbye, {name}!
name.new: Nice to meet you, {name}!
name.changed: All right, I will call you {name}.
sharing: >-
  Just so you know: profile facts (your name, age, work, studies, children and home town) are shared within your
  organisation. The stories that you tell me stay between us.
nod: All right.
declined: That's fine, you don't have to say.
no_questions: All right, no more questions.
sleep: Good night! I will sleep now, and sort out my memories. Any message wakes me.

question.name: May I know your name?
question.age: How old are you?
question.works: Do you work?
question.job: What is your job?
question.studies: Do you study?
question.subject: Which subject are you studying?
question.has_children: Do you have children?
question.children: How many children?
question.children_names: What are their names?
question.child_name: What is your child's name?
question.face: >-
  May I remember your face? I would keep a list of numbers that describes it, and no photo, to greet you by name
  wherever I see it in your organisation.
question.thing: What is that in the picture?
question.anything: Yes? I am listening.
question.none: That is all I wanted to ask. Tell me about your day, if you like.
question.none.greeting: What is new?

face.kept: Thank you, I will remember your face.
face.already: I already remember your face.
face.unseen: I cannot see you just now. I will keep your face when the camera next shows it.
face.refused: All right, I won't keep your face.
face.forgotten: Done. I keep nothing of your face.

visitor.unknown: I don't recognise your face.
visitor.met: Nice to meet you, {name}!
visitor.limits: >-
  This account belongs to someone with another face, so I won't keep what you say, or tell you what I remember. Use an
  account of your own or, if this one is yours, switch the camera off.

fact.noted: Noted.
fact.changed: Thanks, I have corrected that.
fact.implausible: That number can't be right. What is it really?
wrong.dropped: Sorry, I have dropped that. What should it be?
wrong.unclear: Sorry about that. Tell me what is right, in a whole sentence.
hearsay: I only take profile facts from the person themselves, so I will leave that for {name} to tell me.

you.name: Your name is {name}.
you.age: You are {age} years old.
you.works: You work.
you.works.no: You don't work.
you.works.job: You work as {job}.
you.works.workplace: You work {workplace}.
you.works.job.workplace: You work as {job} {workplace}.
you.studies: You study.
you.studies.no: You don't study.
you.studies.subject: You study {subject}.
you.studies.school: You study at {school}.
you.studies.subject.school: You study {subject} at {school}.
you.has_children: You have children.
you.has_children.no: You have no children.
you.one_child: You have one child.
you.children: You have {children} children.
you.child_name: Your child is called {children_names}.
you.children_names: They are called {children_names}.
you.some_names: I know of {children_names}.
you.home: You live in {home}.
you.origin: You are from {origin}.
they.name: "I know them as {name}."
they.age: "{who} is {age} years old."
they.works: "{who} works."
they.works.no: "{who} does not work."
they.works.job: "{who} works as {job}."
they.works.workplace: "{who} works {workplace}."
they.works.job.workplace: "{who} works as {job} {workplace}."
they.studies: "{who} studies."
they.studies.no: "{who} does not study."
they.studies.subject: "{who} studies {subject}."
they.studies.school: "{who} studies at {school}."
they.studies.subject.school: "{who} studies {subject} at {school}."
they.has_children: "{who} has children."
they.has_children.no: "{who} has no children."
they.one_child: "{who} has one child."
they.children: "{who} has {children} children."
they.child_name: The child is called {children_names}.
they.children_names: They are called {children_names}.
they.some_names: I know of {children_names}.
they.home: "{who} lives in {home}."
they.origin: "{who} is from {origin}."
namesakes: I know {count} people called {name}.
namesakes.more: For the others, give me a full name.
namesakes.silent: I have not been told about the rest.
another: Another {name}

unknown.own.fact: I don't know. You have not told me.
unknown.own.everything: I don't know any facts about you yet.
unknown.person: I don't know anyone called {name}.
unknown.name: I don't know anyone called {name}, or anything by that name.
unknown.fact: I don't know. {name} has not told me.
unknown.only_name: I have met {name}, but I don't know more than the name.
default: I don't know what to say to that. Say "help" to hear what I can do.
default.unheard: I don't know what you mean. Try other words, or say "skip".
default.sorry: I am sorry. I don't know what to say to that.

episode.neutral: Thanks for telling me. I will remember that.
episode.known: Yes, I remember.
episode.joy: I am glad to hear it! I will remember that.
episode.sadness: I am sorry to hear it. I will remember that.
episode.anger: That sounds maddening. I will remember that.
episode.fear: That sounds frightening. I will remember that.
episode.disgust: That sounds horrible. I will remember that.
episode.surprise: What a surprise! I will remember that.
recall.found: 'You told me: "{text}"'
recall.more: 'And: "{text}"'
recall.reminded: 'It reminds me of when you said: "{text}"'
recall.guess: 'I am not sure. The nearest thing that I remember is: "{text}"'
recall.none: I don't know. I don't remember you telling me about that.
recall.in_company: I keep your memories private, so ask me in a room where we are alone.
pry: What people tell me of their lives is private. I can only share their profile facts, such as age or work.
amended: 'Thanks, I have corrected that: "{text}"'
amended.quietly: Thanks, I have corrected that.

forgot: Done, I have forgotten that.
forgot.nothing: I don't remember anything like that, so there is nothing to forget. To erase it all, say "forget everything about me".
forgot.unclear: 'What should I forget? Say, for example, "forget my age" or "forget everything about me".'
forgot.everything: >-
  Done. I have forgotten everything about you: your facts, episodes, pictures and face. The messages stay in this
  room's history, which an operator can erase.

thing.unknown: No, I don't know what {thing_is}.
thing.offer: Would you like to show me a picture?
thing.send: Please send me the picture.
thing.declined: All right, maybe another time.
thing.learnt: Thank you! Now I know what {thing_is}.
thing.shown: Yes, I know what {thing_is}. Here is the picture that you showed me.
thing.gone: That picture has been erased. Please send it again.
thing.list: "You have shown me: {names}."
thing.none: You have not shown me any object yet.

seen.joy: You look happy!
seen.sadness: You look sad.
seen.anger: You look angry.
seen.fear: You look frightened.
seen.disgust: You look put off.
seen.surprise: You look surprised!
mood.1: I am glad to hear that!
mood.0: Thanks for telling me how you feel.
mood.-1: I am sorry to hear that. I am here if you want to talk about it.

judged.well: That is kind of you!
judged.badly: I am sorry that you feel that way.

social.keeps: I forget small talk, but I keep your facts and stories until you say "forget everything about me".
social.nod: All right.
social.bye: Goodbye!
social.thank: You are welcome!
social.met: The pleasure is mine.
social.how_are_you: I am well, thank you.
social.who_are_you: I am Arthur, a virtual companion with a memory.
social.own_life: I am a program, so I have no age, job, school, home or family.
social.help: >-
  Tell me about yourself or your day, and ask me about it later. Ask "how old is John?" about anyone whom I have met.
  Send me a picture and its name, and I will show it when you ask. You can also say "go to sleep", "forget my age" or
  "forget everything about me".
social.privacy: >-
  Profile facts (your name, age, work, studies, children and home town) are shared within your organisation. I recall
  your stories and pictures only to you, and keep your face only if you agree. Say "forget everything about me" to
  erase it all.
