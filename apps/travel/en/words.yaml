every_booking: [all, both, everything, every]
yes_cancel_booking: [cancel it, cancel them, cancel the booking, cancel the flight]
yes_book: [book it]
yes_change: [change it]
slot_destination: [city, place, where, somewhere else]
slot_date: [reschedule, postpone, later, earlier, when]
slot_seat: [seats, sit]
instead: [actually, instead, meant, rather, no]
later: [later, back, postpone, delay]
earlier: [earlier, forward, sooner]
day_before: [day before, night before]
day_after: [day after]
# What is to be done with a booking, and which one is meant.
dropping: [cancel, drop, scrap, delete, remove, ditch, bin, lose, get rid of, give up, call off]
keeping: [keep, leave, retain, keep the, keeping, not, but not, except, hang on to]
shifting: [move, change, push, shift, switch, swap, reschedule, postpone]
another: [another, also, as well, second, again, new, back, home]
new_day: [to, for, until, make it]
first_trip: [first one, first flight, first trip, first booking, earlier one, earlier flight, next flight]
second_trip: [second one, second flight, second trip, second booking]
last_trip: [last one, last flight, last trip, later one, later flight]
no_place: [book, fly, flight, flights, ticket, go, leave, leaving, travel, travelling, hi, hello, hey, please, maybe,
  need, want, anything, something, window, aisle, ok, okay, "yes", "no", just, try, for, on, the, this, next]
not_then: [day but, anything but, except, other than, apart from, before, after]
# A seat or a change that is asked for in just these words, beside its values, is not shown first.
plain: [a an the i i'd i'll i'm id im me my we it it's its that that's thats this there is be am to for on in at by of from,
  with and but or so then too as well also if possible poss one please pls plz thanks thank you thx cheers ta hi hello hey,
  good morning afternoon evening ok okay yes yeah yep no not don't dont wouldn't oh um actually sorry sure great fine perfect,
  lovely sounds can could would will do let's lets just want need like love prefer rather have get take go going fly flying,
  book reserve put make give sit next near side seat seats flight ticket trip booking way plane another again change move,
  push bring shift switch swap reschedule postpone delay date day destination back forward later earlier sooner instead than,
  over meant other anything either any whichever whatever preference mind care matter doesn't pick choose stretch legs view]
from: [from, out of]
refusing: [not, not to]
correcting: [i mean, i meant, no wait, wait no, no sorry, sorry no, make that, scratch that, or rather]
returning: [back, return, returning, home]
# What tells a new flight from a change, and from what cannot be booked.
booking: [book, reserve, fly, flying, go, going, get, need, want, travel, visit, flight to, ticket to, trip to, seat to, one way]
flying: [fly, flying, flight, flights, plane, flt, air]
other_things: [hotel, hotels, room, hostel, airbnb, apartment, accommodation, train, bus, coach, ferry, cruise, taxi, cab, car,
  table, tour, visa, insurance]
one_of: [a, an, some, any, by, cheap, rental, hire, book]
pricing: [how much, price, prices, cost, fare, fares]
# These add to the platform's lists: a formal request is no hesitation, and "you'll never guess" forbids nothing.
wants: [might i, might we, might you, may i, would you, kindly, i should like, i would like, i wish to, i must, can u, could u]
feels: [believe, guess, been, mind, laugh, ask]
adding: [add, also, another, as well, plus]
disliking: [want, like, fancy, stand, bear]
the_other: [the other, the rest]
companions: [my wife, my husband, my partner, my son, my daughter, my kids, my friend, my mum, my boyfriend, my girlfriend]
