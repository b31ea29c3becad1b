product.gold: Gold
simulation.gold: If you invest in gold, and it gains {percent}% a year, you would have {net}. That rate is only an example.
gold_definition: Gold is a metal that people hold as a store of value. It pays no interest, so any gain comes from its price.
gold_risk: Gold's price swings widely, and no deposit insurance covers it.
out_of_scope.goldguru: Sorry, I can only talk about gold.
