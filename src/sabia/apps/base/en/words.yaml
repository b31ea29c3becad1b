# A courtesy with one of these is meant for the whole room.
everyone: [everyone, everybody, you all, y'all, yall, all of you, to all, you both, both of you, guys, folks, team, bots,
  hi all, hello all, hey all, thanks all, bye all, morning all, "@all"]
# A bot greets, and takes leave, with the person's own word.
greeting: [hello, hi, hey, hiya, howdy, greetings, good morning, good afternoon, good evening, morning]
farewell: [bye, goodbye, bye bye, see you, see you later, see you soon, good night, farewell, take care]
# A name after one of these is being called: "hey Bruno".
opener: [hello, hi, hey, hiya, yo, ok, okay, so, and, but, well, thanks, thank you, thx, bye, goodbye, please, dear,
  sorry, good morning, good afternoon, good evening, good night]
# Before a comma, these call the bots as a name would.
the_bots: [bot, bots, robot, robots]
# A name after one of these is being spoken of: "what do you think of Bruno?"
about: [about, of, to, with, from, for, by, than, like, as, ask, asked, tell, told, trust, believe, is, was, am, i'm, im,
  called, named, the, a, use, love, hate]
# So is a name before one of these: "Bruno said so".
report: [said, says, told, thinks, thought, is, was, has, had, seems, wants, will, would, recommends, recommended,
  suggests, suggested, knows, gave, showed, just, already, and, "s"]
# A search of posts ignores these.
common: [a an the and or of to in on at for with about from by as is are was be it its this that there any some i me my we
  you your do does did can could should would will what which how who whats s please show tell give find search read
  have has got latest recent new news post posts article articles headlines today anything something happening going]
# A person with one of these names is called only with a comma, or an @.
everyday: [will, may, can, hope, bill, mark, grant, rich, guest, you]
agreement: [agree, agreed, me too, same here, so will i, you're right]
# Values. `before_KIND` marks the value that is meant, among several of its kind.
choice: [or, and, vs, versus, to, "&"]
recurring: [a month, per month, monthly, every month, each month, /month, /mo, a week, per week, weekly, every week,
  a year, per year, yearly, every year, a day, per day, daily]
before_duration: [for, over, during]
# With one of these and no value of that kind, the last value is not what is meant.
vague_money: [more, less, double, twice, triple, another, new, different, other]
vague_duration: [days, weeks, months, years, decades, longer, shorter, a while, long term, short term, until, till]
# With one of these, even a value that is given is not what is meant.
not_money: [half of, half, a third, a quarter]
# Answers. In a text with several of these phrases, the longest counts.
yes: [yes, yeah, yep, yup, ya, yea, y, aye, sure, ok, okay, alright, all right, right, correct, exactly, of course,
  absolutely, definitely, certainly, indeed, fine, agreed, confirm, confirmed, go ahead, do it, please do, sounds good,
  that works, that's right, that's it, i do, i am, i did, i would, no problem, why not, perfect, 👍, 👌, ✅, yeh, yah,
  yess, k, kk, okey]
no: [no, nope, nah, n, no way, not really, not at all, not now, not yet, not that, not ok, not okay, not right, never,
  neither, none, wrong, incorrect, negative, don't, dont, do not, i don't, i dont, i do not, i'm not, i am not, i didn't,
  i did not, i would not, rather not, better not, please don't, absolutely not, of course not, definitely not,
  certainly not, 👎, ❌]
maybe: [maybe, perhaps, but, if, unless, not sure, i'm not sure, i am not sure, don't know, dont know, i don't know,
  i dont know, i do not know, no idea, depends, wait]
never_mind: [never mind, nevermind, nvm, forget it, forget that, forget about it, cancel, cancel it, cancel that, stop,
  drop it, leave it, scrap that, scratch that, abort, no thanks, no thank you]
# Alone, from the person whom bots are answering, one of these stops them.
stop: [stop, stop it, stop that, stop now, stop please, please stop, stop stop, ok stop, stop talking, enough,
  that's enough]
wait: [wait, hold on, hang on, one moment, one sec, just a second, let me think, hmm]
# Between two requests, and between the last two names of a list.
joint: [and, then, also]
and: [and]
edit: [edit, edit it, change, change it]
# Other names for the slots `date` and `time`, as in "wrong day".
slot_date: [day]
slot_time: [hour]
# The ways to pick from a list, by place. The platform's own questions have two choices, and `last` is then the second.
third: [third, 3rd, "3"]
fourth: [fourth, 4th, "4"]
fifth: [fifth, 5th, "5"]
last: [last, latter]
first: [first, 1st, "1", former]
second: [second, 2nd, "2", latter, last]
filler: [the, one, please, thanks, thank, you, i, mean, meant, that, it, option, number, oh, um, well, of, those, thx,
  ty, ta, cheers, pls, plz]
# These may stand around a code or a name that a bot asked for: "sure, it is A-10293 I think".
around_answer: [sure, yes, yeah, ok, okay, oh, um, well, it is, it's, its, that is, that's, it was, i think, i believe,
  i guess, should be, it should be, please, thanks, thank you, here, here it is, this is]
# A message with these only speaks of a task, and does not ask for it. See sabia/sdk/tasks/stance.py.
supposes: [if i, if we, what if, suppose, supposing, would it cost, what happens, what would happen]
asks_after: [did, didn't, didnt, has, hasn't, have you, was, wasn't, does, you didn't, you didnt, you haven't, why did,
  why has, when did, who has, how much, am i, how would i, how do i, how does, how can i, when was]
forbids: [don't, dont, do not, never]
speaker: [i, we, you, they, who, just, really, probably, actually]
feels: [want, need, think, mind, know, have, like, feel, see, care, remember, suppose, say, let, worry]
recounts: [yesterday, last week, last month, last year, last night, last time, the other day, ago, i had, we had,
  nearly, almost, i went, we went, i flew, we flew, used to, told me, was about to, was going to, was gonna,
  meant to ask]
hesitates: [might, may need, may have to, thinking about, toying, not sure, undecided, hold off, not yet,
  wondering whether, haven't decided, havent decided, thinking of cancelling, in two minds, let me check, let me ask,
  need to check, have to check, nothing decided]
wants: [please, pls, can you, could you, can we, could we, i want, i need, i'd like, id like, let's, lets, instead, so,
  make it]
takes_back: [actually no, no actually, no wait, wait no, never mind, nevermind, forget it, forget that, scratch that,
  cancel that, leave it, on second thought, on second thoughts, don't bother, don't send, do not send]
# A question that opens with the first list wants to know something, unless it has a phrase of the second.
enquires: [is, isn't, are, am, was, were, does, doesn't, do you think, do i, do they, did, will, won't, would she,
  would he, would they, has, have i, when, where, who, why, which, what, whats, how, can i, can she, can he, can they,
  should i]
proposes: [how about, what about, how bout, how's, how does, possible, be ok, be okay, be alright, is it ok, ok for,
  work, works, suit, any good, you mind, any chance, wondering if, will you, will do, can i have, can i do, can i get,
  can i go, can i fly, ok, okay, if we can, if we could, if i could]
# These may come before the words with which a message really opens.
lead_in: [oh, ah, um, umm, erm, er, uh, hm, hmm, ok, okay, yes, yeah, yep, sure, "no", so, well, and, but, just,
  actually, wait, sorry, hi, hey, please, pls, also, btw, maybe, great, perfect, good, fine]
# With one of these, thanks for a preview are a yes to it.
approves: [good, great, lovely, brilliant, fine]
# With one of these, a yes is not for now.
defers: [later, after, afterwards, when, once, until, before, first, yet, in a bit, in a minute]
