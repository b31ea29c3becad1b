before_money: [investir, investir só, aplicar, aplicar só, colocar, guardar, depositar, simular, simule, testar, usar]
# A goal is not a deposit.
not_money: [preciso investir, para ter, pra ter, para chegar, pra chegar, quero ter]
