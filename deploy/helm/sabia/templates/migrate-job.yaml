{{- include "sabia.completeValues" . -}}
{{- /*
Tables are migrated before new pods start. A bundled database does not exist yet at an install, or at the upgrade that
turns it on, so it is also migrated afterwards. Until then, services use Redis alone.
*/}}
{{- if include "sabia.hasDatabase" . }}
{{- $migrate := "exec sabia migrate --wait 300" }}
{{- $jobs := dict "migrate" (list "pre-install,pre-upgrade" $migrate) }}
{{- if .Values.postgres.enabled }}
  {{- $exists := printf "python -c 'import socket; socket.getaddrinfo(\"%s-postgres\", 5432)' 2>/dev/null" (include "sabia.fullname" .) }}
  {{- $_ := set $jobs "migrate" (list "pre-upgrade" (printf "if %s; then %s; fi" $exists $migrate)) }}
  {{- $_ := set $jobs "migrate-new" (list "post-install,post-upgrade" $migrate) }}
{{- end }}
{{- range $name, $job := $jobs }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
  annotations:
    helm.sh/hook: {{ first $job }}
    helm.sh/hook-weight: "2"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 1
  template:
    metadata:
      labels: {{- include "sabia.podLabels" (list $ "migrate") | nindent 8 }}
    spec: {{- include "sabia.storePod" (list $ (last $job) (dict "apps" list)) | nindent 6 }}
{{- end }}
{{- end }}
