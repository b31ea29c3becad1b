app.description: "A travel agent that learns when it is worth asking about your seat."
app.notice: Bookings are a demonstration. No ticket is issued.
suggestions: |
  Book a flight to Lisbon next Friday
  I need to fly to Recife
  What can you do?

greet: "{word}! I book demonstration flights. Where would you like to go, and when?"
help: Give me a destination and a date, and I will book a window or an aisle seat. My bookings are a demonstration.
out_of_scope: Sorry, I only book flights, as a demonstration. Give me a destination and a date.
acknowledged: Have a good trip!
cancelled.booking: I cancelled your demonstration booking to {destination}.
kept: I changed nothing. You have {trip}.
shown: You have {trip}.
no_booking: You have no booking yet. Give me a destination and a date.
no_such_booking: I found no such booking, so I changed nothing. You have {trip}.
too_many: You have {limit} bookings, which is the limit. Cancel one first.
how_to_cancel: I cancelled nothing. You can say "cancel my booking" or "change my booking" at any time, and there is no fee.
remark: Thanks for telling me. I have booked and changed nothing.
other_service: I only book flights, and only one seat, one way. I cannot help with hotels, cars, bags, meals or prices.
cannot_cancel: I only deal with flights, so there is no "{extra}" for me to cancel. Your flights stay as they are.
beyond: I book only one seat, one way, so I cannot book {things}.
beyond.return: the return on {date}
beyond.round_trip: a round trip
beyond.seats: "{count} seats"

task.book: book a flight
task.change: change a booking
task.choose_seat: change the seat
task.cancel_booking: cancel a booking
ask.book: Shall I book {trip}?
ask.cancel: Shall I cancel your booking of {trip}?
ask.which: Which booking do you mean?
ask.change: What should I change?
ask.make_change: Shall I change {before} into {trip}?
long: That is too long for a place. Where would you like to fly to?
ask.origin: Where would you like to fly from?
ask.destination: Where would you like to fly to?
ask.date: On which day would you like to fly?
ask.seat: Would you like a window or an aisle seat?
past_date: "{date} has passed. On which day would you like to fly?"

seat.window: a window seat
seat.aisle: an aisle seat
trip: "{seat} to {destination} on {date}"
trip.from: "{seat} from {origin} to {destination} on {date}"
booked: I booked {trip}.
changed: You now have {trip}.
assumed: Say "{other}" if you would rather sit there.
demonstration: This booking is a demonstration, and no ticket is issued.

intent.book: book a flight
intent.change: change a booking
intent.choose_seat: change my seat
intent.cancel_booking: cancel a booking
intent.show: show my bookings
intent.keep: keep everything as it is
intent.how_to_cancel: how do I cancel?
intent.other_service: something other than a flight
intent.help: help
intent.remark: just chatting
intent.suits_window: a window seat
intent.suits_aisle: an aisle seat
