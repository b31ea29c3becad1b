everyone: [pessoal, todos, todas, todo mundo, galera, gente, vocês, vcs, ambos, bots, "@all"]
greeting: [oi, olá, oie, opa, e aí, bom dia, boa tarde, boa noite, salve]
farewell: [tchau, adeus, até logo, até mais, até breve, até amanhã, boa noite, falou]
opener: [oi, olá, oie, opa, ei, ô, e aí, ok, então, e, mas, obrigado, obrigada, valeu, tchau, por favor, desculpa,
  bom dia, boa tarde, boa noite]
about: [o, a, do, da, de, ao, no, na, com, para, pra, pro, por, pelo, pela, sobre, que, como, sou, chamo, é]
report: [disse, diz, falou, acha, achou, é, está, tá, foi, tem, parece, quer, vai, recomendou, sugeriu, sabe, mostrou, já]
common: [o a os as um uma e ou de do da dos das em no na nos nas para pra por com sobre que qual quais como é são tem há
  eu me meu minha você alguma algum algo mostre mostra busque procure quero ver ler últimas último recentes notícia
  notícias novidade novidades post posts artigo artigos hoje favor]
