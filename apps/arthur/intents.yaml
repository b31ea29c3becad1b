# Anything may be the answer to a question of his, so each intent is a follow-up. He then decides whether it is one.
tell: {act: inform, follow_up: true}
deny: {act: inform, follow_up: true}
amend: {act: inform, follow_up: true}
decline: {act: inform, follow_up: true}
story: {act: inform, follow_up: true}
good_news: {act: inform, follow_up: true, like: story}
bad_news: {act: inform, follow_up: true, like: story}
hearsay: {act: inform, follow_up: true}
ask_fact: {act: question, follow_up: true}
ask_person: {act: question, follow_up: true, like: ask_fact}
ask_me_all: {act: question, follow_up: true}
recall: {act: question, follow_up: true, like: ask_fact}
pry: {act: question, follow_up: true}
ask_thing: {act: question, follow_up: true}
show: {act: request, follow_up: true, like: ask_thing}
teach: {act: inform, follow_up: true}
offer: {act: request, follow_up: true}
things: {act: question, follow_up: true}
forget: {act: request, follow_up: true}
forget_all: {act: request, follow_up: true}
keeps: {act: question, follow_up: true}
privacy: {act: question, follow_up: true}
keep_private: {act: request, follow_up: true}
share: {act: request, follow_up: true}
keep_face: {act: request, follow_up: true}
sleep: {act: request, follow_up: true}
low: {act: inform, follow_up: true}
happy: {act: inform, follow_up: true}
fine: {act: inform, follow_up: true, like: happy}
tired: {act: inform, follow_up: true, like: low}
anxious: {act: inform, follow_up: true, like: low}
angry: {act: inform, follow_up: true, like: low}
lonely: {act: inform, follow_up: true, like: low}
bored: {act: inform, follow_up: true}
listen: {act: question, follow_up: true}
advice: {act: question, follow_up: true}
how_are_you: {act: question, follow_up: true}
who_are_you: {act: question, follow_up: true}
own_life: {act: question, follow_up: true}
own_taste: {act: question, follow_up: true, like: own_life}
praise: {act: inform, follow_up: true}
insult: {act: inform, follow_up: true}
apology: {act: inform, follow_up: true}
joke: {act: request, follow_up: true}
laugh: {act: inform, follow_up: true, like: nod}
nod: {act: inform, follow_up: true}
weather: {act: inform, follow_up: true}
wishes: {act: inform, follow_up: true}
met: {act: inform, follow_up: true}
help: {act: question, follow_up: true}
no_questions: {act: request, follow_up: true}
ask_me: {act: request, follow_up: true}
who_else: {act: question, follow_up: true}
errand: {act: request, follow_up: true}
medical: {act: question, follow_up: true}
