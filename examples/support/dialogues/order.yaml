app: support
steps:
  - say: where's my stuff? it hasn't arrived
    expect: [{matches: order's number}]
  - say: sure, it is a-10293 I think
    expect: [{matches: being packed, data: {order: A-10293}}]
  - notice: {text: Order A-10293 has shipped., intent: order_shipped, data: {days: 2}}
    expect: [{matches: in 2 days}]
  - say: could I speak with a person instead?
    expect: [{matches: asked for a person}]
  - say: where is order A-10294?
    expect: []
