{{/* What every pod's spec has. Takes (list $ SCHEDULING), where SCHEDULING has nodeSelector and the like. */}}
{{- define "sabia.pod" -}}
{{- $values := (first .).Values -}}
# Service links would set SABIA_PORT and others to the wrong things.
enableServiceLinks: false
{{- $security := dict }}
{{- $assigned := or $values.openShift ((first .).Capabilities.APIVersions.Has "security.openshift.io/v1") }}
{{- range $field, $value := $values.podSecurityContext }}
  {{- $isDefaultId := and (has $field (list "runAsUser" "runAsGroup" "fsGroup")) (eq (toString $value) "10001") }}
  {{- if not (or (kindIs "invalid" $value) (and $assigned $isDefaultId)) }}
    {{- $_ := set $security $field $value }}
  {{- end }}
{{- end }}
securityContext: {{- toYaml $security | nindent 2 }}
{{- $pullSecrets := $values.imagePullSecrets }}
{{- range ($values.global).imagePullSecrets }}
  {{- $pullSecrets = append $pullSecrets (ternary (dict "name" .) . (kindIs "string" .)) }}
{{- end }}
{{- with $pullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- range $field, $value := pick (last .) "nodeSelector" "tolerations" "affinity" "priorityClassName" "serviceAccountName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{/* What every container has. Takes (list $ OBJECT), where OBJECT has `image` and `resources`. */}}
{{- define "sabia.container" -}}
image: {{ include "sabia.image" (list (first .) (last .).image) | quote }}
imagePullPolicy: {{ (last .).image.pullPolicy }}
resources: {{- toYaml (last .).resources | nindent 2 }}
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
{{- range $name := $service.apps }}
{{- $app := get $root.Values.apps $name }}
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
{{- range $peer := list "redis" "nats" "postgres" "grpc" }}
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
{{- range $name := (last .).apps }}
{{- if not (get $root.Values.apps $name).path }}
- {name: app-{{ $name }}, mountPath: /etc/sabia/apps/{{ $name }}, readOnly: true}
{{- end }}
{{- end }}
{{- range $peer := list "redis" "nats" "postgres" "grpc" }}
{{- if (get $root.Values $peer).tlsSecret }}
- {name: tls-{{ $peer }}, mountPath: /etc/sabia/tls/{{ $peer }}, readOnly: true}
{{- end }}
{{- end }}
{{- with (last .).volumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* The spec of a pod that calls the hub with tokens of its own. Takes (list $ COMMAND OWN), where OWN replaces keys of `defaults`. */}}
{{- define "sabia.clientPod" -}}
{{- $root := first . }}
{{- $client := merge (dict "protocol" "none" "apps" (keys $root.Values.apps | sortAlpha)) (include "sabia.defaults" $root | fromYaml) }}
{{- range $key, $value := last . }}{{ $_ := set $client $key $value }}{{ end }}
{{- /* The hub's own variables may name the issuer and audience that tokens need. */}}
{{- $hub := (include "sabia.services" $root | fromYaml).hub | default $client }}
{{- $env := mergeOverwrite $client.env (pick $hub.env "SABIA_JWT_ISSUER" "SABIA_JWT_AUDIENCE") }}
{{- include "sabia.pod" (list $root $client) }}
automountServiceAccountToken: false
restartPolicy: Never
containers:
  - name: client
    command: {{ index . 1 | toJson }}
    {{- include "sabia.container" (list $root $client) | nindent 4 }}
    env: {{- include "sabia.env" (list (include "sabia.tokenVariables" $root) $env) | trim | nindent 6 }}
    envFrom: {{ toJson $hub.envFrom }}
    volumeMounts: {{- include "sabia.volumeMounts" (list $root $client) | nindent 6 }}
volumes: {{- include "sabia.volumes" (list $root $client) | nindent 2 }}
{{- end }}

{{/* The spec of a pod that runs a script on the stores. Takes (list $ SCRIPT OWN), as sabia.clientPod does. */}}
{{- define "sabia.storePod" -}}
{{- $root := first . }}
{{- $job := merge (dict "protocol" "none") (include "sabia.defaults" $root | fromYaml) }}
{{- range $key, $value := last . }}{{ $_ := set $job $key $value }}{{ end }}
{{- include "sabia.pod" (list $root $job) }}
automountServiceAccountToken: false
restartPolicy: Never
containers:
  - name: job
    command: {{ list "sh" "-c" (index . 1) | toJson }}
    workingDir: {{ $job.workingDir | default "/tmp" }}
    {{- include "sabia.container" (list $root $job) | nindent 4 }}
    env: {{- include "sabia.env" (list (include "sabia.storeVariables" (list $root $job)) $job.env) | trim | nindent 6 }}
    envFrom: {{ toJson $job.envFrom }}
    volumeMounts: {{- include "sabia.volumeMounts" (list $root $job) | nindent 6 }}
volumes: {{- include "sabia.volumes" (list $root $job) | nindent 2 }}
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
