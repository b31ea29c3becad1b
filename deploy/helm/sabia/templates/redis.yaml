{{- include "sabia.completeValues" . -}}
{{- if .Values.redis.enabled }}
{{- $redis := .Values.redis }}
{{- $name := printf "%s-redis" (include "sabia.fullname" .) }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sabia.metadata" (list . "redis") | nindent 2 }}
data:
  redis.conf: |
    dir /data
    save ""
    appendonly yes
    appendfsync always
    maxmemory-policy noeviction
  start-redis.sh: |
    {{- .Files.Get "files/start-redis.sh" | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "sabia.metadata" (list . "redis") | nindent 2 }}
spec:
  selector: {{- include "sabia.selector" (list . "redis") | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "sabia.metadata" (list . "redis") | nindent 2 }}
spec:
  serviceName: {{ $name }}
  replicas: 1
  selector:
    matchLabels: {{- include "sabia.selector" (list . "redis") | nindent 6 }}
  template:
    metadata:
      # No version here, so that an upgrade of Sabiá does not restart Redis.
      labels: {{- include "sabia.podLabels" (list . "redis") | nindent 8 }}
    spec:
      {{- include "sabia.pod" (list . $redis) | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: redis
          workingDir: /data
          command: [sh, /config/start-redis.sh, redis-server, /config/redis.conf, --requirepass, $(REDISCLI_AUTH), --maxmemory, {{ quote $redis.maxMemory }}]
          {{- include "sabia.container" (list $ $redis) | nindent 10 }}
          env:
            - name: REDISCLI_AUTH
              valueFrom: {{- include "sabia.secretRef" (list . $redis.existingSecret "redis-password") | nindent 16 }}
          ports:
            - {name: redis, containerPort: 6379}
          # While it loads its log, Redis listens but refuses PING: it is alive, and not ready.
          startupProbe:
            tcpSocket: {port: redis}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            exec: {command: [redis-cli, -e, ping]}
            periodSeconds: 3
            timeoutSeconds: 5
            failureThreshold: 5
          livenessProbe:
            tcpSocket: {port: redis}
            timeoutSeconds: 5
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: {{ $name }}}}
  {{- include "sabia.storage" $redis.persistence }}
{{- end }}
