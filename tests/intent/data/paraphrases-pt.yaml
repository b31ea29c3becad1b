# Model-written, and in no training file. The thresholds were chosen on these.
greet:
  - oiii
  - olá, bom dia
  - boa tarde pessoal
  - oi gente
  - opa, tudo bem?
thank:
  - obrigado pessoal
  - muito obrigada mesmo
  - vlw gente
  - obrigado pela explicação
  - brigadão
bye:
  - tchau gente
  - até logo, pessoal
  - preciso ir, tchau
  - até depois
acknowledge:
  - ok, entendi
  - tá certo
  - ah, legal
  - beleza então
cancel:
  - ah, deixa pra lá
  - pode cancelar
  - esquece tudo
  - mudei de idéia, esquece
simulate:
  - desejo investir 2.300 por 5 meses
  - calcula quanto dá 15000 em 3 anos
  - quanto viram R$ 820 depois de 2 anos?
  - bora simular 12k em 24 meses
  - tenho 30000 e queria aplicar por 6 anos
  - quanto eu teria investindo 500 por 10 anos
  - quero invstir 200 por 3 meses
  - dá pra fazer uma simulação?
  - e se eu colocar 2000 no cdb por 2 anos?
  - eu gostaria de investir R$ 50 em 6 meses
  - quero investir 5000
  - quanto 5000 rende na poupança em 1 ano?
  - se a gente aplicasse 45000 por 3 anos quanto teria?
  - e se eu aplicar R$ 10.000 em 5 anos?
simulate_again:
  - e durante 3 anos?
  - que tal 20000 então?
  - e se fossem 36 meses
  - R$ 2.500,00
  - por 2 anos, por favor
  - tenta com 120% do cdi
  - não, pera, 5000
  - não 300, 3000
  - 12000 por 6 meses
  - e pra 25k?
  - que tal 15 anos?
decide:
  - vou ficar com a poupança
  - ok quero investir 3000 no cdb
  - gostaria de aplicar 20.000 em cdb por 2 anos
  - decidimos ir de cdb
  - escolhi o cdb
  - quero investir 50.000 por 15 anos em CDB
help:
  - com o que você pode me ajudar?
  - que tipo de coisa posso perguntar?
  - ajuda por favor
identity:
  - vc é um bot?
  - qual seu nome
  - quem é vc
rates:
  - quanto tá a selic hoje?
  - como estão as taxas de juros?
  - cdi atual por favor
  - qual a selic agora
news:
  - tem alguma notícia sobre cdb?
  - últimas notícias da economia
  - novidades sobre a inflação?
compare:
  - "o que é melhor: cdb ou conta poupança?"
  - cdb ou poupança, qual escolho?
  - poupança é melhor do que cdb
  - "quem rende mais: poupança ou cdb?"
  - "qual é melhor: cdb ou poupança?"
difference:
  - qual é a diferença da poupança para o cdb?
  - em que a selic difere do cdi?
advice:
  - onde posso investir meu dinheiro?
  - alguma dica pra quem nunca investiu?
assumptions:
  - como vc calcula isso?
  - o resultado já desconta o imposto?
same_for:
  - e com a poupança?
  - e no caso do cdb?
  - e o tesouro direto?
definition:
  - o que exatamente é um cdb?
  - oq eh selic
  - pode me dizer o que significa cdi?
  - explica a poupança pra mim
  - o que e fgc
  - como funciona o tesouro direto?
  - queria saber o que é cdb
  - o que é bitcoin?
tax:
  - o rendimento do cdb é tributado?
  - incide imposto de renda na poupança?
  - qual imposto eu pago no cdb?
  - eu pago imposto na poupança?
  - tenho que pagar algum imposto?
risk:
  - o cdb é arriscado?
  - poupança é segura mesmo?
  - corro risco de perder dinheiro no tesouro?
  - existe algum risco na poupança
liquidity:
  - posso tirar o dinheiro do cdb quando quiser?
  - quando dá pra sacar da poupança?
  - como é a liquidez do cdb?
  - consigo resgatar o cdb antes do prazo?
guarantee:
  - meu cdb é garantido?
  - o que acontece com a poupança se o banco quebrar?
  - poupança tem garantia?
  - a poupança é coberta pelo fgc
minimum:
  - qual o menor valor pra aplicar em cdb?
  - mínimo para abrir poupança?
  - com quanto dá pra começar no cdb?
maximum:
  - existe limite pra aplicar em cdb?
  - qual o máximo da poupança?
yield:
  - quanto de juros a poupança paga?
  - que retorno dá um cdb?
  - quanto tá rendendo o cdb?
fees:
  - cdb tem taxa de administração?
  - o banco cobra tarifa na poupança?
term:
  - qual é o vencimento de um cdb?
  - por quanto tempo o dinheiro fica no cdb?
how_to_start:
  - como faço pra comprar um cdb?
  - como eu abro uma poupança
  - onde invisto no tesouro?
opinion:
  - cdb vale a pena?
  - poupança é uma boa ideia?
  - o que acha de cdb?
  - você indica o cdb?
kinds:
  - que tipos de cdb existem?
  - quais são os tipos de títulos públicos?
relation:
  - cobra iof na poupança?
  - como a inflação afeta o cdb?
  - o cdb segue a selic?
oos:
  - quem ganhou a copa do mundo?
  - o que é amor
  - o que é um vulcão?
  - sdfkj wer oiu
  - elefante verde torradeira
  - como conserto meu wifi?
  - qual a melhor pizza da cidade?
  - quanto custa um notebook novo?
  - é seguro nadar aqui?
  - quero ir à praia
  - escreve um poema pra mim?
  - onde tem uma farmácia
  - qual a distância até a lua?
  - corri 5 km em 40 minutos
  - meu joelho dói
  - em que ano acabou a guerra?
  - o que é mais rápido, trem ou ônibus?
  - fale sobre roma
  - como funciona uma geladeira?
  - o que tem pro almoço
