# Each list is explained in en/words.yaml.
approves: [excelente, maravilha, joia, show, certinho]
wants: [gostaria, por gentileza, pfv]
no_objection: [não tem problema, não há problema, sem mudanças, sem alterações]
