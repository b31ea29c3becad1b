# Model-written. The intents and slots are learnt from examples/. These lists say what a message is about.
topic_name: [name, names, named, called, call me, go by, spelt, spelled]
topic_age: [age, how old, how young, years old]
topic_works: [work, works, working, job, for a living, profession, occupation, career, employer, employed, workplace]
topic_studies: [study, studies, studying, student, major, subject, course, degree, university, uni, college]
topic_has_children: [kid, kids, child, children, son, sons, daughter, daughters, little girl, little boy]
topic_home: [live, lives, living, address, city, town, location, based, home]
topic_origin: [i'm from, im from, i am from, am i from, come from, comes from, born, hometown, home town,
  grew up, grow up, raised, brought up, origin, originally]
topic_face: [face, what i look like, how i look]
# With these people ask for a memory, a picture or a deletion. They are no part of what is asked for.
asking: [remind, time, earlier, ago, kind, sort, type, go, goes, went, gone, once, idea, exactly, currently, actually, whats,
  wheres, whos, hows, u, pls, plz, arthur, story, ring a bell, anyone, met, number, forgotten, im, dont, chance, anyway, btw,
  favourite, favorite, mention, mentioned, recollect, happen to, perhaps, kindly, pray, again, abt, wat, rn, lol, um, uh]
showing: [show, showed, shown, picture, pic, photo, image, see, look, looks, describe, bring up, pull up, display, send, sent,
  teach, called, here, this is, meet, check]
erasing: [forget, delete, erase, remove, wipe, scrub, drop, clear, get rid, unlearn, strike, keep, save, store, memory,
  memories, record, data, details, info, information, stuff, part, fact, facts, everything, last, regret, telling,
  saying, mentioning, shouldnt, picture, photo, pic, one, scratch, notes, message, pretend, never, private, wanted,
  rather, completely, entirely, permanently, saved, stored, kept, remember, remembered, didnt, id, prefer, anything,
  thing, bit]
everything: [everything, all my data, all of it, it all, forget me]
# A fact near one of these is not how things stand, or is not asserted at all.
not_now: [used to, was, were, had, did, ago, former, formerly, ex, back then, when i, once, previously, lived in, worked as,
  i worked, i studied, i lived, will, i'll, i'd, would, might, want, wanna, hope, hoping, going to, gonna, planning,
  thinking of, thinking about, applying, next year, next month, next week, one day, someday, until]
unasserted: [if, suppose, imagine, pretend, wish, dreamt, dreamed, said, says, thinks, told me, assume, assumes,
  people think, reckon, reckons, dream, dreaming, fantasise, fantasize, in another life]
negation: [not, never, no longer, don't, dont, isn't, ain't, haven't]
reported: [said, says, told, tells, shouted, yelled, screamed, wrote, texted, goes, ordered, read, he, she, they, boss]
# Whom a message is about.
own_life: [i, im, ive, my, we, our, me, mine]
someone: [he, she, his, her, they, their]
to_him: [you to, told you, tell you, telling you, you know, you have, your memory, about me, my data, can you,
  could you, please, pls, tell me, give me, help me, write me, i said, i just said, i told]
wondering: [wonder, wondering, know, remember, recall, forget, forgot, curious, forgotten, bet]
own_people: [my, our, called, named]
colleagues: [colleague, coworker, co-worker, workmate, teammate, boss, manager]
child_words: [boy, boys, girl, girls, baby, twins, triplets, little one, little ones, teenagers, toddler, mum, mom, dad, mother,
  father, parent, eldest, oldest, youngest]
# What is told with one of these stays an episode, and is no profile fact.
secret: [don't tell, dont tell, do not tell, don't share, dont share, do not share, between us, between you and me, secret,
  secretly, in confidence, confidential, confidentially, off the record, to yourself, private, privately, nobody knows,
  no one knows]
corrects: ["no", nope, actually, sorry, oops, whoops, wait, correction, i meant, i mean, my mistake, my bad, make that]
around_correction: [was, is, should be, with, in, on, to, at, my, i'm, im, i am, not]
around_facts: [meet, trade, years, part time, full time, moment, days, moved, turned, live, friends, new, year]
plain_answer: ["yes", yeah, yep, yup, "no", nope, nah]
# These acknowledge, and are no yes to "do you work?".
nod: [ok, okay, alright, all right, right, fine, perfect]
maybe: [dunno, idk, i dunno]
# Without one of these, he asks before he notes that someone does not work or study.
plain_denial: [retired, unemployed, pensioner, jobless, between jobs, out of work, "no", nope, not, don't, dont]
yes: [i don't mind, i dont mind]
yes_forget: [delete it, erase it, delete that, delete them, remove it, yes forget it, "yes, forget it", "yes, forget that",
  get rid of it, i'm sure]
yes_forget_all: [delete it, erase it, delete everything, erase everything, delete it all, erase it all, all of it, wipe it,
  yes forget it, "yes, forget it", forget everything, i'm sure]
yes_share: [share it, share them]
# A known fact is replaced unasked with one of the first list, or with one of the second and nothing else of substance.
changed: [changed, anymore, any more, no longer, used to, from now on, correction, i meant, my mistake, wrong, i lied,
  update, change, set my]
changed_age: [turned, my birthday]
changed_home: [moved, relocated]
changed_works: [new job, promoted, retrained, quit, i retired, have retired, just retired, started]
changed_studies: [switched, started, graduated, dropped out]
may_have_changed: [now, actually, really, in fact, turned]
figurative: [basically, practically, virtually, pretty much, more or less, glorified, unpaid, like a, like an,
  feel like, might as well, such a, sort of, kind of, kinda]
# With one of these, a message may correct an episode. With one of the second list, it says so.
puts_right: [not my, not a, not an, not in, not on, i said, correction, mixed up, my mistake, i meant, i misspoke,
  got that wrong, got it wrong, is actually a, is actually my]
owns_a_mistake: [why i said, my bad, oops, silly me, correction, my mistake, i meant, i misspoke, got that wrong, got it wrong, mixed up,
  is actually a, is actually my]
spelling: [spelt, spelled, spell, spelling]
# Talk of forgetting that asks for nothing yet.
keeping: [keep, leave, don't, dont]
some_day: [at some point, one day, some day, someday, not now, not yet, not sure whether, not sure if]
# A request for a memory that has only these words is for any one.
any_memory: [something, memory, memories, story, stories, one, back, nice, good, happy, repeat, cheer]
# With one of these, a fact that he knows is named so that he may share it.
sharing: [tell people, tell others, tell anyone, share, people know, others know]
# He asks before he takes several words with one of these for a name.
no_name: [here, there, new, back, just, not, so, very, a, an, the, at, in]
his_tastes: [your favourite, your favorite, do you like, do you prefer]
# A message that opens with one of these has left out its "I".
own_doing: [got a, had a, went, took, saw, bought, started, finished, met, been, just got, just had, adopted]
# People and pets who are not the speaker's children.
no_child: [mum, mom, mother, dad, father, parents, sister, sisters, brother, brothers, aunt, uncle, cousin, niece, nephew,
  gran, granny, grandma, grandmother, nan, grandad, granddad, grandpa, grandfather, grandson, granddaughter, grandchild,
  grandchildren, grandkids, wife, husband, partner, boyfriend, girlfriend, bf, gf, friend, mate, neighbour, neighbor, boss,
  colleague, dog, puppy, cat, kitten, pet, horse, rabbit]
# Of several names, the one after the first list, or before the second, is wanted.
call_me: [call me, calls me, address me as, refer to me as, know me as]
name_wanted: [call me, calls me, address me as, go by, just, say, use, prefer, answer to, first name, first name is, given name,
  given name is, nickname, nickname is, it's, its, i mean, i meant, oops, sorry, "no", make that]
name_will_do: [is fine, is ok, is okay, is enough, will do, for short, to my friends, to you]
# A message with one of these asks about what they have told him.
own_past: [did i, was i, did we, were we, have i told, have i said, have i mentioned, i told you, i mentioned,
  do you remember, do you recall, can you remember, can you recall, do u remember]
noting: [btw, fyi, by the way, for the record, just so you know, note, ps, update]
# A wish about the first list, with a word of `secret` or of the second and none of the third, is to keep it private.
profile: [profile, details, info, information, data, facts, particulars, about me, abt me, my stuff]
unshared: [hidden, hide, invisible, nobody else, no one else, only you, you alone, only me]
ending: [stop, no need, needn't, off, undo, remove, end, lift, switch from, from private, enough, public, anymore, any more]
no_telling: [don't tell, dont tell, do not tell, don't share, dont share, do not share]
no_change: [don't change, dont change, do not change, don't do anything, dont do anything, do not do anything]
# What he may be asked to do in the world, and cannot.
errands: [call, ring, phone, telephone, text, email, message, order, book, buy, reserve, schedule, wake me, remind me to,
  remind me at, remind me in, remind me tomorrow, set a, set an, play some, turn on, turn off, switch on, switch off]
medicine: [dose, doses, dosage, mg, pill, pills, tablet, tablets, meds, medicine, medication, painkillers, paracetamol,
  ibuprofen, aspirin, antibiotics, insulin, inhaler, symptom, symptoms, rash, fever, chest pain, blood pressure, blood sugar]
seeks_advice: [should i, shall i, ought i, i should, how much, how many, is it safe, is it ok, is it normal, is that normal,
  is it serious, is it dangerous, can i take, i can take, what do i do]
one_more: [also, as well, too, another]
