# A courtesy with one of these is meant for the whole room.
everyone: [everyone, everybody, you all, y'all, yall, all of you, to all, you both, both of you, guys, folks, team, bots,
  hi all, hello all, hey all, thanks all, bye all, morning all, "@all"]
# A bot greets, and takes leave, with the person's own word.
greeting: [hello, hi, hey, hiya, howdy, greetings, good morning, good afternoon, good evening, morning]
farewell: [bye, goodbye, bye bye, see you, see you later, see you soon, good night, farewell, take care]
# A name after one of these is being called: "hey Bruno".
opener: [hello, hi, hey, hiya, yo, ok, okay, so, and, but, well, thanks, thank you, thx, bye, goodbye, please, dear,
  sorry, good morning, good afternoon, good evening, good night]
# A name after one of these is being spoken of: "what do you think of Bruno?"
about: [about, of, to, with, from, for, by, than, like, as, ask, asked, tell, told, trust, believe, is, was, am, i'm, im,
  called, named, the, a, use, love, hate]
# So is a name before one of these: "Cognia said so".
report: [said, says, told, thinks, thought, is, was, has, had, seems, wants, will, would, recommends, recommended,
  suggests, suggested, knows, gave, showed, just, already, and, "s"]
# A search of posts ignores these.
common: [a an the and or of to in on at for with about from by as is are was be it its this that there any some i me my we
  you your do does did can could should would will what which how who whats s please show tell give find search read
  have has got latest recent new news post posts article articles headlines today anything something happening going]
# A person with one of these names is called only with a comma, or an @.
everyday: [will, may, can, hope, bill, mark, grant, rich, guest, you]
# A question with one of these leans on what was just said.
reference: [it, that, this, they, them, those, these, which, either, both]
refusal: [won't, wont, will not, don't want, dont want, do not want, not going to, not gonna, wouldn't, would not, no longer want]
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
