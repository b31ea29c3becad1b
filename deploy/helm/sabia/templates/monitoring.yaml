{{- include "sabia.completeValues" . -}}
{{- $monitoring := .Values.monitoring }}
{{- $fullname := include "sabia.fullname" . }}
{{- $labels := include "sabia.labels" . | fromYaml }}
{{- if $monitoring.serviceMonitor.enabled }}
---
# Selects every service's headless Service. Those with no port named metrics give no target.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $fullname }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) $monitoring.serviceMonitor.labels $labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "sabia.selectorLabels" . | nindent 6 }}
  endpoints:
    - {port: metrics, path: /metrics, interval: 15s}
{{- end }}
{{- if $monitoring.rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $fullname }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) $monitoring.rules.labels $labels | toYaml | nindent 4 }}
spec: {{- include "sabia.rules" . | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboards.enabled }}
---
# Grafana's sidecar loads ConfigMaps that have the label grafana_dashboard.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $fullname }}-dashboards
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) $monitoring.dashboards.labels (dict "grafana_dashboard" "1") $labels | toYaml | nindent 4 }}
data:
  {{- range $path, $_ := .Files.Glob "dashboards/*.json" }}
  {{ base $path }}: {{ include "sabia.withObjectives" (list $ ($.Files.Get $path)) | toJson }}
  {{- end }}
{{- end }}
