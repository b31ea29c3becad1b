The person asked for a human.: A pessoa pediu para falar com um humano.
The room has asked for a human, so the bots stay silent until it is handed back.: A sala pediu um humano, e os bots ficam em silêncio até que ela seja devolvida.
No human came in time.: Nenhum humano chegou a tempo.
"{name} has claimed this room already.": "{name} já assumiu esta sala."
This room is not waiting for a human.: Esta sala não está esperando por um humano.
This room is waiting for someone in the role {role}.: Esta sala espera alguém com o papel {role}.
hand the room back: devolver a sala
