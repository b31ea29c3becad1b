# Which action gives an answer, by the answer's intent, the speech act, the entities (topics) and the features (slots).
# The first rule that matches wins. An answer with no rule is said as it stands in LANGUAGE/replies.
actions:
  - {answer: simulation, speech_act: query_calculation, features: [amount, period], action: simulate}
  - {answer: simulation, action: ask_more}
  - {answer: news, action: search_news}
  - {answer: rates, action: rates}
  - {answer: bank_link, action: bank_link}
