{{- include "sabia.completeValues" . -}}
{{- range $name, $app := .Values.apps }}
{{- with $app.files }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sabia.metadata" (list $ (printf "app-%s" $name)) | nindent 2 }}
data:
  {{- range $path, $text := . }}
  {{ include "sabia.fileKey" $path | quote }}: {{ toJson $text }}
  {{- end }}
{{- end }}
{{- end }}
