app: debate
people: [Clara, Paulo, Carla, Davi]
roles: {Paulo: pro, Carla: con}
steps:
  - {by: Davi, say: "Moderator, start the debate", expect: [{from: moderator, matches: only the chair}]}
  - {by: Clara, say: "Moderator, start the debate", expect: [{from: moderator, matches: "@Paulo.*opening"}]}
  - {by: Carla, say: I object already, refused: wait-your-turn}
  - {by: Davi, say: boo, refused: wait-your-turn}
  - {by: Clara, say: "Order, please.", expect: []}
  - {by: Paulo, say: Cities should ban cars from their centres., expect: [{from: moderator, matches: "@Carla.*opening"}]}
  - {by: Paulo, say: And another thing, refused: wait-your-turn}
  - {by: Carla, say: Shops depend on drivers., expect: [{from: moderator, matches: "@Paulo.*closing"}]}
  - {by: Paulo, say: Walkers spend more., expect: [{from: moderator, matches: "@Carla.*closing"}]}
  - {by: Carla, say: Not everyone can walk., expect: [{from: moderator, matches: over}]}
  - {by: Davi, say: well argued by both sides, expect: []}
