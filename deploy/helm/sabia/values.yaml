# Replaces the prefix of every object's name, which is otherwise made from the release's.
fullnameOverride: ""
commonLabels: {}  # On every object and pod.
extraObjects: []  # More objects, as maps or as text. Each is rendered as a template.
# A parent chart may set `enabled`, global.imageRegistry and global.imagePullSecrets.

# Built from the project's Dockerfile, and pushed to a registry of yours.
image:
  repository: sabia
  tag: ""  # The chart's appVersion by default.
  digest: ""  # Wins over the tag.
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Secrets that you do not supply are made once, by a Job, and outlive the release.
auth:
  guests: false  # Whether anyone may get a token.
  existingSecret: ""  # With the key jwt-secret, and jwt-previous-secret during a rotation.

grpc:
  existingSecret: ""  # With the key grpc-token.
  tlsSecret: ""  # With tls.crt, tls.key and ca.crt.
  tlsName: ""  # The name in the certificate, if it does not list the parser's and intent's Services.

logLevel: info

# The one language model that every app may use, on an OpenAI-compatible API. It turns on the app `trio`.
llm:
  url: ""
  model: ""
  existingSecret: ""  # With the key llm-key.

# Where bots send a person in distress, in place of each app's own words.
helpline: ""

# Each entry is one Deployment. It runs `sabia serve SERVICE`, and takes any key of `defaults`.
#   service: by default, the entry's name.
#   bot: the handle to run, where the service has several.
#   needsModel: leaves it out unless there is an `llm`.
services:
  hub:
    drainSeconds: 5
    resources: {requests: {cpu: 100m, memory: 160Mi}, limits: {memory: 768Mi}}
  enforcer:
    resources: {requests: {cpu: 250m, memory: 128Mi}, limits: {memory: 512Mi}}
  # It runs only with a database.
  archiver:
    resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 512Mi}}
  # Callers find parser and intent pods through DNS, so an old pod serves until cached answers expire.
  parser:
    drainSeconds: 30
    resources: {requests: {cpu: 100m, memory: 320Mi}, limits: {memory: 768Mi}}
  intent:
    drainSeconds: 30
    resources: {requests: {cpu: 100m, memory: 288Mi}, limits: {memory: 1Gi}}
  mediator: {bot: cognia, keda: {apps: [cognia]}}
  cdbguru: {service: experts, bot: cdbguru, keda: {apps: [cognia]}}
  poupancaguru: {service: experts, bot: poupancaguru, keda: {apps: [cognia]}}
  lciguru: {service: experts, bot: lciguru, keda: {apps: [cognia]}}
  tesouroguru: {service: experts, bot: tesouroguru, keda: {apps: [cognia]}}
  prefixadoguru: {service: experts, bot: prefixadoguru, keda: {apps: [cognia]}}
  assistant: {bot: assistant, keda: {apps: [assistant]}}
  # His memory holds a sentence encoder, and search indexes.
  arthur:
    bot: arthur
    keda: {apps: [arthur]}
    resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
  travel: {bot: travel, keda: {apps: [travel]}}
  trio-coder: {service: trio, bot: coder, needsModel: true, keda: {apps: [trio]}}
  trio-writer: {service: trio, bot: writer, needsModel: true, keda: {apps: [trio]}}
  trio-planner: {service: trio, bot: planner, needsModel: true, keda: {apps: [trio]}}

# What an entry of `services` has unless it says otherwise. Maps are merged, and lists are replaced.
# Jobs and the test take their environment and scheduling from here too.
defaults:
  enabled: true
  replicas: 1
  image: {}  # Any keys of the `image` above.
  resources: {requests: {cpu: 50m, memory: 96Mi}, limits: {memory: 384Mi}}
  env: {}  # NAME: value, or NAME: {secretKeyRef: {name, key}}. For any SABIA_* or OTEL_* variable.
  envFrom: []
  volumes: []
  volumeMounts: []
  serviceAccountName: ""  # Of an account that exists before the release does.
  initContainers: []
  extraContainers: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
  maxUnavailable: 1  # The disruption budget.
  startupSeconds: 300  # How long a new pod may take to become ready.
  drainSeconds: 0  # How long a pod goes on serving after it is taken out of its Service.
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    cpuPercent: 70  # Of the CPU request.
  # With autoscaling on, KEDA scales on queue depth as well as CPU. For the enforcer and bots.
  keda:
    enabled: false
    queueDepth: 20  # Waiting work for each replica.
    apps: []  # The apps whose grants a bot takes. By default, the one named like the bot.

# Your own apps, loaded in the order of their keys. Each has one of:
#   files: {app.yaml: "...", en/phrases.yaml: "..."}
#   existingConfigMap: NAME, with `paths: [app.yaml, en/phrases.yaml]` if it has subfolders
#   path: a folder in the image
# With the last two, `bots: [HANDLE]` says which bots load it, and the others are left alone when it changes.
apps: {}
# Apps not to serve. An entry of `services` is left out if its `keda.apps` names these alone.
skipApps: []

# Leaves runAsUser, runAsGroup and fsGroup to the platform, as null for each does. Where Helm sees OpenShift, it is implied.
openShift: false
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}

# The hub's Service.
service:
  type: ClusterIP
  port: 80
  annotations: {}

# The way in, by Gateway API.
httpRoute:
  enabled: false
  parentRefs: []  # Such as [{name: public, namespace: gateways}].
  hostnames: []
  annotations: {}
  requestTimeout: 0s  # No limit, for WebSockets. Empty leaves it to the Gateway.

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}  # Have your controller keep WebSockets open, and admit pictures of 10 MB.

# Addresses or networks of the proxies whose X-Forwarded-For the hub believes, such as [10.42.0.0/16].
# Without them, all new guests behind an Ingress share one rate limit.
trustedProxies: []

# Lists of NetworkPolicy peers. An empty list admits anyone.
networkPolicy:
  enabled: true
  hubFrom: []
  metricsFrom: [{namespaceSelector: {}}]  # Prometheus, and KEDA for NATS's monitoring port.

# With `enabled: false`, give `url`, or an existingSecret with the key redis-url.
redis:
  enabled: true
  url: ""
  existingSecret: ""  # For the bundled server, with the key redis-password.
  tlsSecret: ""  # Mounted at /etc/sabia/tls/redis, for the URL's ssl_* options.
  image: {repository: redis, tag: 7.2-alpine, digest: "", pullPolicy: IfNotPresent}
  maxMemory: 512mb  # When it is full, writes are refused. Keep it to half of the memory limit.
  resources: {requests: {cpu: 100m, memory: 640Mi}, limits: {memory: 1Gi}}
  persistence: {enabled: true, size: 8Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# With `enabled: false`, give `url`, or an existingSecret with the key nats-url.
nats:
  enabled: true
  url: ""
  existingSecret: ""  # For the bundled server, with the key nats-password.
  tlsSecret: ""  # Mounted at /etc/sabia/tls/nats, for the URL's ssl_* and creds options.
  prefix: ""  # Of every subject; `sabia` by default. Releases that share an account of NATS each need their own.
  monitoring: {endpoint: "", account: $G, https: false}  # Where KEDA reads an external server: HOST:PORT.
  image: {repository: nats, tag: 2.15-alpine, digest: "", pullPolicy: IfNotPresent}
  maxMemory: 4GB  # What queues may reserve, at 32 MiB for each bot of each app. They use far less.
  resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 512Mi}}
  persistence: {enabled: true, size: 1Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# The database for history: `enabled: true` for a bundled one, or `url`, or an existingSecret with the key postgres-url.
# With none, Redis keeps everything. Once you have chosen one, you cannot go back.
postgres:
  enabled: false
  url: ""
  existingSecret: ""  # For the bundled server, with the key postgres-password.
  tlsSecret: ""  # Mounted at /etc/sabia/tls/postgres, for the URL's sslrootcert.
  image: {repository: postgres, tag: 18-alpine, digest: "", pullPolicy: IfNotPresent}
  maxConnections: 200  # Each of Sabiá's pods opens up to four.
  resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
  persistence: {enabled: true, size: 20Gi, storageClass: ""}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# A CronJob that runs `sabia export` into a volume of yours, which outlives the release.
backup:
  enabled: false
  existingClaim: ""
  schedule: "0 3 * * *"
  keep: 7
  restoreFile: ""  # What a restore reads; by default, the newest.
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}

monitoring:
  serviceMonitor: {enabled: false, labels: {}}
  rules: {enabled: false, labels: {}}
  dashboards: {enabled: false, labels: {}}
  runbookUrl: docs/operations/operate.md  # Where your team reads that page. Each alert links to its heading.
  objectives:
    availabilityPercent: 99.9  # Of messages: accepted, and not left with an apology.
    latencyPercent: 99  # Of first replies: within firstReplySeconds.
    firstReplySeconds: 1  # 0.1, 0.25, 0.5, 1, 2.5, 5, 10 or 30.
    slowApps: [trio]  # Left out of the latency objective.
    backupAgeHours: 26

# What `helm test` plays. Your own apps are under /etc/sabia/apps.
test:
  dialogues: [apps/cognia/dialogues/d1.yaml]

# A Job that runs Locust against the hub, at each install or upgrade while it is enabled.
load:
  enabled: false
  image: {}  # The Dockerfile's target `load`; by default, the `image` above with -load after its tag.
  args: [--users, "50", --spawn-rate, "10", --run-time, 2m]
  resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
