Assistant: Assistente
The assistant joins a new room, and puts its owner on the roster.: O assistente entra em uma sala nova e põe a pessoa no cadastro.
The room's owner spoke, and the assistant may act for them in other people's rooms.: A pessoa falou, e o assistente pode agir por ela nas salas dos outros.
A reminder, or word from another room, came for this person.: Chegou um lembrete, ou um aviso de outra sala, para esta pessoa.
