# These are added to the base app's lists, which explains them.
approves: [wonderful, marvellous, splendid, excellent, super, ideal, perfect, fantastic, awesome, spot on, nicely,
  will do, that'll do, thatll do]
wants: [might i, might we, might you, might he, might she, might they, might it, would you, can u, could u, kindly]
feels: [forget]
# The "no" of these is a yes.
no_objection: [no problem, no problems, no probs, no worries, no changes, no change, no edits, no objection,
  no objections, no complaints, no corrections]
