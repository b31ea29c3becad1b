# `extends: base` gives an app courtesy, "never mind", the default norms, and a slot for each kind of value.
name: base
slots:
  amount: {entity: money, min: "0.01", max: "1000000000000"}
  period: {entity: duration}
  percent: {entity: percent}
  date: {entity: date}
  time: {entity: time}
