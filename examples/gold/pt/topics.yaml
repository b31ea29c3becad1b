gold: [ouro]
