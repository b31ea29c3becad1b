# Entre várias pessoas, só um pedido com uma destas palavras, ou com um tópico, é claramente para os bots.
# Um número vale por qualquer outro.
[investir, invisto, investisse, investirmos, investíssemos, investindo, investido, investidos, investimento,
  investimentos, aplicar, aplico, aplicasse, aplicarmos, aplicando, aplicado, aplicação, aplicações, simular, simule,
  simula, simulação, simulações, rende, rendem, render, renderia, renderiam, rendendo, rendimento, rendimentos,
  rentabilidade, juros, taxas, reais, dinheiro, grana, depositar, guardar, poupar, colocar, mercado, economia,
  finanças, financeiro, financeiras, liquidez, cognia,
  calcula, calcule, calcular, imposto, impostos, investiu, 100 por 1,
  100 em 1, depois de 1 anos, em 1 anos]
