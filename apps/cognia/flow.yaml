# From an intent, the topics named and the previous answer, to the answer. The most specific edge that fits wins;
# of equals, the first. An answer is a reply in LANGUAGE/replies, unless actions.yaml gives it an action.
edges:
  # Actions
  - {intent: simulate, answer: simulation}
  - {intent: simulate_again, answer: simulation}
  - {intent: decide, answer: bank_link}
  - {intent: cancel, answer: cancelled}
  - {intent: acknowledge, answer: acknowledged}
  - {intent: help, answer: help}
  - {intent: rates, answer: rates}
  - {intent: news, answer: news}
  - {intent: compare, answer: news}

  # About the chat, and about investing at large
  - {intent: identity, answer: identity}
  - {intent: advice, answer: advice}
  - {intent: assumptions, answer: assumptions}

  # CDB
  - {intent: definition, topics: [cdb], answer: cdb_definition}
  - {intent: tax, topics: [cdb], answer: cdb_tax}
  - {intent: risk, topics: [cdb], answer: cdb_risk}
  - {intent: liquidity, topics: [cdb], answer: cdb_liquidity}
  - {intent: guarantee, topics: [cdb], answer: cdb_guarantee}
  - {intent: minimum, topics: [cdb], answer: cdb_minimum}
  - {intent: maximum, topics: [cdb], answer: cdb_maximum}
  - {intent: yield, topics: [cdb], answer: cdb_yield}
  - {intent: fees, topics: [cdb], answer: cdb_fees}
  - {intent: term, topics: [cdb], answer: cdb_term}
  - {intent: how_to_start, topics: [cdb], answer: cdb_how_to_start}
  - {intent: opinion, topics: [cdb], answer: cdb_opinion}
  - {intent: kinds, topics: [cdb], answer: cdb_kinds}
  - {intent: advice, topics: [cdb], answer: cdb_opinion}

  # Savings
  - {intent: definition, topics: [savings], answer: savings_definition}
  - {intent: tax, topics: [savings], answer: savings_tax}
  - {intent: risk, topics: [savings], answer: savings_risk}
  - {intent: liquidity, topics: [savings], answer: savings_liquidity}
  - {intent: guarantee, topics: [savings], answer: savings_guarantee}
  - {intent: minimum, topics: [savings], answer: savings_minimum}
  - {intent: maximum, topics: [savings], answer: savings_maximum}
  - {intent: yield, topics: [savings], answer: savings_yield}
  - {intent: fees, topics: [savings], answer: savings_fees}
  - {intent: term, topics: [savings], answer: savings_term}
  - {intent: how_to_start, topics: [savings], answer: savings_how_to_start}
  - {intent: opinion, topics: [savings], answer: savings_opinion}
  - {intent: kinds, topics: [savings], answer: savings_kinds}

  # Other products
  - {intent: definition, topics: [tesouro], answer: tesouro_definition}
  - {intent: definition, topics: [lci], answer: lci_definition}
  - {intent: tax, topics: [tesouro], answer: tesouro_tax}
  - {intent: risk, topics: [tesouro], answer: tesouro_risk}
  - {intent: guarantee, topics: [tesouro], answer: tesouro_risk}
  - {intent: liquidity, topics: [tesouro], answer: tesouro_liquidity}
  - {intent: term, topics: [tesouro], answer: tesouro_liquidity}
  - {intent: kinds, topics: [tesouro], answer: tesouro_kinds}
  - {intent: yield, topics: [tesouro], answer: tesouro_kinds}
  - {intent: fees, topics: [tesouro], answer: tesouro_access}
  - {intent: minimum, topics: [tesouro], answer: tesouro_access}
  - {intent: how_to_start, topics: [tesouro], answer: tesouro_access}
  - {intent: tax, topics: [lci], answer: lci_tax}
  - {intent: risk, topics: [lci], answer: lci_risk}
  - {intent: guarantee, topics: [lci], answer: lci_risk}
  - {intent: liquidity, topics: [lci], answer: lci_liquidity}
  - {intent: term, topics: [lci], answer: lci_liquidity}
  - {intent: definition, topics: [stocks], answer: stocks_definition}
  - {intent: risk, topics: [stocks], answer: stocks_risk}
  - {intent: guarantee, topics: [stocks], answer: stocks_risk}
  - {intent: opinion, topics: [stocks], answer: stocks_risk}
  - {intent: definition, topics: [funds], answer: funds_definition}
  - {intent: risk, topics: [funds], answer: funds_risk}
  - {intent: guarantee, topics: [funds], answer: funds_risk}
  - {intent: opinion, topics: [funds], answer: funds_risk}
  - {intent: definition, topics: [crypto], answer: crypto_definition}
  - {intent: risk, topics: [crypto], answer: crypto_risk}
  - {intent: guarantee, topics: [crypto], answer: crypto_risk}
  - {intent: opinion, topics: [crypto], answer: crypto_risk}

  # Indexes, institutions and ideas
  - {intent: definition, topics: [selic], answer: selic_definition}
  - {intent: definition, topics: [cdi], answer: cdi_definition}
  - {intent: definition, topics: [ipca], answer: ipca_definition}
  - {intent: definition, topics: [tr], answer: tr_definition}
  - {intent: definition, topics: [fgc], answer: fgc_definition}
  - {intent: definition, topics: [iof], answer: iof_definition}
  - {intent: definition, topics: [copom], answer: copom_definition}
  - {intent: definition, topics: [fixed_income], answer: fixed_income_definition}
  - {intent: definition, topics: [compound_interest], answer: compound_interest_definition}
  - {intent: definition, topics: [emergency_fund], answer: emergency_fund_definition}
  - {intent: definition, topics: [diversification], answer: diversification_definition}
  - {intent: guarantee, topics: [fgc], answer: fgc_limits}
  - {intent: maximum, topics: [fgc], answer: fgc_limits}
  - {intent: tax, topics: [iof], answer: iof_definition}
  - {intent: rates, topics: [ipca], answer: ipca_definition}
  - {intent: rates, topics: [tr], answer: tr_definition}
  - {intent: rates, topics: [iof], answer: iof_definition}
  - {intent: yield, topics: [selic], answer: rates}
  - {intent: yield, topics: [cdi], answer: percent_of_cdi}
  - {intent: kinds, topics: [fixed_income], answer: general_kinds}

  # Two topics
  - {intent: relation, topics: [cdb, iof], answer: cdb_iof}
  - {intent: relation, topics: [savings, iof], answer: savings_tax}
  - {intent: relation, topics: [cdb, fgc], answer: cdb_guarantee}
  - {intent: relation, topics: [savings, fgc], answer: savings_guarantee}
  - {intent: relation, topics: [cdb, cdi], answer: percent_of_cdi}
  - {intent: relation, topics: [cdb, selic], answer: cdb_selic}
  - {intent: relation, topics: [savings, selic], answer: savings_yield}
  - {intent: relation, topics: [savings, tr], answer: savings_yield}
  - {intent: relation, topics: [cdb, ipca], answer: real_return}
  - {intent: relation, topics: [savings, ipca], answer: real_return}
  - {intent: relation, topics: [selic, cdi], answer: selic_and_cdi}
  - {intent: relation, topics: [selic, ipca], answer: copom_definition}
  - {intent: relation, topics: [tesouro, fgc], answer: tesouro_risk}
  - {intent: relation, topics: [lci, fgc], answer: lci_risk}
  - {intent: relation, topics: [tesouro, iof], answer: tesouro_tax}
  - {intent: relation, topics: [cdb, savings], answer: cdb_and_savings}
  - {intent: tax, topics: [cdb, iof], answer: cdb_iof}
  - {intent: difference, topics: [cdb, savings], answer: cdb_and_savings}
  - {intent: difference, topics: [selic, cdi], answer: selic_and_cdi}
  - {intent: definition, topics: [cdb, savings], answer: cdb_and_savings}
  - {intent: definition, topics: [selic, cdi], answer: selic_and_cdi}
  - {intent: difference, topics: [cdb, cdi], answer: percent_of_cdi}
  - {intent: difference, topics: [cdb, tesouro], answer: cdb_and_tesouro}
  - {intent: difference, topics: [lci], answer: lci_definition}
  - {intent: tax, topics: [cdb, savings], answer: general_tax}
  - {intent: risk, topics: [cdb, savings], answer: general_risk}
  - {intent: liquidity, topics: [cdb, savings], answer: general_liquidity}
  - {intent: guarantee, topics: [cdb, savings], answer: general_guarantee}
  - {intent: minimum, topics: [cdb, savings], answer: general_minimum}
  - {intent: maximum, topics: [cdb, savings], answer: general_maximum}
  - {intent: yield, topics: [cdb, savings], answer: general_yield}
  - {intent: fees, topics: [cdb, savings], answer: general_fees}
  - {intent: term, topics: [cdb, savings], answer: general_term}
  - {intent: how_to_start, topics: [cdb, savings], answer: general_how_to_start}
  - {intent: opinion, topics: [cdb, savings], answer: news}
  - {intent: kinds, topics: [cdb, savings], answer: general_kinds}

  # No topic, or one with no answer of its own
  - {intent: tax, answer: general_tax}
  - {intent: risk, answer: general_risk}
  - {intent: liquidity, answer: general_liquidity}
  - {intent: guarantee, answer: general_guarantee}
  - {intent: minimum, answer: general_minimum}
  - {intent: maximum, answer: general_maximum}
  - {intent: yield, answer: general_yield}
  - {intent: fees, answer: general_fees}
  - {intent: term, answer: general_term}
  - {intent: how_to_start, answer: general_how_to_start}
  - {intent: opinion, answer: general_opinion}
  - {intent: kinds, answer: general_kinds}
  - {intent: definition, answer: which_topic}
  - {intent: relation, answer: which_topic}
  - {intent: same_for, answer: which_topic}
  - {intent: difference, answer: cdb_and_savings}
