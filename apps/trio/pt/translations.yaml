Nobody was named, so the agent whose speciality fits best answers.: Ninguém foi chamado, então responde o agente cuja especialidade mais combina.
Another agent asked for this one.: Outro agente chamou este.
This room has used all its tokens for today.: Esta sala já usou todos os tokens de hoje.
