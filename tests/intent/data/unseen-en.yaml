# Model-written after the examples and thresholds were settled. For measuring: do not tune on it.
greet:
  - hello hello
  - evening all
thank:
  - thank you both very much
  - great stuff, cheers
bye:
  - right, goodbye for now
cancel:
  - on second thought, forget it
simulate:
  - put 3,400 to work for 2 years and tell me the result
  - what would R$ 15,000 return over 30 months?
  - so, i'd like to invest 250 for 90 days
  - suppose we saved 18000 for 5 years
  - can i see a simulation for 1,100 reais?
  - how much do we end up with investing 70k for 10 years?
  - what if i invested 600 in the savings account for 8 months?
  - i have R$ 2000 that i want to invest for 3 months
  - we wanna invest 9,500 for 2 years
  - simulate investing 320 reais for 6 weeks
simulate_again:
  - and what if it's 22 months?
  - how about R$ 80,000
  - sorry, 3 years
  - let's try 7500 instead
  - and with 110% of the cdi?
decide:
  - i'm going with the cdb
  - i would like to invest 40,000 for 6 years in a CDB
  - alright, put it in savings
help:
  - what am i able to ask here?
rates:
  - where's the selic at these days?
  - tell me the current interest rates
news:
  - anything in the news about tesouro?
compare:
  - is a cdb or a savings account the better deal?
  - which gives more, savings or cdb
difference:
  - in what way are cdb and savings different?
advice:
  - i've never invested, where do i begin?
same_for:
  - how about for savings?
definition:
  - can somebody explain cdb to me?
  - what's meant by ipca?
  - so what is the fgc
  - waht is a savings account
tax:
  - how much income tax comes out of a cdb?
  - are savings accounts tax exempt?
risk:
  - is there a chance of losing money on a cdb?
  - how secure is tesouro direto?
liquidity:
  - am i able to withdraw from a cdb before maturity?
  - can i get at my savings any day?
guarantee:
  - is a cdb protected if the bank goes broke?
minimum:
  - how small can a cdb deposit be?
yield:
  - what kind of return does savings have?
fees:
  - will i pay any fee for a cdb?
term:
  - how many years does a cdb run?
how_to_start:
  - what's the process for buying a cdb?
opinion:
  - is putting money in savings a smart move?
relation:
  - does a lower selic hurt my cdb?
oos:
  - who painted the mona lisa?
  - how many legs does a spider have?
  - qwpo zzxk
  - i need a taxi to the airport
  - what is jazz?
  - the bus was 20 minutes late
  - which is cheaper, gas or electric?
  - how do i reset my router?
