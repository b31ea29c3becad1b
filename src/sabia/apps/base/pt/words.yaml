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
everyday: [vera, rosa, luz, convidado]
agreement: [concordo, eu também, também vou, também quero, tem razão]
choice: [ou, e, vs, versus, a]
recurring: [por mês, ao mês, mensais, mensalmente, todo mês, todos os meses, /mês, por semana, toda semana, por ano, todo ano, por dia]
before_duration: [por, durante]
vague_money: [mais, menos, dobro, triplo, outra, outro, nova, novo, diferente]
vague_duration: [dias, semanas, meses, anos, décadas, mais tempo, menos tempo, longo prazo, curto prazo, até]
not_money: [metade, um terço]
yes: [sim, s, ss, claro, isso, isso mesmo, exato, exatamente, certo, correto, ok, beleza, blz, pode, pode ser, pode sim,
  com certeza, confirmo, confirma, confirmado, quero, aham, uhum, fechado, combinado, bora, perfeito, tá, tá bom,
  sem problema, por que não, 👍, 👌, ✅]
no: [não, n, nem, nunca, negativo, nada disso, nenhum, nenhuma, de jeito nenhum, claro que não, agora não, melhor não,
  não quero, não pode, não é isso, errado, 👎, ❌]
maybe: [talvez, mas, se, depende, não sei, sei lá, não tenho certeza, pode ser que, espera, peraí]
never_mind: [deixa pra lá, deixa para lá, deixa, esquece, esqueça, esquece isso, cancelar, cancela, cancela isso, pare,
  para, desisto, deixa quieto, não obrigado, não obrigada]
stop: [pare, para, parar, parem, pare agora, para agora, para com isso, pare com isso, pode parar, podem parar, chega,
  já chega, basta, pare por favor, para por favor, por favor pare, parem por favor, stop]
wait: [espera, espere, peraí, pera, calma, um momento, um instante, deixa eu pensar, hum]
joint: [e, depois, também]
and: [e]
edit: [editar, edita, mudar, alterar]
slot_date: [dia, data]
slot_time: [hora, horário]
third: [terceiro, terceira, "3"]
fourth: [quarto, quarta opção, "4"]
fifth: [quinto, quinta opção, "5"]
last: [último, última]
first: [primeiro, primeira, "1"]
second: [segundo, segunda, "2", último, última]
filler: [o, a, por, favor, obrigado, obrigada, opção, número, é, eu, quis, dizer, dos, das, dois, duas, ah]
around_answer: [claro, sim, ok, ah, bom, é, é o, é a, era, acho que, acho, eu acho, deve ser, por favor, obrigado,
  obrigada, aqui, aqui está, segue]
the_bots: [bot, bots, robô, robôs]
supposes: [se eu, se a gente, e se, o que acontece]
asks_after: [por que, quando foi, quanto custa, será que ele, será que ela]
forbids: [nunca, jamais]
speaker: [eu, nós, ele, ela]
feels: [quero, preciso, sei, posso, consigo]
recounts: [ontem, semana passada, mês passado, ano passado, outro dia, da última vez, quase, me contou, me disse que,
  ia cancelar, ia desmarcar]
hesitates: [talvez, estou pensando, tô pensando, ainda não sei, não sei se, ia pedir, pensando em, ainda não decidi,
  vou ver, tô vendo]
wants: [por favor, pode, poderia, quero, queria, preciso, vamos, então]
takes_back: [na verdade não, deixa pra lá, mas deixa, esquece, melhor não, pensando bem não]
enquires: [quando, onde, quem, qual, quais, como, por que, o que, oq, que horas, será que, ele vai, ela vai, eles vão]
proposes: [que tal, pode ser, dá pra, rola, seria possível, tem como]
lead_in: [ah, oh, hum, ok, sim, não, então, bom, e, mas, só, espera, peraí, oi, também]
defers: [depois, mais tarde, quando, antes, primeiro, ainda]
