# Model-written after the examples and thresholds were settled. For measuring: do not tune on it.
greet:
  - olá olá
  - bom dia a todos vocês
thank:
  - muito obrigado aos 2
  - show de bola, valeu
bye:
  - bom, tchau por enquanto
cancel:
  - pensando bem, esquece
simulate:
  - põe 3.400 pra render por 2 anos e me diz o resultado
  - quanto R$ 15.000 renderiam em 30 meses?
  - então, queria investir 250 por 90 dias
  - suponha que a gente guarde 18000 por 5 anos
  - posso ver uma simulação de 1.100 reais?
  - com quanto a gente fica investindo 70k por 10 anos?
  - e se eu aplicasse 600 na poupança por 8 meses?
  - tenho R$ 2000 que quero investir por 3 meses
  - a gente quer investir 9.500 por 2 anos
  - simule investir 320 reais por 6 semanas
simulate_again:
  - e se forem 22 meses?
  - que tal R$ 80.000
  - desculpe, 3 anos
  - vamos tentar 7500
  - e com 110% do cdi?
decide:
  - vou ficar com o cdb
  - gostaria de investir 40.000 por 6 anos em um CDB
  - beleza, coloca na poupança
help:
  - o que dá pra perguntar aqui?
rates:
  - a selic está em quanto hoje em dia?
  - me fala as taxas de juros atuais
news:
  - saiu alguma notícia do tesouro?
compare:
  - cdb ou poupança, qual é o melhor negócio?
  - qual dá mais, poupança ou cdb
difference:
  - em que cdb e poupança são diferentes?
advice:
  - nunca investi, por onde começo?
same_for:
  - e para a poupança?
definition:
  - alguém pode me explicar cdb?
  - o que se entende por ipca?
  - então o que é o fgc
  - oque é poupanca
tax:
  - quanto de imposto de renda sai do cdb?
  - poupança é livre de imposto?
risk:
  - existe chance de perder dinheiro com cdb?
  - o tesouro direto é seguro mesmo?
liquidity:
  - consigo sacar o cdb antes do vencimento?
  - posso usar o dinheiro da poupança qualquer dia?
guarantee:
  - o cdb fica protegido se o banco falir?
minimum:
  - qual a menor aplicação num cdb?
yield:
  - que tipo de rendimento a poupança tem?
fees:
  - vou pagar alguma tarifa no cdb?
term:
  - quantos anos dura um cdb?
how_to_start:
  - qual o processo pra comprar um cdb?
opinion:
  - deixar dinheiro na poupança é um bom negócio?
relation:
  - selic mais baixa prejudica meu cdb?
oos:
  - quem pintou a mona lisa?
  - quantas patas tem uma aranha?
  - qwpo zzxk
  - preciso de um táxi pro aeroporto
  - o que é samba?
  - o ônibus atrasou 20 minutos
  - o que é mais barato, gás ou elétrico?
  - como reinicio o roteador?
