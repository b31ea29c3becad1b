# Model-written.
human:
  - falar com um atendente
  - quero falar com uma pessoa de verdade
  - posso falar com um humano?
  - chama alguém do atendimento
  - tem alguma pessoa com quem eu possa conversar?
  - me transfere para o suporte
  - preciso de atendimento humano
  - atendente
  - humano por favor
  - quero falar com o gerente
  - me passa para alguém da equipe
  - prefiro conversar com um funcionário
  - esse robô não ajuda, chama alguém
  - não quero robô, quero uma pessoa
  - alguém de verdade pode me ajudar?
  - encaminhe isso a um supervisor
