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
kept: I changed nothing. You have {seat} to {destination} on {date}.
shown: You have {seat} to {destination} on {date}.
no_booking: You have no booking yet. Give me a destination and a date.
how_to_cancel: I cancelled nothing. You can say "cancel my booking" at any time.
ask.cancel: Shall I cancel your booking to {destination}?
ask.change: "What should I change: the destination, the date or the seat?"

ask.destination: Where would you like to fly to?
ask.date: On which day would you like to fly?
ask.seat: Would you like a window or an aisle seat?
past_date: "{date} has passed. On which day would you like to fly?"

seat.window: a window seat
seat.aisle: an aisle seat
booked: I booked {seat} to {destination} on {date}.
changed: You now have {seat} to {destination} on {date}.
assumed: Say "{other}" if you would rather sit there.
demonstration: This booking is a demonstration, and no ticket is issued.
