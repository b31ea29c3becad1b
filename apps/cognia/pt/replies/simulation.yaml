product.cdb: CDB
product.savings: Poupança
simulation.savings: >-
  Se você investir na poupança, {amount} viram {net} depois de {period}, sem imposto.
  São {monthly}% ao mês, com as taxas de {as_of}.
simulation.cdb: >-
  Se você investir em CDB, {amount} viram {net} depois de {period}: {gross} menos {tax} de imposto.
  São {percent_of_cdi}% de um CDI de {cdi}% ao ano, com as taxas de {as_of}.
simulation.no_anniversary: A poupança só rende a cada aniversário mensal do depósito.
rates: Em {as_of}, a meta da Selic é de {selic}% ao ano, o CDI é de {cdi}% ao ano e a poupança rende {monthly}% ao mês.
