before_money: [invest, invest only, invest just, investing, put, put in, put away, deposit, apply, try, simulate, use]
# A goal is not a deposit.
not_money: [need to invest, to reach, to end up with, in order to have, want to have]
