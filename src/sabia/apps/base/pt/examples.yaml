# Model-written.
greet: [oi, olá, oi pessoal, olá a todos, bom dia, boa tarde, boa noite, e aí, opa, oi tudo bem]
thank: [obrigado, obrigada, muito obrigado, muito obrigada, valeu, obrigado pessoal, agradeço, vlw, brigado]
bye: [tchau, até logo, até mais, até amanhã, adeus, tchau pessoal, preciso ir, falou]
cancel: [deixa pra lá, deixa para lá, esquece, esqueça, cancela, cancelar, pare, agora não, desisto]
