locale: pt_BR
greet: "{word}!"
greet.word: Olá
thank: De nada!
bye: "{word}!"
bye.word: Tchau
offer_help: Como posso ajudar, {name}?
out_of_scope: Desculpe, não sei falar sobre isso.
picture_only: Não consigo ler imagens. Diga em palavras o que há nela e o que você quer saber.
not_understood: Desculpe, não entendi.
examples: 'Você pode tentar: "{examples}".'
unavailable: Desculpe, não consigo responder agora. Pergunte de novo daqui a pouco.
bot_failed: Desculpe, houve uma falha e ficou faltando a resposta de {bots}. Tente de novo daqui a pouco.
cancelled: Tudo bem, vamos deixar isso de lado.
which_topic: Sobre o que você quer saber isso?
ask: "Pode me informar: {slot}?"
ask.amount: Qual é o valor?
ask.period: Por quanto tempo?
ask.date: Em que dia?
ask.time: A que horas?
doubt.ambiguous: Não tenho certeza do valor. Com "{text}", você quer dizer {values}?
doubt.currency: Só trabalho com {currency}, e "{text}" está em outra moeda. Quanto é em {currency}?
doubt.negative: '"{text}" é menor que zero. Pode me dar um valor positivo?'
doubt.too_small: '"{text}" é pouco: o mínimo que aceito é {values}. Que valor devo usar?'
doubt.too_large: '"{text}" é demais: o máximo que aceito é {values}. Que valor devo usar?'
doubt.too_many: Consigo ver até {values} alternativas de cada vez. Quais você quer?
doubt.recurring: Só trabalho com um valor único, não com um que se repete. Que valor único devo usar?
doubt.unit: São {text} dias, meses ou anos? Diga por extenso, como em "{text} meses".
doubt.which_slot: '{text} é um valor ou um prazo? Diga "{values}" ou "{text} meses".'
post: 'Encontrei um post sobre isso. "{title}": {text}'
post.sample: (Esta é uma nota de exemplo.)
post.none: Não encontrei nenhum post sobre isso.
distress: >-
  Sinto muito que você esteja se sentindo assim, e você não precisa passar por isso sem ajuda. Sou só um bot, então
  fale com alguém de confiança, ou com um serviço de apoio: {helpline}. Se estiver em perigo agora, ligue para a emergência.
distress.helpline: no Brasil, o CVV atende de graça, 24 horas, pelo telefone 188
yes: Sim
no: Não
neither: Nenhum
did_you_mean: Você quis dizer {choices}?
did_you_mean.negated: Você escreveu "{text}", então não fiz nada. Ou você quis dizer {choices}?
unused: (Não usei {text}.)
unused.clause: Não tratei de {text}; pergunte isso separadamente, por favor.
why.mention: A mensagem chama um bot.
why.names_person: A mensagem chama uma pessoa.
why.replies_to_bot: É uma resposta à mensagem de um bot.
why.replies_to_person: É uma resposta à mensagem de uma pessoa.
why.press: É um toque no botão de um bot.
why.answers: Ela responde ao que um bot perguntou.
why.courtesy: É uma cortesia, logo depois de um bot falar.
why.agrees: Ela concorda com outra pessoa.
why.nothing_to_cancel: Nenhum bot espera uma resposta.
why.wording.for: Está escrita como uma mensagem para um bot.
why.wording.against: Está escrita como conversa entre pessoas.
why.intent.for: É o tipo de assunto que os bots conhecem.
why.intent.against: Não é claramente um assunto que os bots conhecem.
why.opening: É a primeira mensagem da sala.
why.bots_quiet: Nenhum bot falou há pouco.
why.pause: Faz algum tempo que um bot falou.
why.bot_spoke: Um bot acabou de falar.
why.bot_asked: Um bot acabou de fazer uma pergunta.
why.partner: Um bot falou por último com esta pessoa.
why.with_bots: Boa parte da conversa recente foi com os bots.
why.among_people: A maior parte da conversa recente foi entre pessoas.
why.goes_on: Continua a última mensagem desta pessoa, que nenhum bot respondeu.
why.person_asked: Outra pessoa acabou de fazer uma pergunta.
why.person_spoke: Outra pessoa acabou de falar.
why.newcomer: Esta pessoa ainda não tinha falado.
why.was_answered: Um bot respondeu à última mensagem desta pessoa.
why.was_unanswered: Nenhum bot respondeu à última mensagem desta pessoa.
why.in_exchange: Esta pessoa e um bot vêm se chamando pelo nome.
why.left_exchange: Esta pessoa falou com um bot, e depois com uma pessoa.
why.named_by_bot: Um bot chamou esta pessoa.
why.named_bot: Esta pessoa chamou um bot por último.
why.with_person: Esta pessoa e outra vêm se chamando pelo nome.
why.named_by_person: Outra pessoa chamou esta.
why.crowd: Muitas pessoas estão falando ao mesmo tempo.
tasks.confirm: Confirmar
tasks.edit: Editar
tasks.cancel: Cancelar
tasks.never_mind: Deixa pra lá
tasks.summary: "Antes de seguir, está certo? {task}"
tasks.what_to_change: O que devo mudar?
tasks.dropped: "Tudo bem, deixei esse pedido de lado ({task})."
tasks.back_to: "Voltando ao seu pedido anterior ({task})."
tasks.unread: Desculpe, não entendi.
tasks.no_answer: Isso eu não sei dizer. Ainda não fiz nada.
tasks.unchanged: Tudo bem. Ainda não fiz nada.
tasks.hold: Sem pressa.
tasks.closed: Essa pergunta não está mais em aberto, então não fiz nada.
tasks.nothing_open: Não há nada para retomar.
tasks.not_asked: "Não fiz nada, pois isso não pareceu um pedido. Era para ser um ({task})?"
tasks.go_ahead: Sim, pode seguir
tasks.which: Qual você quer dizer?
tool.using: Usando {tool}
tool.ask: "Gostaria de chamar `{tool}`, o que precisa da aprovação de: {who}."
tool.approve: Aprovar
tool.decline: Recusar
tool.done: Chamei {tool}, e deu certo.
tool.failed: Chamei {tool}, que informou um erro.
tool.unknown: Chamei {tool}, mas não sei se deu certo. Não tentei de novo.
tool.declined: Não chamei {tool}.
tool.skipped: Não chamei {tool}, pois está indisponível ou a aprovação caducou.
