{{- include "sabia.completeValues" . -}}
{{- $fullname := include "sabia.fullname" . }}
{{- range $name, $service := include "sabia.services" . | fromYaml }}
{{- $scaling := $service.autoscaling }}
{{- if and $scaling.enabled (gt (int $scaling.minReplicas) (int $scaling.maxReplicas)) }}
  {{- fail (printf "services.%s: autoscaling.minReplicas is above maxReplicas" $name) }}
{{- end }}
{{- $hasQueue := or $service.isBot (eq $service.service "enforcer") }}
{{- if and $scaling.enabled $service.keda.enabled $hasQueue }}
{{- $prefix := $.Values.nats.prefix | default "sabia" }}
{{- $streams := list (printf "%s~proposals" $prefix) }}
{{- if ne $service.service "enforcer" }}
  {{- $bot := $service.bot | default $service.service }}
  {{- $streams = list }}
  {{- range $service.keda.apps | default (list $bot) }}
    {{- $streams = append $streams (printf "%s~grants~%s~%s" $prefix . $bot) }}
  {{- end }}
{{- end }}
{{- $monitoring := $.Values.nats.monitoring }}
{{- $bundled := ternary (printf "%s-nats.%s.svc:8222" $fullname $.Release.Namespace) "" $.Values.nats.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $fullname }}-{{ $name }}}
  minReplicaCount: {{ $scaling.minReplicas }}
  maxReplicaCount: {{ $scaling.maxReplicas }}
  triggers:
    - type: cpu
      metricType: Utilization
      metadata: {value: {{ quote $scaling.cpuPercent }}}
    {{- range $streams }}
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: {{ $monitoring.endpoint | default $bundled | required "KEDA needs nats.monitoring.endpoint for an external NATS" | quote }}
        useHttps: {{ quote $monitoring.https }}
        account: {{ quote $monitoring.account }}
        stream: {{ quote . }}
        consumer: workers
        lagThreshold: {{ quote $service.keda.queueDepth }}
    {{- end }}
{{- else if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $fullname }}-{{ $name }}}
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $scaling.cpuPercent }}}
{{- else if and $hasQueue (dig $name "keda" "enabled" false $.Values.services) }}
  {{- fail (printf "services.%s: keda.enabled needs autoscaling.enabled" $name) }}
{{- end }}
{{- end }}
