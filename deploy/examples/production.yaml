# External servers with TLS, secrets of your own, autoscaling and an Ingress.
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

ingress: {enabled: true, className: nginx, host: chat.example.com, tlsSecret: chat-tls}
trustedProxies: [10.42.0.0/16]  # Where the ingress controller's pods are.

networkPolicy:
  hubFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress-nginx}}}]
  metricsFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}

monitoring:
  serviceMonitor: {enabled: true}
  rules: {enabled: true}
  dashboards: {enabled: true}
