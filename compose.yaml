# The whole system in containers, at http://127.0.0.1:8000, with guests on. This file is validated, but not run, by the
# tests. It reads SABIA_JWT_SECRET, of 32 characters or more, from the environment.
name: sabia

x-environment: &environment
  SABIA_NATS_URL: nats://nats:4222
  SABIA_REDIS_URL: redis://redis:6379
  SABIA_PARSER_ADDRESS: dns:///parser:7001
  SABIA_INTENT_ADDRESS: dns:///intent:7002
  SABIA_DATABASE_URL: postgresql://sabia:${POSTGRES_PASSWORD:-sabia}@postgres/sabia
  # These are passed on only if they are set.
  SABIA_LLM_URL: null
  SABIA_LLM_MODEL: null
  SABIA_LLM_KEY: null
  SABIA_HELPLINE: null

x-service: &service
  build: .
  environment: *environment
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    nats: {condition: service_started}
    redis: {condition: service_started}
    migrate: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9100/readyz')"]
    interval: 10s
    start_period: 60s

services:
  hub:
    <<: *service
    command: [serve, hub]
    ports: ["127.0.0.1:8000:8000"]
    environment:
      <<: *environment
      SABIA_GUESTS: "true"
      SABIA_JWT_SECRET: ${SABIA_JWT_SECRET:?set it to 32 or more random characters}
  enforcer:
    <<: *service
    command: [serve, enforcer]
    # The variables that apps' webhooks name in `secret_env`.
    env_file: [{path: webhooks.env, required: false}]
  parser: {<<: *service, command: [serve, parser]}
  intent: {<<: *service, command: [serve, intent]}
  archiver: {<<: *service, command: [serve, archiver]}
  mediator: {<<: *service, command: [serve, mediator]}
  experts: {<<: *service, command: [serve, experts]}
  assistant: {<<: *service, command: [serve, assistant]}
  arthur: {<<: *service, command: [serve, arthur]}
  travel: {<<: *service, command: [serve, travel]}
  # One replica if SABIA_LLM_URL is set, and else none.
  trio: {<<: *service, command: [serve, trio], scale: "0${SABIA_LLM_URL:+1}"}
  migrate:
    <<: *service
    command: [migrate, --wait, "120"]
    restart: "no"
    depends_on: [postgres]
    healthcheck: {disable: true}

  nats:
    image: nats:2.15-alpine
    command: [--jetstream, --store_dir, /data]
    volumes: ["nats:/data"]
    restart: unless-stopped
  redis:
    image: redis:7.2-alpine
    user: redis
    entrypoint: [sh, /start-redis.sh]
    command: [redis-server, --save, "", --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data", "./deploy/helm/sabia/files/start-redis.sh:/start-redis.sh:ro"]
    restart: unless-stopped
  postgres:
    image: postgres:18-alpine
    environment: {POSTGRES_USER: sabia, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:-sabia}"}
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped

volumes:
  postgres:
  nats:
  redis:
