# What the chat calls each expert. Mentions keep the names in app.yaml.
SavingsAccountExpert: Especialista em Poupança
CDBExpert: Especialista em CDB
LCIExpert: Especialista em LCI e LCA
TreasuryExpert: Especialista em Tesouro
FixedCDBExpert: Especialista em CDB Prefixado

# Each norm's `because`
The mediator joins every new room.: A mediadora entra em toda sala nova.
The room has ended, so the bots leave.: A sala foi encerrada, então os bots saem.
The mediator answers what is asked of the bots, unless an expert does.: A mediadora responde ao que se pergunta aos bots, a menos que um especialista responda.
The question is for an expert who is not in the room.: A pergunta é para um especialista que não está na sala.
The question is on this expert's topic.: A pergunta é sobre o assunto deste especialista.
An expert has the floor, so the mediator waits.: Um especialista tem a palavra, então a mediadora espera.
The expert gave no answer, so the mediator stops waiting.: O especialista não respondeu, então a mediadora para de esperar.
This expert was mentioned.: Este especialista foi mencionado.
An expert was called on, and did not answer in time.: Um especialista foi chamado e não respondeu a tempo.
A mentioned expert did not answer in time.: Um especialista mencionado não respondeu a tempo.
The CDB expert follows the market's rates.: O especialista em CDB acompanha as taxas do mercado.
One expert quotes every rate.: Um só especialista informa todas as taxas.
The simulation lacks a value. What was given is kept.: Falta um valor para a simulação. O que já foi dito fica guardado.
An expert cannot simulate until the mediator has every value.: Um especialista só simula quando a mediadora tem todos os valores.
The simulation is complete, and an expert is not in the room.: O pedido de simulação está completo, e falta um especialista na sala.
The simulation is complete, and every expert is in the room.: O pedido de simulação está completo, e todos os especialistas estão na sala.
The mediator asked this expert for a simulation.: A mediadora pediu uma simulação a este especialista.
A person asked this expert for a simulation. The mediator compares only those that it asked for.: Uma pessoa pediu uma simulação a este especialista. A mediadora só compara as que ela pediu.
The experts have answered. One is enough.: Os especialistas responderam. Basta um.
No expert answered in time.: Nenhum especialista respondeu a tempo.
This bot was called, and nothing else was said.: Este bot foi chamado, e nada mais foi dito.
The question is outside what this bot knows.: A pergunta está fora do que este bot sabe.
The message was not understood.: A mensagem não foi entendida.
Messages cannot be understood while a service is down.: Não dá para entender mensagens enquanto um serviço está fora do ar.
A person greeted, thanked or took leave of the bots.: Uma pessoa cumprimentou os bots, agradeceu ou se despediu.
A plain greeting or thanks gets one reply, from the mediator.: Um simples cumprimento ou agradecimento recebe uma só resposta, da mediadora.
A person has decided, and the mediator has the bank's link.: Uma pessoa se decidiu, e a mediadora tem o link do banco.
Experts add nothing to a decision.: Os especialistas não têm o que acrescentar a uma decisão.
People who agree with each other need no reply.: Quando as pessoas concordam entre si, não é preciso responder.
This person may be in distress, so the bot answers with care.: Esta pessoa pode estar em sofrimento, então o bot responde com cuidado.
