# The English text, and its translation. {name} stands for any words, which are translated too if they are listed here.

# Why a bot spoke or stayed silent
The app's bots join every new room.: Os bots do aplicativo entram em toda sala nova.
A person spoke to this bot.: Uma pessoa falou com este bot.
A person called this bot and said nothing else.: Uma pessoa chamou este bot e não disse mais nada.
The message cannot be understood while a service is down.: Não dá para entender a mensagem enquanto um serviço está fora do ar.
Another bot mentioned this one.: Outro bot mencionou este.
A reminder, or word from another room, came for this bot.: Chegou um lembrete, ou um aviso de outra sala, para este bot.
This person may be in distress, so the bot answers with care.: Esta pessoa pode estar em sofrimento, então o bot responde com cuidado.
The room has ended.: A sala foi encerrada.
It sent this message.: Foi quem enviou esta mensagem.
The message is for a person.: A mensagem é para uma pessoa.
The message is not meant for the bots.: A mensagem não é para os bots.
Another bot was picked. This one gets the floor only if those before it pass.: Outro bot foi escolhido. Este só recebe a palavra se os anteriores passarem.
No norm gives it the floor.: Nenhuma norma lhe dá a palavra.
Bots have replied to each other {count} times in a row, which is the limit.: Os bots já responderam uns aos outros {count} vezes seguidas, que é o limite.
This turn has had {count} grants, which is the limit.: Neste turno a palavra já foi dada {count} vezes, que é o limite.

# A handoff, for clients that show only text
Waiting for a person to join.: Aguardando a entrada de uma pessoa.
Nobody has come yet. This room is still in the queue.: Ninguém chegou ainda. Esta sala continua na fila.
"{name} has taken over from the bots.": "{name} assumiu a conversa no lugar dos bots."
The bots are back.: Os bots voltaram.

# Rooms and members
Older history cannot be reached now. Try again in a moment.: O histórico mais antigo está inacessível agora. Tente de novo em instantes.
There is no such room.: Esta sala não existe.
This room has ended. Its history stays.: Esta sala foi encerrada. O histórico permanece.
You are not a member of this room. Join it with an invite.: Você não participa desta sala. Entre com um convite.
That invite is not valid for this room. Ask its owner for a new one.: Esse convite não vale para esta sala. Peça um novo ao responsável.
"This app's rooms are private: each is for its creator alone.": "As salas deste aplicativo são privadas: cada uma é só de quem a criou."
This room belongs to another organisation.: Esta sala pertence a outra organização.
The owner removed you from this room. Ask them for a new invite.: O responsável removeu você desta sala. Peça um novo convite.
This room has {count} members, which is the limit.: Esta sala tem {count} participantes, que é o limite.
"This app has no such bot. It has: {bots}.": "Este aplicativo não tem esse bot. Ele tem: {bots}."
You have {count} pictures here that you have not sent, which is the limit.: Você tem {count} imagens aqui que não enviou, que é o limite.
This room's log is damaged, so it takes nothing new. An operator can run `sabia doctor`.: O registro desta sala está danificado e não aceita nada novo. Quem opera o sistema pode rodar `sabia doctor`.
This room has no such bot.: Esta sala não tem esse bot.
There is no such person in this room.: Essa pessoa não está nesta sala.
There is no such member in this room.: Esse participante não está nesta sala.
"A person's role is one of: {roles}.": "O papel de uma pessoa é um destes: {roles}."
A person's user id cannot be a bot's handle.: O identificador de uma pessoa não pode ser o de um bot.
Only the room's owner may {deed}.: Só o responsável pela sala pode {deed}.
invite a bot: convidar um bot
remove a member: remover um participante
change a role: mudar um papel
replace the invite: trocar o convite
end the room: encerrar a sala
rename the room: renomear a sala
delete another's message: apagar a mensagem de outra pessoa
Your role in this room may not {deed}.: Seu papel nesta sala não permite {deed}.
This room has no such message. It may have been deleted.: Esta sala não tem essa mensagem. Ela pode ter sido apagada.
You can edit only a message that you wrote.: Você só pode editar uma mensagem que escreveu.
This message has been edited {count} times, which is the limit.: Esta mensagem já foi editada {count} vezes, que é o limite.
This message has {count} different reactions, which is the limit.: Esta mensagem tem {count} reações diferentes, que é o limite.
A reaction is one emoji.: Uma reação é um emoji.
That message has no such button.: Essa mensagem não tem esse botão.
"That button is for these roles: {roles}.": "Esse botão é para estes papéis: {roles}."
That button is for someone else.: Esse botão é para outra pessoa.
That message has been answered already.: Essa mensagem já foi respondida.
"{label}: this is required.": "{label}: é obrigatório."
"{label}: give a number such as 12.5.": "{label}: informe um número como 12.5."
"{label}: give a date such as 2030-01-31.": "{label}: informe uma data como 2030-01-31."
You are in {count} rooms, which is the limit. Leave or end one.: Você está em {count} salas, que é o limite. Saia de uma, ou encerre uma.
"There is no app {name}. There are: {apps}.": "Não existe o aplicativo {name}. Existem: {apps}."
"{app} has no language {language}. It has: {languages}.": "{app} não tem o idioma {language}. Ele tem: {languages}."
"{app} speaks {languages}.": "{app} fala {languages}."
This room's app, {app}, is not being served in its language.: O aplicativo desta sala, {app}, não está disponível no idioma dela.

# Messages
The text is blank.: O texto está em branco.
The text has {count} characters; the limit is {limit}.: O texto tem {count} caracteres; o limite é {limit}.
"The norm {norm} refuses this message: {reason}": "A norma {norm} recusa esta mensagem: {reason}"
This room has {count} turns open, which is the limit.: Esta sala tem {count} turnos abertos, que é o limite.
The room has too many turns open.: A sala tem turnos abertos demais.
The turn is still open. Send the same id again to go on waiting.: O turno ainda está aberto. Reenvie o mesmo id para continuar esperando.
This room has no such turn.: Esta sala não tem esse turno.
Only the person who opened this turn, or one who manages the room, may stop it.: Só quem abriu este turno, ou quem administra a sala, pode interrompê-lo.
The message stopped the bots.: A mensagem interrompeu os bots.
This room has no event {seq}.: Esta sala não tem o evento {seq}.
The log ends at {head}, before {after}. Read it again from the start.: O histórico termina em {head}, antes de {after}. Leia-o de novo desde o início.
"senses: it must be a JSON object of at most {limit} characters.": "senses: deve ser um objeto JSON de no máximo {limit} caracteres."

# Pictures
A message has at most {count} attachments.: Uma mensagem leva no máximo {count} anexos.
An attachment is not one that was uploaded.: Um dos anexos não foi enviado antes.
"attachments: each must be a picture that you uploaded to this room.": "attachments: cada anexo deve ser uma imagem que você enviou a esta sala."
Content-Type must be one of {types}.: "O Content-Type deve ser um destes: {types}."
This room has no such picture. It may have been erased.: Esta sala não tem essa imagem. Ela pode ter sido apagada.
The picture took over {seconds} s to arrive.: A imagem levou mais de {seconds} s para chegar.
The picture is larger than the limit of {limit} bytes.: A imagem passa do limite de {limit} bytes.
The picture has more pixels than the limit of {limit}.: A imagem passa do limite de {limit} pixels.
A side is longer than the limit of {limit} pixels.: Um dos lados passa do limite de {limit} pixels.
The JPEG has more scans than the limit of {limit}.: O JPEG passa do limite de {limit} varreduras.
This is not a whole PNG, JPEG or WebP picture.: Isto não é uma imagem PNG, JPEG ou WebP inteira.
This room has {count} pictures, which is the limit.: Esta sala tem {count} imagens, que é o limite.

# Limits and failures
"Too many {things}: the limit is {rate} a second, in bursts of {burst}.": "Excesso de {things}: o limite é {rate} por segundo, em rajadas de {burst}."
You have {count} {things} open, which is the limit.: Você tem {count} {things} em aberto, que é o limite.
requests: requisições
messages: mensagens
messages in this room: mensagens nesta sala
pictures: imagens
sockets: conexões
uploads: envios
guests: visitantes
You have too many messages under way. Try again shortly.: Você tem mensagens demais em andamento. Tente de novo em instantes.
This room has too many messages under way. Try again soon.: Esta sala tem mensagens demais em andamento. Tente de novo em instantes.
The service is at its capacity. Try again shortly.: O serviço está no limite da capacidade. Tente de novo em instantes.
The service cannot be reached now. Try again; the same id is safe to resend.: O serviço está inacessível agora. Tente de novo; é seguro reenviar o mesmo id.
The enforcer failed on this message; its log has the cause.: O serviço de normas falhou nesta mensagem; a causa está no log dele.
The hub failed on this request; its log has the cause.: O servidor falhou nesta requisição; a causa está no log dele.

# Signing in
"Send a token, as `Authorization: Bearer TOKEN`.": "Envie um token, como `Authorization: Bearer TOKEN`."
"The token is not valid: {cause}.": "O token não é válido: {cause}."
signature has expired: ele expirou
signature verification failed: a assinatura não confere
not enough segments: ele está incompleto
The token has expired. Connect again with a new one.: O token expirou. Conecte-se de novo com outro.
The identity provider's keys cannot be fetched now.: Não foi possível obter as chaves do provedor de identidade agora.
A bot's token works only under /v1/bots.: O token de um bot só vale em /v1/bots.
This needs a token with the scope `operator`.: Isto exige um token com o escopo `operator`.
Guest access is off. Use a token from your identity provider.: O acesso de visitantes está desligado. Use um token do seu provedor de identidade.
"name: it is blank.": O nome está em branco.

# Malformed requests
"{field}: Field required.": "{field}: o campo é obrigatório."
"{field}: Input should be a valid string.": "{field}: deve ser um texto."
"The body is not valid JSON: {cause}": "O corpo não é um JSON válido: {cause}"
The body is larger than the limit of {limit} bytes.: O corpo passa do limite de {limit} bytes.
The JSON is nested deeper than the limit of {limit}.: O JSON passa do limite de {limit} níveis.
"The frame is not valid JSON: {cause}.": "O quadro não é um JSON válido: {cause}."
A frame must be a JSON object.: Um quadro deve ser um objeto JSON.
'The first frame must be {"type": "auth", "token": "..."}.': 'O primeiro quadro deve ser {"type": "auth", "token": "..."}.'
'type: after "auth", a frame must be "say", "typing" or "ping".': 'type: depois de "auth", um quadro deve ser "say", "typing" ou "ping".'
"after: it must be an event's seq, or 0.": "after: deve ser o seq de um evento, ou 0."
Nobody has said anything in this room, so it makes no dialogue.: Ninguém disse nada nesta sala, então ela não forma um diálogo.
That message is no longer there to be taught.: Essa mensagem não está mais disponível para ser ensinada.
You have not claimed this room, or have handed it back.: Você não assumiu esta sala, ou já a devolveu.
Another copy of some norms is being tried. Try again in a moment.: Outra cópia de normas está sendo testada. Tente de novo em instantes.
