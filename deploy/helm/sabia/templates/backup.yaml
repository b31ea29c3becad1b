{{- include "sabia.completeValues" . -}}
{{- if .Values.backup.enabled }}
{{- $backup := .Values.backup }}
{{- $claim := required "backup.enabled needs backup.existingClaim" $backup.existingClaim }}
{{- $defaults := include "sabia.defaults" . | fromYaml }}
{{- $own := dict
  "apps" list
  "resources" $backup.resources
  "workingDir" "/backups"
  "env" (merge (dict "BACKUP_KEEP" $backup.keep "RESTORE_FILE" $backup.restoreFile) $defaults.env)
  "volumes" (append $defaults.volumes (dict "name" "backups" "persistentVolumeClaim" (dict "claimName" $claim)))
  "volumeMounts" (append $defaults.volumeMounts (dict "name" "backups" "mountPath" "/backups")) }}
{{- range $name := list "backup" "restore" }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "sabia.metadata" (list $ $name) | nindent 2 }}
spec:
  schedule: {{ quote $backup.schedule }}
  # The restore is never scheduled. It is there for `kubectl create job --from`.
  suspend: {{ eq $name "restore" }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels: {{- include "sabia.podLabels" (list $ $name) | nindent 12 }}
        spec: {{- include "sabia.storePod" (list $ ($.Files.Get (printf "files/%s.sh" $name)) $own) | nindent 10 }}
{{- end }}
{{- end }}
