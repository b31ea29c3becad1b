# Holds whatever the bot has learnt, since the traveller names the seat.
app: travel
language: en
people: [Ana]
steps:
  - say: I want to book an aisle seat on a flight
    expect: [{from: travel, matches: where}]
  - say: Porto Alegre
    expect: [{from: travel, matches: which day}]
  - say: tomorrow
    expect: [{from: travel, matches: demonstration, data: {destination: Porto Alegre, seat: aisle}}]
  - say: actually, I would rather sit by the window
    expect: [{from: travel, matches: window, data: {destination: Porto Alegre, seat: window}}]
