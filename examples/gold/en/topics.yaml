gold: [gold, bullion]
