{{- include "sabia.completeValues" . -}}
{{- range $name, $service := include "sabia.services" . | fromYaml }}
{{- $selector := include "sabia.selector" (list $ $name) }}
{{- $apps := dict }}
{{- range $service.apps }}{{ $_ := set $apps . (get $.Values.apps .) }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if not $service.autoscaling.enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (fromYaml $selector) (include "sabia.labels" $ | fromYaml) $service.podLabels | toYaml | nindent 8 }}
      annotations: {{- merge (dict "checksum/apps" (toJson $apps | sha256sum)) $service.podAnnotations | toYaml | nindent 8 }}
    spec:
      {{- include "sabia.pod" (list $ $service) | nindent 6 }}
      automountServiceAccountToken: false
      # After SIGTERM, a service takes up to 20 s to finish what it has.
      terminationGracePeriodSeconds: {{ add $service.drainSeconds 30 }}
      {{- with $service.spreadOver }}
      topologySpreadConstraints:
        {{- range . }}
        - topologyKey: {{ quote . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
        {{- end }}
      {{- end }}
      {{- with $service.initContainers }}
      initContainers: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: {{ quote $name }}
          command: [sabia, serve, {{ quote $service.service }}]
          {{- include "sabia.container" (list $ $service) | nindent 10 }}
          env: {{- include "sabia.env" (list (include "sabia.serviceVariables" (list $ $service)) $service.env) | trim | nindent 12 }}
          {{- with $service.envFrom }}
          envFrom: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - {name: metrics, containerPort: 9100}
            {{- if $service.port }}
            - {name: {{ $service.protocol }}, containerPort: {{ $service.port }}}
            {{- end }}
          # Has it loaded its models and reached its servers?
          startupProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: {{ div $service.startupSeconds 2 }}
          # Can it work now?
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 3
          # Is its event loop turning? An outage of NATS or Redis restarts nothing.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          {{- with $service.drainSeconds }}
          lifecycle:
            preStop: {sleep: {seconds: {{ . }}}}
          {{- end }}
          volumeMounts: {{- include "sabia.volumeMounts" (list $ $service) | nindent 12 }}
        {{- with $service.extraContainers }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      volumes: {{- include "sabia.volumes" (list $ $service) | nindent 8 }}
{{- end }}
