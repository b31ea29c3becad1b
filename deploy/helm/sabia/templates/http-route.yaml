{{- include "sabia.completeValues" . -}}
{{- with .Values.httpRoute }}
{{- if .enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "sabia.metadata" (list $ "hub") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  parentRefs: {{ .parentRefs | default nil | required "httpRoute.enabled needs httpRoute.parentRefs" | toJson }}
  hostnames: {{ toJson .hostnames }}
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{name: {{ include "sabia.fullname" $ }}, port: {{ $.Values.service.port }}}]
      {{- with .requestTimeout }}
      timeouts: {request: {{ quote . }}}
      {{- end }}
{{- end }}
{{- end }}
