{{- include "sabia.completeValues" . -}}
{{- range $name, $service := include "sabia.services" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  maxUnavailable: {{ $service.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "sabia.selector" (list $ $name) | nindent 6 }}
{{- end }}
