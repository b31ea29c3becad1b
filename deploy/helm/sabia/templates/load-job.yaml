{{- include "sabia.completeValues" . -}}
{{- if .Values.load.enabled }}
{{- $command := list "locust" "-f" "loadtests/scale.py" "--headless" "--host" (include "sabia.hubUrl" .) }}
{{- $command = concat $command (toStrings .Values.load.args) }}
{{- $image := (include "sabia.defaults" . | fromYaml).image }}
{{- $image = mergeOverwrite (set (set $image "digest" "") "tag" (printf "%s-load" $image.tag)) .Values.load.image }}
apiVersion: batch/v1
kind: Job
metadata:
  # A Job cannot be changed, so each revision has its own.
  name: {{ include "sabia.fullname" . }}-load-{{ .Release.Revision }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "sabia.labels" . | nindent 4 }}
    app.kubernetes.io/component: load
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {{- include "sabia.podLabels" (list . "load") | nindent 8 }}
    spec: {{- include "sabia.clientPod" (list . $command (dict "resources" .Values.load.resources "image" $image)) | nindent 6 }}
{{- end }}
