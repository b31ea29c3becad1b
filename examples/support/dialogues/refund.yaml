app: support
people: [Ana, Sam]
roles: {Ana: customer, Sam: agent}
steps:
  - say: Helper, I'd like my money back for A-10294
    expect: [{matches: agent must approve, actions: [approve, decline]}]
  - press: approve
    refused: forbidden
  - by: Sam
    press: decline
    values: {reason: It was used.}
    expect: [{matches: "declined the refund for A-10294: It was used"}]
  - by: Sam
    press: approve
    refused: spent
