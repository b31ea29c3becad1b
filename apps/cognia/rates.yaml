# In percent. These are second-hand figures; docs/cognia-money.md says how to supply current ones.
as_of: 2026-11-16
selic: 13.75 # the target, a year
cdi: 13.65 # a year
savings_monthly: 0.6700
