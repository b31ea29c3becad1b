{{- include "sabia.completeValues" . -}}
{{- $command := concat (list "sabia" "test" "--url" (include "sabia.hubUrl" .)) .Values.test.dialogues -}}
apiVersion: v1
kind: Pod
metadata:
  {{- include "sabia.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec: {{- include "sabia.clientPod" (list . $command dict) | nindent 2 }}
