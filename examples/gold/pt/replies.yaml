product.gold: Ouro
simulation.gold: Se você investir em ouro, e ele subir {percent}% ao ano, terá {net}. Essa taxa é só um exemplo.
gold_definition: O ouro é um metal usado como reserva de valor. Não paga juros, então o ganho vem só do preço.
gold_risk: O preço do ouro oscila muito, e o FGC não o cobre.
out_of_scope.goldguru: Desculpe, só sei falar sobre ouro.
