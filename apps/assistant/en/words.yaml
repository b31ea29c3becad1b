# More ways to confirm a task, and to name a slot.
yes_send_message: [send, send it]
yes_send_announcement: [send, send it]
yes_request_feedback: [send, send it]
yes_send_feedback: [send, send it]
yes_make_appointment: [send it, book it]
yes_confirm_appointment: [accept, accept it]
yes_decline_appointment: [decline, decline it]
yes_cancel_appointment: [cancel it, cancel them]
yes_delete_group: [delete, delete it]
slot_person: [who, recipient, people, him, her, guy]
slot_text: [message, wording, words]
slot_day: [date]
slot_place: [room, location]
slot_appointment: [meeting]
# People and groups.
everyday: [meet, book, move, add, ask, call, send, leave, check, make, day, time, room, no, yes, so, not, back, long]
title: [dr, dr., mr, mrs, ms, mx, prof, professor, doctor, miss, the, s]
pronoun: [him, her, them, he, she, they]
me: [me, myself, i]
nobody: [someone, somebody, something, everyone, everybody, me, it, this, that, a thing, a message, an announcement, group, the group, my group]
alone: [just me, only me, myself, nobody, no one, alone, remind me, block, my calendar, my schedule, my diary]
refused: [not, instead of, rather than, without, except]
as_well: [too, also, as well, add, include, plus]
with: [with, w, of]
group: [group, groups, club, team, class, everyone, everybody, members, students, grp]
adding: [add, invite, include, bring, put, join, joining, enrol, too, as well, into, in]
removing: [remove, uninvite, drop, kick, off, out, boot, delete, doesn't need, no longer, not, isn't, anymore, any more]
article: [the, my, our]
# A last request to look something up.
one_more: [and also, also, and after that, after that, and then, and check, and show]
and_tell: [and tell, and let, and message, and ask, and remind]
telling: [tell, let, message, send, text, write, ask, say, remind, notify, inform, txt, msg, dm, ping, nudge, email,
  advise, warn]
looking: [check, show, view, read, results]
groups: [groups, member, memberships]
inbox: [inbox, messages, msgs, mail, unread, notifications]
# Whom a message is for, while a text is awaited.
own: [my, me, i, inbox, roster]
your: [you, your, we, our]
turning: [actually, first, instead, before that, wait, hold on]
giving_up: [forget, never mind, nevermind, leave it, drop, skip, scrap, don't, dont, 'no', nah, not]
replying: [reply, respond, answer, back]
feedback: [feedback, poll, survey, answer, question, respond, response, questionnaire]
# These stand between a reader's name and the text. A text surely follows the second list.
lead: [is, know, that, saying, say, and say, and tell him, and tell her, a message, a note, a line, this, from me,
  for me, group, please, with, a quick note, a text, to say, kno, to him, to her, a msg, a quick message, a word, grp,
  lot, members, people, ppl, folks, guys, everyone, all, asking, um, uh, erm]
noun: [note, message, text, line]
opens_text: [that, saying, say, saying that]
# The first list asks for anonymity, and its first word is the released form. The second may, and gets a question.
anonymous: [anonymously, anonymous, anon, incognito, unsigned, without my name, without attribution, no attribution,
  without mentioning me, without naming me, don't mention me, don't say it's from me, don't say it was me, hide my name]
hiding: [anonymity, nameless, unnamed, unattributed, attribution, discreetly, secretly, in secret, in confidence,
  off the record, my name, my identity, no name, no names, the sender, not from me, is from me, it's from me,
  its from me, was from me, come from me, comes from me, was me, it's me, its me, is me, who sent, who wrote, who said,
  who told, who it's from, who i am, who this is, i wrote, i sent, i said, came from, me out, sign it, don't sign,
  traced, trace it, mention me, name me, identify me, didn't know, mustn't know, must not know, can't know,
  shouldn't know, never know, not to know, undercover, stealth, pseudonym, alias, conceal, concealing, redact, omit,
  obscure, mask, incog, hush, origin, byline]
named: [with my name, under my name, not anonymous, not anonymously, non-anonymous, my name on, use my name, include my name, sign it with]
around_wish: [make, send, keep, do, it, this, that, but, and, please, actually, oh, ok, no, wait, put, can, could, i,
  you]
describing: [is, are, was, were, be, an, the, fully, totally]
manner: [can, could, may, should, to, was, were, are, be]
turn: [but, and, so, without, just]
# With any of these, a text may hold words for the assistant, so it is shown before it goes.
aside: [but, without, if, unless, know, knowing, knows, learn, learns, find out, finds out, finding out, name, named, names,
  who, whom, source, sender, author, secret, hidden, hide, hiding, private, privately, confidential, confidentially, quiet,
  quietly, discreet, credit, identity, identify, reveal, sign, signed, signature, mention, attribute, blind, unknown,
  mystery, admirer, behalf, between us, pretend, from a, from an, from someone, as a, as an, as if, don't, dont, do not,
  never mind, no wait, actually, scratch, send, sending, and tell, and ask, and cancel, and book, and also, and then,
  and leave, and keep, and make, and check, and show, keep it, keep me, keep this, keeping, masked, untraceable,
  and i, and i'd, and i'm, so, nobody, no one, someone, disguise, radar, down low, shadows, background, faceless,
  stay, remain, please]
# Appointments.
meeting: [meeting, meetings, appointment, appointments, event, call, session, invitation, invite, request, lunch, mtg,
  meetup, catch up, catchup, invitations, invites, requests]
verdict: [accept, decline, confirm, reject, approve]
calling_off: [cancel, call it off, delete, scrap, call off, canx, annul, unbook, is off, get rid of, ditch,
  not happening, not going ahead, won't be going ahead]
diary: [calendar, schedule, agenda, diary, free, busy, available, availability]
it: [it, 'yes']
another: [also, and then, after that, and book, and move, and cancel, and accept, and decline]
all: [all, every, everything, both, clear, wipe]
except: [except, but, apart from, other than]
or: [or, or at, or on]
subject: [topic, subject, purpose, title, rename, name, make it about]
before_purpose: [to, about, be, called]
unsettled: [but, if, unless, maybe, not, don't, no, or, and, then, wait, instead, every, please, later]
hedge: [might, maybe, perhaps, possibly, not sure, thinking]
recurring: [every, each, weekdays, mondays, tuesdays, wednesdays, thursdays, fridays]
correcting: ['no', wait, sorry, actually, i mean, i meant, make that, make it, oops, say, so, then, which leaves,
  hang on, hold on, sry, rather, scratch that, meant]
weekdays: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
morning: [morning]
afternoon: [afternoon, evening, tonight, night]
zone: [utc, gmt, est, edt, et, cst, cdt, ct, mst, mdt, pst, pdt, pt, cet, cest, bst, brt, ist, jst, eastern, pacific,
  central, his time, her time, their time, london time]
link: [to, on, at, for, in, by, from, until, about, with]
# A new day or time comes after these, and one that is given up after `replaced`, or beside `cannot`.
to: [to, until, till, for, into, now]
mine: [my, our]
named_by: [one, meeting, appointment, call, event]
from: [from, between]
moving: [move, push, shift, reschedule, postpone, change, bump, defer, delay, rearrange, bring forward, put back,
  resched]
offering: [but, how about, what about, how bout, instead, make it, make that, can we, could we, can it, could it,
  can you do, i can do, i could do, could do, let's, lets, prefer, rather, better, free, available, suggest, propose,
  offer, counter, try, say, maybe, would, meant, only if, possible, any chance, do you mind, go for, go with, how's,
  hows, shall we]
replaced: [instead of, rather than, not, not at, not on, instead of on, from]
cannot: [can't, cant, cannot, can not, won't, wont, doesn't, doesnt, isn't, not free, not available, not good, no good,
  busy, bad, away, unable, clash, conflict, too early, too late, tied up, booked, i have, i've got, is out, tricky,
  tough, impossible, not going to, not gonna, out of the office, off on, on leave, on holiday, doesn't work, no can do]
unable: [can't, cant, cannot, won't, wont, unable]
not_then: [except, other than, apart from, day but, time but, anything but, before, after, by, later than, earlier than]
from_now: [in]
ahead: [from now]
later: [later, back, delay, delayed, postpone, push, pushed, bump, move, shift, put off]
earlier: [earlier, sooner, forward, up]
longer: [longer, extend, lengthen, more, extra, another]
shorter: [shorter, shorten, less, cut]
# Ratings. `numbers` counts from zero.
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten]
before_rating: [a, an, it, solid, rate, rating, score, say, is, give, probably, maybe, about, definitely, with, put,
  note, mark, marks, grade, easy, strong, decent, like, its, it's, was, me]
after_rating: [because, since, as, but, for, from, overall, i, it, though, although, and, really, very, great, good,
  loved, too, cos, cause, tbh, ngl, imo, lol, please, pls, thanks, then, was, the]
stars: [star, stars, out of, of 5, of 10, points]
# Past its first word, a text with one of these may speak of how it is sent. See hearing/drafts.py.
persons: [i, me, myself, mine, he, him, his, she, her, they, them, their, this message, anyone, anybody]
sending: [my, on my, in my, at my, this, in, on, under, as, with, via, by, through, from, like, using, off, behind,
  "no", not, never, sans, minus]
being: [am, is, are, was, were, be, i'm, it's, we're, running]
# A text follows these: at "what should I say?", and at a preview, in its place or on top of it.
dictating: [say, say that, tell him, tell her, tell them, tell him that, tell her that, tell them that, let him know,
  let her know, let him know that, let her know that, ask him, ask her, write, write that, reply, reply that,
  reply saying, something like, say something like, the message is, answer, answer that, respond, inform him,
  inform her, inform them, let them know, text him, text her, message him, message her, ask them, the text is, put that]
that_clause: [that i, that we, that the, that my, that she, that he, that her, that his, that it, that there]
rewording: [change it to, change it to say, change that to, make it say, have it say, it should say, reword it to,
  replace it with]
appending: [add, add that, add a, add in, can you add, could you add, can you add that, mention, mention that, also say,
  also say that, also tell him, also tell her, and say, and tell him, and tell her]
at_the_end: [at the end, to the end, on the end, to it, as well]
polite: [can you, could you, would you, will you, can u, could u, kindly, would you kindly, can you please,
  could you please, you can]
asking: [ask, asking, check with, find out]
# Replies to news.
accepting: [accept, confirm]
grumbling: [ugh, argh, sigh, ffs, typical, oh no, oh god, grr]
abstaining: [skip, no opinion, no comment, can't say, cant say, can't rate, can't judge, wasn't there, wasnt there,
  didn't go, didnt go, didn't attend, didnt attend, missed it, rather not, abstain, did not attend, did not go,
  was not there, was absent, can't really say, cannot say, cannot comment, can't comment, not attend, wasn't at,
  wasnt at]
# Within a request.
and_announce: [and announce]
called: [called, named, titled, call it, name it, name is, calling it, known as, by the name of, with the name,
  with name]
same_time: [same time as, same slot as]
stretch: [all day, all morning, all afternoon, all week, all good, all right]
passing_on: [tell, text, wish, remind, ask]
regarding: [about, re, regarding, discuss, go over, go through, topic, for, to]
# In "thank Bo for the tea", the verb stands for the first phrase of its list.
thanking: [Thank you, thank, thanks, thx, ty, cheers, ta]
congratulating: [Congratulations, congratulate]
apologising: [Sorry, apologise, apologize]
shifted: [earlier, later, sooner]
meaning: [i meant, i mean, meant, wrong person]
requesting: [ask, get, have]
rating: [rate, score, rating, vote]
arriving: [come in, came in, arrive, arrived, inbox, messages]
regretting: [to but, would but, could but]
withdrawing: [don't send, dont send, do not send]
# Verbs that settle a task where the classifier is unsure. See hearing/cues.py.
bans: [don't, dont, do not, never, no need to]
booking: [book, schedule, arrange, set up, organise, organize, meet, pencil in, create, new]
taking_out: [remove, kick, drop, uninvite]
asking_when: [what time, when is, when's, whens, when am i, when do i, which day, what day, what hour, which hour,
  where is]
# A name or a purpose that the tagger missed stands between one of the first two lists, or `called`, and the third.
new_name: [to, as, into, called, call it, name is, be]
on_the_subject: [about, re, regarding, concerning, to discuss, to go over, to talk about, abt]
after_name: [with, w, and, please, pls, thanks, instead, from now on, if]
# Words around a text to pass on.
after_dictating: [to him, to her, to them, back, that, saying, and say, for me, from me, um, uh, erm]
ask_whether: [ask if, ask whether, ask when, ask where, ask what, ask how, ask why, ask who]
informing: [tell, let, inform, notify, warn, pass]
of_a_text: [about, regarding, re, a, an, for, when, later, if you]
courtesy: [please, pls, kindly, for me, thanks, thank you, if you would, if you can, would you, will you, if i may,
  right now, right away]
opinions: [s, their, for, opinion, opinions, thoughts, views, feedback, take, on, about, as to, regarding]
# More replies: to a preview, an invitation, a message and a poll.
attending: [be there, come, coming, attend, attending, make it, see you, see her, see him, works, suits, is fine,
  accept, join]
late: [late, later, early, bring]
of_them: [them, both, everything, every one]
answering_them: [answer, reply, respond, get back, write back, deal with]
will: [i'll, ill, i will, i shall, will, gonna, going to, i can]
finding_out: [know, see, find out, anonymous, anon, confidential, private, traced, identify]
# Days and times.
no_day: [sat down, i sat, we sat, just sat, sat in, sat with, the sun]
lasting: [long, last, lasts, lasting]
some_time: [lunch, early, late, whenever, any time, anytime, sometime, some time, first thing, end of the day,
  end of day, whatever, up to her, up to him]
another_time: [another day, other day, another time, other time, different day, different time, another date,
  another slot]
suggesting: [what about, how about, how bout, instead, let's, lets]
tag: [would you, will you, could you, if you would, if you could, if you don't mind, if you would be so kind,
  if you please]
room: [room, meeting room, office, hall, building]
# More signs for hearing/cues.py.
needing: [gotta, got to, need to, needs to, have to, has to, must, it's time, want to, wanna]
founding: [make, create, new, start, set up, form]
seeing: [speak with, speak to, talk with, talk to, chat with, chat to, see, meet, meet with, sit down with]
# Answers to a preview. See hearing/previews.py.
releasing: [send, send it, ship it, post it, deliver, dispatch, submit, go ahead, go on, go for it, off it goes, fire,
  shoot, proceed, carry on, fire away, ping it, pop it, push it, whizz it, blast it, let it fly, let her rip, hit send,
  pull the trigger, green light, crack on, get it off, shoot it, go 4 it, on its way]
firm_yes: [yes, yeah, yep, yup, perfect, correct, exactly, absolutely, definitely]
assent: [message, msg, the meeting, the appointment, the group, the request]
discarding: [delete, bin, trash, scrap, discard, ditch, erase, drop it, remove it, kill, cancel, forget it, throw,
  get rid, wipe, abort, skip it, leave it out, chuck it, dump]
keeping: [keep, leave it, let it stand, stays]
altering: [change, edit, add, fix, reword, rewrite, rephrase, amend, shorten, shorter, longer, replace, instead, also,
  except, remove, take out, save, draft]
otherwise: [myself, i'll, ill, i will, i shall, let me, lemme, already, mistake, typo, though, tho, in person, i can,
  i may, i'm good, im good, send it to me, send me, send to me]
remarking: [she, he, they, thanks, thank you, you're, you've, that's, what a]
news_from: [message from, messages from, msg from, msgs from, anything from, word from, heard from, news from,
  reply from]
in_touch: [in touch, written, messaged, replied, get back to me, got back to me]
subjectless: [is ok, is okay, is good, is fine, is correct, is right, is perfect]
