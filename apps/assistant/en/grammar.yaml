# Forms that are days and times in talk of a calendar, and too loose for other apps.
calendar:
  weekday: {sat: 6, sun: 7, mondays: 1, tuesdays: 2, wednesdays: 3, thursdays: 4, fridays: 5, saturdays: 6, sundays: 7}
  offset: {half: 30, twenty five past: 25, twenty five to: -25, twenty to: -20, ten to: -10, five to: -5}
  named_hour: {noonish: 12}
  dates:
    - "the {ordinal} {end}"
    - "[the] day {day} of {month}"
  times:
    - "to {loose_clock} {end}"
    - "between {loose_clock} and {loose_clock} {end}"
    - "{loose_clock} -|til|till|until {loose_clock} {end}"
