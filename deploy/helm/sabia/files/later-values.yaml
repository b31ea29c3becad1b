# The values that the first release's chart lacks, as values.yaml has them.
# `helm upgrade --reuse-values` from that release puts its values.yaml in place of this chart's.
commonLabels: {}
extraObjects: []
llm: {url: "", model: "", existingSecret: ""}
helpline: ""
services:
  archiver:
    resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 512Mi}}
  lciguru: {service: experts, bot: lciguru, keda: {apps: [cognia]}}
  tesouroguru: {service: experts, bot: tesouroguru, keda: {apps: [cognia]}}
  prefixadoguru: {service: experts, bot: prefixadoguru, keda: {apps: [cognia]}}
  trio-coder: {service: trio, bot: coder, needsModel: true, keda: {apps: [trio]}}
  trio-writer: {service: trio, bot: writer, needsModel: true, keda: {apps: [trio]}}
  trio-planner: {service: trio, bot: planner, needsModel: true, keda: {apps: [trio]}}
defaults: {serviceAccountName: "", initContainers: [], extraContainers: []}
openShift: false
httpRoute: {enabled: false, parentRefs: [], hostnames: [], annotations: {}, requestTimeout: 0s}
nats: {prefix: ""}
postgres:
  enabled: false
  url: ""
  existingSecret: ""
  tlsSecret: ""
  image: {repository: postgres, tag: 18-alpine, digest: "", pullPolicy: IfNotPresent}
  maxConnections: 200
  resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
  persistence: {enabled: true, size: 20Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
backup:
  enabled: false
  existingClaim: ""
  schedule: "0 3 * * *"
  keep: 7
  restoreFile: ""
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}
monitoring:
  runbookUrl: docs/operations/operate.md
  objectives: {availabilityPercent: 99.9, latencyPercent: 99, firstReplySeconds: 1, slowApps: [trio], backupAgeHours: 26}
load: {image: {}}
