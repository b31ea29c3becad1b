# These are added to the base app's lists, which explains them.
approves: [wonderful, marvellous, splendid, excellent, super, ideal, perfect, fantastic, awesome, spot on, nicely,
  will do, that'll do, thatll do]
wants: [might i, might we, might you, might he, might she, might they, might it, would you, can u, could u, kindly]
feels: [forget]
# The "no" of these is a yes.
no_objection: [no problem, no problems, no probs, no worries, no changes, no change, no edits, no objection,
  no objections, no complaints, no corrections]
# The words that may stand in a yes. With any other, such as "keep" in "ok, keep it", the question is asked again.
assent: [is, its, it's, that's, thats, this, that, all, very, so, much, many, really, quite, just, exactly, precisely,
  looks, look, reads, sounds, seems, would, be, will, do, as, like, to, me, her, him, them, for, now, then, and, off,
  out, over, away, on, ahead, go, can, may, a, lot, what, wanted, nice, cool, sweet, grand, good, well, ya, yh, ye, uh,
  ah, er, gd, thing, dear, indeed, needed, everything, by, means, with, happy, i'm, im, am, love, lol, mate, kind, most,
  across, affirmative, aight, approved, approve, bang on, dokie, okie, fo sho, grateful, lgtm, sgtm, pray, roger, said,
  meant, wished, set, suits, works, uh huh, yass, that'd, that'll, you've, got, hit, written, u, ur, r,
  straight, along, just so, ready, fab, ace, neat, lush, tip top, dandy, sound, bet, totally, defo, def, deffo,
  obviously, entirely, perfectly, satisfactory, acceptable, suffice, shall, understood, my, sir, madam, man, bro,
  thankyou, tysm, tnx, pretty, fair, wicked, agree, confirm, true, there, we, let's, lets, it'll, does, job, trick,
  good enough, in order, go on, well done]
