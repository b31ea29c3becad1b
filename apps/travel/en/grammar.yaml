# "The 4th" is a day in talk of a trip, and too loose for other apps.
calendar:
  dates:
    - "the {ordinal} {end}"
