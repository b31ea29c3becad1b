# The chart's values.yaml at 489bb50, without its comments. Never edit it to pass a test.
fullnameOverride: ""
image:
  repository: sabia
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []
auth:
  guests: false
  existingSecret: ""
grpc:
  existingSecret: ""
  tlsSecret: ""
  tlsName: ""
logLevel: info
services:
  hub:
    drainSeconds: 5
    resources: {requests: {cpu: 100m, memory: 160Mi}, limits: {memory: 768Mi}}
  enforcer:
    resources: {requests: {cpu: 250m, memory: 128Mi}, limits: {memory: 512Mi}}
  parser:
    drainSeconds: 30
    resources: {requests: {cpu: 100m, memory: 320Mi}, limits: {memory: 768Mi}}
  intent:
    drainSeconds: 30
    resources: {requests: {cpu: 100m, memory: 288Mi}, limits: {memory: 1Gi}}
  mediator: {bot: cognia, keda: {apps: [cognia]}}
  cdbguru: {service: experts, bot: cdbguru, keda: {apps: [cognia]}}
  poupancaguru: {service: experts, bot: poupancaguru, keda: {apps: [cognia]}}
  assistant: {bot: assistant, keda: {apps: [assistant]}}
  arthur:
    bot: arthur
    keda: {apps: [arthur]}
    resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
  travel: {bot: travel, keda: {apps: [travel]}}
defaults:
  enabled: true
  replicas: 1
  image: {}
  resources: {requests: {cpu: 50m, memory: 96Mi}, limits: {memory: 384Mi}}
  env: {}
  envFrom: []
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
  maxUnavailable: 1
  startupSeconds: 300
  drainSeconds: 0
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    cpuPercent: 70
  keda:
    enabled: false
    queueDepth: 20
    apps: []
apps: {}
skipApps: []
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
service:
  type: ClusterIP
  port: 80
  annotations: {}
ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-body-size: 10m
trustedProxies: []
networkPolicy:
  enabled: true
  hubFrom: []
  metricsFrom: [{namespaceSelector: {}}]
redis:
  enabled: true
  url: ""
  existingSecret: ""
  tlsSecret: ""
  image: {repository: redis, tag: 7.2-alpine, digest: "", pullPolicy: IfNotPresent}
  maxMemory: 512mb
  resources: {requests: {cpu: 100m, memory: 640Mi}, limits: {memory: 1Gi}}
  persistence: {enabled: true, size: 8Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
nats:
  enabled: true
  url: ""
  existingSecret: ""
  tlsSecret: ""
  monitoring: {endpoint: "", account: $G, https: false}
  image: {repository: nats, tag: 2.10-alpine, digest: "", pullPolicy: IfNotPresent}
  maxMemory: 4GB
  resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 512Mi}}
  persistence: {enabled: true, size: 1Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
monitoring:
  serviceMonitor: {enabled: false, labels: {}}
  rules: {enabled: false, labels: {}}
  dashboards: {enabled: false, labels: {}}
test:
  dialogues: [apps/cognia/dialogues/d1.yaml]
load:
  enabled: false
  args: [--users, "50", --spawn-rate, "10", --run-time, 2m]
  resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
