# Forms that are times in talk of a calendar, and too loose for other apps.
calendar:
  times:
    - "pras {loose_clock} {end}"
    - "entre {loose_clock} e {loose_clock} {end}"
