{{- include "sabia.completeValues" . -}}
{{- if .Values.nats.enabled }}
{{- $nats := .Values.nats }}
{{- $name := printf "%s-nats" (include "sabia.fullname" .) }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sabia.metadata" (list . "nats") | nindent 2 }}
data:
  nats.conf: |
    port: 4222
    http_port: 8222
    authorization { user: sabia, password: $QUOTED_PASSWORD, timeout: 10 }
    jetstream { store_dir: "/data", max_memory_store: $MAX_MEMORY }
---
apiVersion: v1
kind: Service
metadata: {{- include "sabia.metadata" (list . "nats") | nindent 2 }}
spec:
  selector: {{- include "sabia.selector" (list . "nats") | nindent 4 }}
  ports:
    - {name: nats, port: 4222, targetPort: nats}
    - {name: monitoring, port: 8222, targetPort: monitoring}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "sabia.metadata" (list . "nats") | nindent 2 }}
spec:
  serviceName: {{ $name }}
  replicas: 1
  selector:
    matchLabels: {{- include "sabia.selector" (list . "nats") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "sabia.podLabels" (list . "nats") | nindent 8 }}
    spec:
      {{- include "sabia.pod" (list . $nats) | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: nats
          command: [nats-server, --config, /config/nats.conf]
          {{- include "sabia.container" (list $ $nats) | nindent 10 }}
          env:
            - name: PASSWORD
              valueFrom: {{- include "sabia.secretRef" (list . $nats.existingSecret "nats-password") | nindent 16 }}
            # NATS parses a variable as configuration, where a leading digit would start a number.
            - {name: QUOTED_PASSWORD, value: '"$(PASSWORD)"'}
            - {name: MAX_MEMORY, value: {{ quote $nats.maxMemory }}}
          ports:
            - {name: nats, containerPort: 4222}
            - {name: monitoring, containerPort: 8222}
          startupProbe:
            httpGet: {path: /healthz, port: monitoring}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitoring}
            periodSeconds: 3
            timeoutSeconds: 5
            failureThreshold: 5
          livenessProbe:
            httpGet: {path: /varz, port: monitoring}
            timeoutSeconds: 5
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: {{ $name }}}}
  {{- include "sabia.storage" $nats.persistence }}
{{- end }}
