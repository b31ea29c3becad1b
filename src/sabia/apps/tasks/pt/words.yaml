# Each list is explained in en/words.yaml.
approves: [excelente, maravilha, joia, show, certinho]
wants: [gostaria, por gentileza, pfv]
no_objection: [não tem problema, não há problema, sem mudanças, sem alterações]
assent: [está, tá, ta, ficou, assim, mesmo, msm, muito, bem, bom, boa, tudo, aí, lá, já, então, e, vai, valeu, vlw, pra,
  para, ele, ela, desse, jeito, dispara, solta, segue, seguir, prosseguir, em frente, bala, fechou, funciona, serve,
  positivo, perfeitamente, de acordo, agradeço, faz, faça, fazer, ir, era, que, queria, seria, pá, mim]
