app.description: "Um assistente particular que marca compromissos, repassa mensagens e cuida de grupos."
suggestions: |
  Ver minha caixa de entrada
  Marcar um compromisso
  Enviar uma mensagem
  Quem está cadastrado?

welcome: >-
  Olá, {name}! Eu marco compromissos, repasso mensagens e cuido de grupos. Os outros encontram você como {official} ({tag}).
  Diga "me chame de ..." se preferir outro nome.
welcome.unread: 'Não lidas na sua caixa de entrada: {count}. Diga "ver minha caixa de entrada" para ler.'
greet: Olá, {name}! Em que posso ajudar?
thank: De nada, {name}.
bye: Até logo, {name}!
help: |-
  Você pode dizer, por exemplo:
  "Marque uma reunião com a Ana na sexta às 15h na sala 2", e depois remarcar, alterar ou cancelar
  "Diga à Ana que vou me atrasar", com ou sem "anonimamente"
  "Ver minha caixa de entrada", "mostra minha agenda" ou "quem está cadastrado?"
  "Crie um grupo chamado Xadrez com Ana e Bruno", e depois mandar avisos ou pedir feedback a ele
  "Deixa pra lá" abandona um pedido, e você pode começar outro a qualquer momento.
not_understood: Desculpe, não entendi. Diga "ajuda" para ver o que sei fazer.
which_task: Não sei bem o que você quer. É sobre um destes?
nothing: Tudo bem, não vou fazer isso.
unsupported: Isso eu não consigo fazer. Eu marco compromissos, passo mensagens de texto e cuido de grupos.
remark: Entendi. Não mudei nada; diga se houver algo a fazer.
explain_names: A mensagem vai com o seu nome, a não ser que você diga "anonimamente". Só os destinatários a recebem, e não dá para desfazer.
explain_feedback: >-
  Quem lidera o grupo vê as respostas e a média, sem nomes. Você não precisa responder, e uma segunda resposta substitui a
  primeira. Da escala, só sei o que a pergunta diz; você também pode responder com palavras.
explain_changes: >-
  Os outros são avisados quando você aceita, recusa, remarca ou cancela um compromisso, sem o motivo. Você ainda pode
  remarcar ou cancelar o que aceitou, e um novo horário depende do sim deles. Não mudei nada.
explain_groups: >-
  As pessoas são avisadas quando são adicionadas ou removidas, ou quando o grupo é apagado, o que não tem volta. Um membro
  pode sair e pedir para voltar. Quem lidera não pode sair nem passar o grupo adiante. Não mudei nada.
explain_arrival: "O último item da sua caixa de entrada chegou em: {when}."
nobody: mais ninguém
tasks.dropped: Tudo bem, deixei de lado {task}.
tasks.back_to: "Voltando ao que ficou pendente: {task}."
tasks.nothing_open: Não há nada em andamento. Em que posso ajudar?
nothing_open: Tudo bem. Não há nada em andamento, então não mudei nada.

task.set_name: o seu nome
task.make_appointment: o novo compromisso
task.confirm_appointment: a confirmação
task.decline_appointment: a recusa do compromisso
task.edit_appointment: a alteração do compromisso
task.reschedule_appointment: a remarcação
task.cancel_appointment: o cancelamento
task.send_message: a mensagem
task.make_group: o novo grupo
task.rename_group: a troca de nome do grupo
task.add_member: a inclusão no grupo
task.remove_member: a remoção do grupo
task.delete_group: a exclusão do grupo
task.leave_group: a saída do grupo
task.join_group: a volta ao grupo
task.check_groups: os seus grupos
task.send_announcement: o aviso
task.request_feedback: o pedido de feedback
task.send_feedback: o seu feedback
task.check_feedback: os resultados do feedback
task.nothing: isso
task.take_back: a retirada
task.list_roster: o cadastro
task.show_data: os seus dados
task.check_inbox: a sua caixa de entrada
task.check_calendar: a sua agenda

slot.person: pessoa
slot.group_name: nome
slot.name: nome
slot.day: dia
slot.time: horário
slot.length: duração
slot.place: local
slot.purpose: assunto
slot.appointment: compromisso
slot.group: grupo
slot.text: texto
ask.name: Como devo chamar você?
ask.person: Quem deve ser?
ask.day: Em que dia?
ask.length: Quanto tempo deve durar?
ask.place: Onde vai ser?
ask.purpose: Qual é o assunto?
ask.appointment: De qual compromisso você está falando?
ask.group: De qual grupo você está falando?
ask.group_name: Como o grupo deve se chamar?
ask.text: Qual deve ser o texto?
button.accept: Aceitar
button.decline: Recusar
button.reschedule: Remarcar
button.reply: Responder
button.answer: Responder
button.admit: Adicionar ao grupo

done.named: Vou chamar você de {name}. Os outros continuam encontrando você como {official}.
done.requested: "Enviei seu pedido de compromisso: {appointment}. Aviso quando houver resposta."
done.booked: "Está na sua agenda: {appointment}."
done.confirmed: "Você confirmou o compromisso: {appointment}."
done.moved: "Remarquei o compromisso e pedi que fosse aceito de novo: {appointment}."
done.edited: "Atualizei o compromisso: {appointment}."
done.cancelled: "Cancelei seu compromisso: {appointment}."
done.declined: "Você recusou o compromisso: {appointment}."
done.withdrawn: "Tirei você do compromisso. Ele continua para os outros: {appointment}."
done.sent: 'Enviei sua mensagem para {people}: "{text}"'
done.sent_anonymously: 'Enviei sua mensagem para {people} anonimamente: "{text}"'
done.group_made: Criei o grupo {group}, com {people}. A liderança é sua.
done.renamed: Mudei o nome de {group} para {name}.
done.added: Adicionei {people} ao grupo {group}.
done.removed: Removi {people} do grupo {group}.
done.group_deleted: Excluí o grupo {group}.
done.left: Você saiu do grupo {group}. Só quem o lidera, {leader}, pode adicionar você de novo.
done.announced: 'Enviei seu aviso ao grupo {group} (membros: {count}): "{text}"'
done.asked: 'Pedi feedback ao grupo {group} (membros: {count}): "{text}"'
done.answered: 'Registrei seu feedback para {group} sobre "{question}": "{text}"'

name.long: Um nome tem no máximo {limit} caracteres. Como devo chamar você?
name.sure: Devo chamar você de {name}?
roster: "No cadastro ({count}): {people}."
roster.part: 'O cadastro tem {count} pessoas. As mais recentes são {people}. Para outras, pergunte "NOME está cadastrado?".'
roster.unknown: Não conheço {said}. As pessoas entram no cadastro quando abrem uma sala comigo.
data: "Você é {name} ({tag}), em {zone}. Compromissos: {appointments}. Grupos: {groups}. Itens na caixa de entrada: {items}."
person.which: De qual {said} você está falando?
person.many: "Há {count} pessoas chamadas {said}. Escolha uma das mais recentes, ou diga o nome completo ou a #etiqueta."
person.close: Não conheço {said}. Você quis dizer {people}?
person.unknown: Não conheço {said}. As pessoas entram no cadastro quando abrem uma sala comigo. De quem você está falando?
person.yourself: Não conheço mais ninguém com o nome {said} além de você. De quem você está falando?
text.too_long: Posso repassar até {limit} caracteres. Qual é o texto mais curto?

appointment.who: Com quem é o compromisso? (Ou diga "só eu".)
appointment.when: Em que dia, e a que horas?
appointment.past: Isso já passou. Quando deve ser?
appointment.far: Faltam mais de dez anos para isso. Em que dia deve ser?
appointment.skipped: Esse horário não existe nesse dia, porque o relógio é adiantado. A que horas, então?
appointment.repeated: O relógio é atrasado nessa noite, então esse horário acontece duas vezes. Qual deles?
appointment.length: Um compromisso dura de um minuto a um dia. Quanto tempo deve durar?
appointment.too_long: Um local ou um assunto tem no máximo {limit} caracteres.
appointment.too_many: Um compromisso tem no máximo {limit} convidados.
appointment.still_open: Ainda não respondi ao pedido. Quando quiser, você prefere aceitar, recusar ou remarcar?
appointment.none: Não encontrei esse compromisso na sua agenda.
appointment.none_waiting: Não há nenhum pedido assim esperando sua resposta.
appointment.passed: "O horário já passou, mas você pode remarcar: {appointment}."
appointment.not_yours: Só {requester}, que pediu o compromisso, pode alterá-lo. Você pode remarcar ou cancelar.
appointment.new_day: "Está marcado para {appointment}. Para quando deve ficar?"
appointment.new_change: 'Está marcado para {appointment}. O que deve mudar? Diga "na sala 2", "sobre o orçamento", uma duração ou um horário.'
appointment.unchanged: "Já está assim: {appointment}."
appointment.sure_cancel: "Devo cancelar este compromisso: {appointment}?"
appointment.sure_cancel_all: "Devo cancelar todos estes ({count}): {appointments}?"
appointment.sure_cancel_first: "São {count}, mais do que cancelo de uma vez. Devo começar por estes: {appointments}?"
appointment.sure_confirm: "Devo aceitar este compromisso agora: {appointment}?"
appointment.sure_make: "Devo marcar isto agora: {appointment}?"
appointment.sure_request: "Devo enviar este pedido: {appointment}?"
appointment.sure_decline: "Devo recusar este compromisso: {appointment}?"
appointment.sure_change: "Está marcado para {old}. Devo mudar para isto: {appointment}?"
appointment.sure_move: "Está marcado para {old}. Devo propor isto no lugar: {appointment}?"
appointment.exact_zone: Eu leio horários no seu fuso, {zone}. Que horas são essas para você?
appointment.once_only: "Meus compromissos não se repetem. Devo marcar só uma vez: {appointment}?"
appointment.exact_day: Preciso de um dia exato. Em que dia deve ser?
appointment.exact_time: Preciso de um horário exato. A que horas deve começar?
appointment.weekday: Essa data cai em outro dia da semana. Qual deles você quer?
clash.own: "Você já tem um compromisso que coincide com {when}. Escolha um destes horários livres, ou diga outro:"
clash.other: "Não há horário livre para {people} em {when}. Escolha um destes, ou diga outro:"
clash.guest: "Não há horário livre para {people} em {when}. Você pode remarcar o compromisso antes."
clash.full: "Não há horário livre para {people} em {when}, nem nas duas semanas seguintes. Quando mais pode ser?"
calendar: "Seus compromissos:"
calendar.own_only: Só mostro a sua própria agenda. Peça um compromisso, e eu digo se o horário está ocupado.
calendar.empty: Não encontrei compromissos para isso na sua agenda.

message.who: Para quem é a mensagem?
message.text: O que devo dizer a {people}?
message.sure: 'Devo enviar isto para {people}, com o seu nome: "{text}"?'
message.sure_anonymous: 'Devo enviar isto para {people} anonimamente: "{text}"?'
message.stays_sent: Não posso retirar o que já foi enviado. Você pode mandar outra mensagem para corrigir.
message.how: 'Como devo enviar "{text}"?'
message.no_sender: Essa mensagem é anônima, então não posso repassar uma resposta.
inbox: "Não lidas na sua caixa de entrada: {count}."
inbox.page: "Não lidas na sua caixa de entrada: {count}. Estas são as primeiras {shown}; peça de novo para ver mais."
inbox.read: "Não há nada por ler. Suas últimas mensagens:"
inbox.empty: Sua caixa de entrada não tem mensagens.
inbox.waiting: "Estes pedidos de compromisso esperam sua resposta:"

groups: "Seus grupos:"
group.long_name: O nome de um grupo tem no máximo {limit} caracteres. Como ele deve se chamar?
group.taken: Você já lidera um grupo chamado {group}. Qual deve ser o novo nome?
group.who: Quem deve estar no grupo?
group.remove_who: Quem devo remover?
group.none: Você não está em nenhum grupo.
group.unknown: Você não está em um grupo chamado {group}. Só quem lidera um grupo pode adicionar você.
group.not_leader: Só quem lidera o grupo {group}, {leader}, pode fazer isso.
group.leader_stays: Você lidera o grupo {group}, então não pode sair dele. Você pode excluí-lo.
group.already: "Já no grupo {group}: {people}."
group.not_in: "Fora do grupo {group}: {people}."
group.full: Um grupo tem no máximo {limit} membros.
group.asked_leader: Só quem lidera o grupo {group} pode adicionar você de novo. Fiz o pedido a {leader}.
group.sure_add: Devo adicionar {people} ao grupo {group}?
group.sure_remove: Devo remover {people} do grupo {group}?
group.sure_delete: Devo excluir o grupo {group}, com o feedback dele?
group.sure_leave: Você quer sair do grupo {group}?
group.sure_make: Devo criar o grupo {group}, com {people}?
group.sure_rename: Devo mudar o nome de {group} para {name}, e avisar os membros?
group.sure_join: Devo pedir a {leader} que adicione você de novo ao grupo {group}?
group.empty: O grupo {group} não tem membros, então não enviei nada.
group.never_anonymous: O que a liderança envia a um grupo leva o nome dela, então não enviei nada.
announcement.text: O que devo anunciar ao grupo {group}?
announcement.sure: 'Devo anunciar isto ao grupo {group} (membros: {count}), com o seu nome: "{text}"?'

feedback: 'Feedback do grupo {group} sobre "{question}": {count} de {members} responderam.'
feedback.text: O que devo perguntar ao grupo {group}?
feedback.sure: 'Devo perguntar isto ao grupo {group} (membros: {count}), com o seu nome: "{text}"?'
feedback.answer: 'O grupo {group} pergunta: "{question}" Qual é a sua resposta?'
feedback.which: A qual pergunta você está respondendo?
feedback.sure_answer: 'Devo registrar "{text}" como sua resposta a "{question}"?'
feedback.none: Nenhum dos seus grupos pediu seu feedback.
feedback.members_only: Só os membros de um grupo dão feedback, e você é quem o lidera.
feedback.never_asked: Você ainda não pediu feedback ao grupo {group}.

item.message: 'Mensagem de {sender}: "{text}"'
item.anonymous: 'Mensagem anônima: "{text}"'
item.announcement: 'Aviso de {sender} ao grupo {group}: "{text}"'
item.appointment_request: "{sender} pede um compromisso: {appointment}. Você pode aceitar, recusar ou remarcar."
item.appointment_confirmed: "{sender} confirmou o compromisso: {appointment}."
item.appointment_edited: "{sender} atualizou o compromisso: {appointment}."
item.appointment_moved: "{sender} remarcou o compromisso: {appointment}. Você pode aceitar, recusar ou remarcar."
item.appointment_cancelled: "{sender} cancelou o compromisso: {appointment}."
item.appointment_declined: "{sender} não vai comparecer. O compromisso continua: {appointment}."
item.appointment_refused: "{sender} recusou o compromisso: {appointment}."
item.reminder: "Lembrete do seu compromisso: {appointment}."
item.group_added: "{sender} adicionou você ao grupo {group}."
item.group_removed: "{sender} removeu você do grupo {group}."
item.group_deleted: "{sender} excluiu o grupo {group}."
item.group_left: "{sender} saiu do seu grupo {group}."
item.group_renamed: "{sender} mudou o nome do grupo {text} para {group}."
item.join_request: '{sender} pede para voltar ao grupo {group}. Para concordar, diga "adicione {sender} ao {group}".'
item.feedback_request: '{sender} pede feedback ao grupo {group}: "{text}" Para responder, diga "meu feedback é ...".'

part.when: "{when} ({minutes} min)"
part.moment: "{day}, às {time}"
part.with: com {people}
part.place: "local: {place}"
part.purpose: sobre {purpose}
part.summary: "Compromisso: {people}"
part.confirmed: "{appointment} (confirmado)"
part.pending: "{appointment} (pendente)"
part.anonymously: Anonimamente
part.named: Com meu nome
part.more: e mais {count}
part.group: "{group}, liderado por {leader}"
part.members: "{group}, liderado por {leader}. Membros ({count}): {people}"
part.answer: '"{text}" ({count})'
part.average: "Média: {average}"
