# Among several people, only a request with one of these words, or with a topic, is plainly meant for the bots.
# A number stands for any.
[invest, invests, invested, investing, investment, investments, invst, investor, simulate, simulation, simulations,
  simulating, simulator, yield, yields, earn, earns, earnings, interest, rates, reais, deposit, deposited, money,
  finance, financial, market, markets, economy, economic, liquidity, return on, grow, grows, put in,
  put away, put aside, set aside, i put, we put, i save, we save, to save, i apply, to apply, cognia,
  tax, taxes, taxed, calculate, calculation, 100 for 1, 100 in 1, 100 over 1,
  away for 1, after 1 years, after 1 months, in 1 years]
