# d1, translated into Portuguese.
app: cognia
language: pt
people: [Ana]
steps:
  - say: olá
    expect: [{from: cognia, matches: ^olá}]
  - say: o que é cdb?
    expect:
      - {from: cognia, matches: "@CDBExpert o que é cdb"}
      - {from: cdbguru, matches: CDB}
  - say: "qual é melhor: cdb ou poupança?"
    expect: [{from: cognia, matches: encontrei um post}]
  - say: eu gostaria de investir R$ 50 em seis meses
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert e @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "50.00", period: P6M}}
          - {from: cdbguru, data: {amount: "50.00", period: P6M}}
      - {from: cognia, matches: obrigada}
      - {from: cognia, matches: "@Ana.*não há diferença significativa"}
  - say: então quero investir R$ 10000 em 2 anos
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert e @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "10000.00", period: P2Y}}
          - {from: cdbguru, data: {amount: "10000.00", period: P2Y}}
      - {from: cognia, matches: obrigada}
      - {from: cognia, matches: "@Ana.*melhor"}
  - say: e se eu investir R$10.000 em 5 anos?
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert e @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "10000.00", period: P5Y}}
          - {from: cdbguru, data: {amount: "10000.00", period: P5Y}}
      - {from: cognia, matches: obrigada}
      - {from: cognia, matches: "@Ana.*melhor"}
  - say: que tal 15 anos?
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert e @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "10000.00", period: P15Y}}
          - {from: cdbguru, data: {amount: "10000.00", period: P15Y}}
      - {from: cognia, matches: obrigada}
      - {from: cognia, matches: "@Ana.*melhor"}
  - say: e 50.0000?
    expect:
      - {from: cognia, matches: "@SavingsAccountExpert e @CDBExpert.*simula"}
      - any_order:
          - {from: poupancaguru, data: {amount: "500000.00", period: P15Y}}
          - {from: cdbguru, data: {amount: "500000.00", period: P15Y}}
      - {from: cognia, matches: obrigada}
      - {from: cognia, matches: "@Ana.*melhor"}
  - say: quero investir 50.000 por 15 anos em CDB
    expect: [{from: cognia, matches: link}]
  - say: obrigado
    expect: [{from: cognia, matches: de nada}]
