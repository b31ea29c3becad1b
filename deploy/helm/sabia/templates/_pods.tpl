{{/* What every pod's spec has. Takes (list $ SCHEDULING), where SCHEDULING has nodeSelector and the like. */}}
{{- define "sabia.pod" -}}
{{- $values := (first .).Values -}}
# Service links would set SABIA_PORT and others to the wrong things.
enableServiceLinks: false
securityContext: {{- toYaml $values.podSecurityContext | nindent 2 }}
{{- with $values.imagePullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- range $field, $value := pick (last .) "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{/* What every container has. Takes an object with `image` and `resources`. */}}
{{- define "sabia.container" -}}
image: {{ include "sabia.image" .image | quote }}
imagePullPolicy: {{ .image.pullPolicy }}
resources: {{- toYaml .resources | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* A ConfigMap's keys cannot hold a slash. */}}
{{- define "sabia.fileKey" -}}
{{ replace "/" "__" . }}
{{- end }}

{{/* Takes (list $ SERVICE), as does sabia.volumeMounts. */}}
{{- define "sabia.volumes" -}}
{{- $root := first . }}
{{- $service := last . -}}
- {name: tmp, emptyDir: {sizeLimit: 256Mi}}
{{- range $name, $app := $root.Values.apps }}
{{- if not $app.path }}
- name: app-{{ $name }}
  configMap:
    name: {{ $app.existingConfigMap | default (printf "%s-app-%s" (include "sabia.fullname" $root) $name) | quote }}
    {{- with $app.paths | default (keys ($app.files | default dict) | sortAlpha) }}
    items:
      {{- range . }}
      - {key: {{ include "sabia.fileKey" . | quote }}, path: {{ quote . }}}
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}
{{- range $peer := list "redis" "nats" "grpc" }}
{{- with (get $root.Values $peer).tlsSecret }}
- name: tls-{{ $peer }}
  secret:
    secretName: {{ quote . }}
    {{- if and (eq $peer "grpc") (ne $service.protocol "grpc") }}
    items: [{key: ca.crt, path: ca.crt}]
    {{- end }}
{{- end }}
{{- end }}
{{- with $service.volumes }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "sabia.volumeMounts" -}}
{{- $root := first . -}}
- {name: tmp, mountPath: /tmp}
{{- range $name, $app := $root.Values.apps }}
{{- if not $app.path }}
- {name: app-{{ $name }}, mountPath: /etc/sabia/apps/{{ $name }}, readOnly: true}
{{- end }}
{{- end }}
{{- range $peer := list "redis" "nats" "grpc" }}
{{- if (get $root.Values $peer).tlsSecret }}
- {name: tls-{{ $peer }}, mountPath: /etc/sabia/tls/{{ $peer }}, readOnly: true}
{{- end }}
{{- end }}
{{- with (last .).volumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* The spec of a pod that calls the hub with tokens of its own. Takes (list $ COMMAND RESOURCES). */}}
{{- define "sabia.clientPod" -}}
{{- $root := first . }}
{{- $client := merge (dict "protocol" "none") (include "sabia.defaults" $root | fromYaml) }}
{{- $_ := set $client "resources" (last .) }}
{{- /* The hub's own variables may name the issuer and audience that tokens need. */}}
{{- $hub := (include "sabia.services" $root | fromYaml).hub | default $client }}
{{- $env := mergeOverwrite $client.env (pick $hub.env "SABIA_JWT_ISSUER" "SABIA_JWT_AUDIENCE") }}
{{- include "sabia.pod" (list $root $client) }}
automountServiceAccountToken: false
restartPolicy: Never
containers:
  - name: client
    command: {{ index . 1 | toJson }}
    {{- include "sabia.container" $client | nindent 4 }}
    env: {{- include "sabia.env" (list (include "sabia.tokenVariables" $root) $env) | trim | nindent 6 }}
    envFrom: {{ toJson $hub.envFrom }}
    volumeMounts: {{- include "sabia.volumeMounts" (list $root $client) | nindent 6 }}
volumes: {{- include "sabia.volumes" (list $root $client) | nindent 2 }}
{{- end }}

{{/* A bundled server's storage: the end of its pod's spec and of its StatefulSet's. Takes `persistence`. */}}
{{- define "sabia.storage" -}}
{{- if .enabled }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ quote .size }}}}
        {{- with .storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
{{- else }}
        - {name: data, emptyDir: {}}
{{- end }}
{{- end }}
