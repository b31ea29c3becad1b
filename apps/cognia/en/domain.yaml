# Among several people, only a request with one of these words, or with a topic, is plainly meant for the bots.
[invest, invests, invested, investing, investment, investments, invst, investor, simulate, simulation, simulations,
  simulating, simulator, yield, yields, earn, earns, earnings, interest, rates, reais, deposit, deposited, money,
  finance, financial, market, markets, economy, economic, liquidity, income tax, return on, grow, grows, put in,
  put away, put aside, set aside, i put, we put, i save, we save, to save, i apply, to apply, cognia]
