# Model-written, and in no training file. The thresholds were chosen on these.
greet:
  - hey hey
  - hello, good afternoon
  - hii
  - good morning everyone!
  - hi folks
  - heyyy there
thank:
  - thanks everyone
  - thank you, that helps
  - thnks
  - thanks so much guys
  - ok thank you!
  - ty all
bye:
  - goodbye everyone
  - ok see you later
  - i gotta run, bye
  - byee
  - good night all
acknowledge:
  - okay got it
  - ah i see
  - sounds great
  - yep, agreed
  - ok cool
cancel:
  - oh never mind
  - just forget it
  - cancel it please
  - nah, skip that
  - i've changed my mind
simulate:
  - i wish to invest 2,300 for 5 months
  - can you work out what 15000 gives me in 3 years?
  - how much would R$ 820 become after 2 years?
  - lets simulate 12k over 24 months
  - i have 30000 and i'd like to invest it for 6 years
  - what would i get from investing 500 for 10 years
  - i wnat to invest 200 for 3 months
  - could we do a simulation?
  - what if i put 2000 in cdb for 2 years?
  - we're planning to invest 8,000 over 2 years
  - i'd like to put R$ 75 away for 3 months
  - i want to invest 5000
  - how much does 5000 make in savings in 1 year?
  - please calculate the return on 3000 for 18 months
  - if we invested 45000 for 3 years how much would we have?
  - 5,000 for 1 or 2 years, how much would it earn?
  - show me what 1000 turns into in 5 years
  - run a simulation for 2500 reais
simulate_again:
  - and over 3 years?
  - what about 20000 then?
  - ok, how about 36 months
  - R$ 2.500,00
  - for 2 years please
  - and if it were 10 years?
  - try it with 120% of cdi
  - no wait, 5000
  - not 300, 3000
  - 12000 for 6 months
  - and for 25k?
  - what if it was 8 months instead
decide:
  - i'll go for the savings account
  - ok i want to invest 3000 in the cdb
  - i'd like to put 20,000 into a cdb for 2 years
  - we've decided to go with cdb
  - i choose the cdb
  - i want to invest 100 for 1 year in a savings account
  - let's invest in cdb then
help:
  - what can you help me with?
  - what kind of things can i ask you?
  - help please
identity:
  - are you a robot?
  - what is your name
  - who r u
rates:
  - what's the selic right now?
  - what are interest rates today?
  - current cdi rate please
  - how much is the cdi today?
news:
  - got any news on cdb?
  - latest news about the economy
  - is there anything new about inflation?
compare:
  - what is better, a savings account or cdb?
  - cdb or savings, which should i pick?
  - is savings better than cdb
  - "which earns more: savings or cdb?"
  - whats the best investment for me?
difference:
  - what is the difference between savings and a cdb?
  - how does selic differ from cdi?
advice:
  - where can i invest my money?
  - any advice for a first time investor?
assumptions:
  - how do you calculate this?
  - is the result after taxes?
same_for:
  - and what about savings?
  - and for the savings account?
  - how about a cdb?
definition:
  - what exactly is a cdb?
  - whats selic
  - can you tell me what cdi means?
  - please explain the savings account
  - wht is fgc?
  - how does tesouro direto work?
  - what's an lci?
  - i wonder what a cdb is
  - what is bitcoin?
tax:
  - are cdb earnings taxed?
  - is there income tax on a savings account?
  - what tax would i owe on a cdb?
  - how are government bonds taxed?
  - do i have to pay any taxes on it?
risk:
  - how risky is a cdb?
  - is the savings account safe?
  - could i lose money on tesouro?
  - are cdbs secure?
  - is there any risk in savings
liquidity:
  - can i take money out of a cdb whenever i like?
  - how soon can i withdraw from savings?
  - how liquid is a cdb?
  - can i get my money out of the cdb early?
guarantee:
  - is my cdb insured?
  - what happens to my savings if the bank goes under?
  - are savings accounts guaranteed?
  - is savings covered by fgc
minimum:
  - what's the smallest amount i can put in a cdb?
  - minimum to open a savings account?
  - how much money do i need to begin with cdb?
maximum:
  - is there a limit to how much i can put in a cdb?
  - what's the maximum for savings?
yield:
  - how much interest does a savings account pay?
  - what return does a cdb give?
  - what does savings yield?
fees:
  - does cdb have fees?
  - will the bank charge me for a savings account?
term:
  - what is the maturity of a cdb?
  - how long is the money kept in a cdb?
how_to_start:
  - how can i buy a cdb?
  - how do i open a savings account
  - where do i go to invest in tesouro?
opinion:
  - is cdb worth it?
  - is a savings account a good idea?
  - what's your take on cdb?
  - would you recommend a cdb?
kinds:
  - which kinds of cdb exist?
  - what are the types of government bonds?
relation:
  - is iof charged on savings?
  - how does inflation affect a cdb?
  - does cdb follow the selic?
oos:
  - who won the election?
  - what is love
  - what is a volcano?
  - sdfkj wer oiu
  - green elephant toaster
  - how do i fix my wifi?
  - what's the best pizza in town?
  - how much is a new laptop?
  - is it safe to swim here?
  - i want to go to the beach
  - can you write me a poem?
  - where is the nearest pharmacy
  - how far is the moon?
  - i ran 5 miles in 40 minutes
  - my knee hurts
  - what year did the war end?
  - which is faster, a train or a bus?
  - tell me about rome
  - how does a fridge work?
  - what's for lunch
