# External servers with TLS, secrets of your own, autoscaling backups and a Gateway.
image:
  repository: registry.example.com/sabia

auth: {existingSecret: sabia-auth}
grpc: {existingSecret: sabia-auth, tlsSecret: sabia-grpc-tls}

# redis-url: rediss+cluster://:PASSWORD@r1:6379,r2:6379?ssl_ca_certs=/etc/sabia/tls/redis/ca.crt
redis: {enabled: false, existingSecret: sabia-servers, tlsSecret: redis-ca}
# nats-url: tls://sabia:PASSWORD@n1:4222,tls://sabia:PASSWORD@n2:4222?ssl_ca_certs=/etc/sabia/tls/nats/ca.crt
nats:
  enabled: false
  existingSecret: sabia-servers
  tlsSecret: nats-ca
  monitoring: {endpoint: "nats.messaging.svc:8222"}
# postgres-url: postgresql://sabia:PASSWORD@db/sabia?sslmode=verify-full&sslrootcert=/etc/sabia/tls/postgres/ca.crt
postgres: {existingSecret: sabia-servers, tlsSecret: postgres-ca}
backup: {enabled: true, existingClaim: sabia-backups}

defaults:
  autoscaling: {enabled: true}
  # A process uses one core at most, and autoscaling aims at a share of the request.
  resources: {requests: {cpu: 500m}}
  env:
    OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.monitoring:4318

services:
  hub:
    resources: {requests: {cpu: "1"}}
    env: {SABIA_ORIGINS: "https://www.example.com"}
  enforcer:
    resources: {requests: {cpu: "1"}}
    keda: {enabled: true}
  parser: {resources: {requests: {cpu: 500m}}}
  intent: {resources: {requests: {cpu: 500m}}}
  mediator: {keda: {enabled: true}}

httpRoute: {enabled: true, parentRefs: [{name: public, namespace: gateways}], hostnames: [chat.example.com]}
trustedProxies: [10.42.0.0/16]  # Where the Gateway's pods are.

networkPolicy:
  hubFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: gateways}}}]
  metricsFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}

monitoring:
  serviceMonitor: {enabled: true}
  rules: {enabled: true}
  dashboards: {enabled: true}
