{{- include "sabia.completeValues" . -}}
{{- /* The way in. It has no metrics port, so that a load balancer does not publish one. */ -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "sabia.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sabia.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "sabia.selector" (list . "hub") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
{{- /* Headless, so that gRPC clients and Prometheus see each pod. */}}
{{- range $name, $service := include "sabia.services" . | fromYaml }}
---
apiVersion: v1
kind: Service
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "sabia.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: metrics, port: 9100, targetPort: metrics}
    {{- if eq $service.protocol "grpc" }}
    - {name: grpc, port: {{ $service.port }}, targetPort: grpc, appProtocol: grpc}
    {{- end }}
{{- end }}
