{{- include "sabia.completeValues" . -}}
{{- /* A Job makes the Secret, because random values in a template would change at every rendering. */}}
{{- $needed := not (and .Values.auth.existingSecret .Values.grpc.existingSecret) }}
{{- range list .Values.redis .Values.nats }}
  {{- $needed = or $needed (and .enabled (not .existingSecret)) }}
{{- end }}
{{- $secrets := dict }}
{{- if $needed }}
  {{- $_ := set $secrets (include "sabia.fullname" .) (list "jwt-secret" "grpc-token" "redis-password" "nats-password") }}
{{- end }}
{{- if and .Values.postgres.enabled (not .Values.postgres.existingSecret) }}
  {{- $_ := set $secrets (printf "%s-postgres" (include "sabia.fullname" .)) (list "postgres-password") }}
{{- end }}
{{- if $secrets }}
{{- $name := printf "%s-secret" (include "sabia.fullname" .) }}
{{- $defaults := include "sabia.defaults" . | fromYaml }}
{{- $hook := dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "sabia.metadata" (list . "secret") | nindent 2 }}
  annotations: {{- toYaml $hook | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "sabia.metadata" (list . "secret") | nindent 2 }}
  annotations: {{- toYaml $hook | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "sabia.metadata" (list . "secret") | nindent 2 }}
  annotations: {{- toYaml $hook | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "sabia.metadata" (list . "secret") | nindent 2 }}
  annotations:
    {{- toYaml $hook | nindent 4 }}
    helm.sh/hook-weight: "1"
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{- include "sabia.podLabels" (list . "secret") | nindent 8 }}
    spec:
      {{- include "sabia.pod" (list . (set $defaults "serviceAccountName" $name)) | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: secret
          command:
            - python
            - -c
            - | {{- .Files.Get "files/create_secret.py" | trim | nindent 14 }}
            - {{ toJson $secrets | quote }}
          {{- include "sabia.container" (list $ $defaults) | nindent 10 }}
{{- end }}
