{{- include "sabia.completeValues" . -}}
{{- if .Values.networkPolicy.enabled }}
{{- $release := dict "podSelector" (dict "matchLabels" (include "sabia.selectorLabels" . | fromYaml)) }}
{{- $hubFrom := .Values.networkPolicy.hubFrom -}}
# gRPC, Redis, NATS and PostgreSQL are for the release's own pods. What no rule admits is refused.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "sabia.metadata" (list . "internal") | nindent 2 }}
spec:
  podSelector: {{ toJson $release.podSelector }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7001}, {port: 7002}, {port: 6379}, {port: 4222}, {port: 5432}]
      from: [{{ toJson $release }}]
    - ports: [{port: 9100}, {port: 8222}]
      {{- with .Values.networkPolicy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "sabia.metadata" (list . "hub") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "sabia.selector" (list . "hub") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8000}]
      {{- if $hubFrom }}
      from: {{ append $hubFrom $release | toJson }}
      {{- end }}
{{- end }}
