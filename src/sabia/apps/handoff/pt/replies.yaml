hand_off: Pedi que uma pessoa entre na conversa. Fico em silêncio enquanto isso, e ela verá o que você escrever aqui.
nobody_came: Ninguém pôde entrar ainda. Você continua na fila, e quem chegar verá o que você escrever aqui.
stop_waiting: Voltar para o bot
stopped_waiting: Você saiu da fila. Como posso ajudar?
already_claimed: Uma pessoa entrou na conversa, então deixo isso com ela.
