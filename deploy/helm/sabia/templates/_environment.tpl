{{/* A reference to KEY, in the operator's Secret or else the generated one. Takes (list $ EXISTING KEY). */}}
{{- define "sabia.secretRef" -}}
secretKeyRef:
  name: {{ index . 1 | default (include "sabia.fullname" (first .)) | quote }}
  key: {{ last . }}
{{- end }}

{{/* The variables that sign and verify tokens. Only the hub, the test and the load Job get them. */}}
{{- define "sabia.tokenVariables" -}}
SABIA_JWT_SECRET:
  {{- include "sabia.secretRef" (list . .Values.auth.existingSecret "jwt-secret") | nindent 2 }}
SABIA_JWT_PREVIOUS_SECRET:
  {{- include "sabia.secretRef" (list . .Values.auth.existingSecret "jwt-previous-secret") | nindent 2 }}
    optional: true
{{- end }}

{{/* The variables that reach "redis" or "nats". Takes (list $ SERVER USER PORT). */}}
{{- define "sabia.serverVariables" -}}
{{- $root := first . }}
{{- $name := index . 1 }}
{{- $server := get $root.Values $name }}
{{- $password := printf "%s_PASSWORD" (upper $name) }}
{{- if and $server.url (or $server.enabled $server.existingSecret) }}
  {{- fail (printf "%[1]s.url would be ignored: it needs %[1]s.enabled=false, and no %[1]s.existingSecret" $name) }}
{{- else if $server.enabled }}
{{ $password }}:
  {{- include "sabia.secretRef" (list $root $server.existingSecret (printf "%s-password" $name)) | nindent 2 }}
SABIA_{{ upper $name }}_URL: {{ $name }}://{{ index . 2 }}:$({{ $password }})@{{ include "sabia.fullname" $root }}-{{ $name }}:{{ last . }}
{{- else if $server.existingSecret }}
SABIA_{{ upper $name }}_URL:
  {{- include "sabia.secretRef" (list $root $server.existingSecret (printf "%s-url" $name)) | nindent 2 }}
{{- else }}
SABIA_{{ upper $name }}_URL: {{ required (printf "%[1]s.enabled is false, so set %[1]s.url or %[1]s.existingSecret" $name) $server.url | quote }}
{{- end }}
{{- end }}

{{/* It has a Secret of its own, since the release's Secret may be older than the database. */}}
{{- define "sabia.postgresPassword" -}}
{{- $secret := .Values.postgres.existingSecret | default (printf "%s-postgres" (include "sabia.fullname" .)) }}
{{- include "sabia.secretRef" (list . $secret "postgres-password") }}
{{- end }}

{{/* The variables that find the apps, Redis and the database. Takes (list $ SERVICE). */}}
{{- define "sabia.storeVariables" -}}
{{- $root := first . }}
{{- $postgres := $root.Values.postgres }}
{{- $folders := list }}
{{- range (last .).apps }}
  {{- $folders = append $folders ((get $root.Values.apps .).path | default (printf "/etc/sabia/apps/%s" .)) }}
{{- end }}
SABIA_APPS: {{ join ":" $folders | quote }}
{{- include "sabia.serverVariables" (list $root "redis" "" 6379) }}
{{- if and $postgres.url (or $postgres.enabled $postgres.existingSecret) }}
  {{- fail "postgres.url would be ignored: it needs postgres.enabled=false, and no postgres.existingSecret" }}
{{- else if $postgres.enabled }}
POSTGRES_PASSWORD: {{- include "sabia.postgresPassword" $root | nindent 2 }}
SABIA_DATABASE_URL: postgresql://sabia:$(POSTGRES_PASSWORD)@{{ include "sabia.fullname" $root }}-postgres:5432/sabia
{{- else if $postgres.existingSecret }}
SABIA_DATABASE_URL: {{- include "sabia.secretRef" (list $root $postgres.existingSecret "postgres-url") | nindent 2 }}
{{- else if $postgres.url }}
SABIA_DATABASE_URL: {{ quote $postgres.url }}
{{- end }}
{{- end }}

{{/* The variables that the chart gives a service. Takes (list $ SERVICE). */}}
{{- define "sabia.serviceVariables" -}}
{{- $root := first . }}
{{- $service := last . }}
{{- $values := $root.Values }}
{{- include "sabia.storeVariables" . }}
SABIA_HOST: 0.0.0.0
SABIA_METRICS_PORT: 9100
SABIA_LOG_LEVEL: {{ $values.logLevel }}
SABIA_SKIP_APPS: {{ join "," $values.skipApps | quote }}
SABIA_PARSER_ADDRESS: dns:///{{ include "sabia.fullname" $root }}-parser:7001
SABIA_INTENT_ADDRESS: dns:///{{ include "sabia.fullname" $root }}-intent:7002
SABIA_GRPC_TOKEN:
  {{- include "sabia.secretRef" (list $root $values.grpc.existingSecret "grpc-token") | nindent 2 }}
{{- include "sabia.serverVariables" (list $root "nats" "sabia" 4222) }}
{{- with $values.nats.prefix }}
SABIA_NATS_PREFIX: {{ quote . }}
{{- end }}
{{- with $values.llm.url }}
SABIA_LLM_URL: {{ quote . }}
SABIA_LLM_MODEL: {{ required "llm.url needs llm.model" $values.llm.model | quote }}
  {{- if and $values.llm.existingSecret (or $service.isBot (eq $service.service "intent")) }}
SABIA_LLM_KEY: {{- include "sabia.secretRef" (list $root $values.llm.existingSecret "llm-key") | nindent 2 }}
  {{- end }}
{{- end }}
{{- with $values.helpline }}
SABIA_HELPLINE: {{ toJson . }}
{{- end }}
{{- if $values.grpc.tlsSecret }}
SABIA_GRPC_TLS_CA: /etc/sabia/tls/grpc/ca.crt
SABIA_GRPC_TLS_NAME: {{ $values.grpc.tlsName | quote }}
  {{- if eq $service.protocol "grpc" }}
SABIA_GRPC_TLS_CERT: /etc/sabia/tls/grpc/tls.crt
SABIA_GRPC_TLS_KEY: /etc/sabia/tls/grpc/tls.key
  {{- end }}
{{- end }}
{{- with $service.port }}
SABIA_PORT: {{ . }}
{{- end }}
{{- with $service.bot }}
SABIA_BOT: {{ quote . }}
{{- end }}
{{- if eq $service.service "hub" }}
SABIA_GUESTS: {{ $values.auth.guests }}
  {{- with $values.trustedProxies }}
FORWARDED_ALLOW_IPS: {{ join "," . | quote }}
  {{- end }}
{{ include "sabia.tokenVariables" $root }}
{{- end }}
{{- end }}

{{/*
A container's `env`. Takes (list VARIABLES_AS_YAML OVERRIDES).
References come first, because $(NAME) only expands a variable that is defined before it.
*/}}
{{- define "sabia.env" -}}
{{- $variables := first . | fromYaml }}
{{- range $name, $value := last . }}
  {{- $_ := set $variables $name $value }}
{{- end }}
{{- range $name, $value := $variables }}
{{- if kindIs "map" $value }}
- {name: {{ quote $name }}, valueFrom: {{ toJson $value }}}
{{- end }}
{{- end }}
{{- range $name, $value := $variables }}
{{- if not (kindIs "map" $value) }}
- {name: {{ quote $name }}, value: {{ ternary $value (toJson $value) (kindIs "string" $value) | toJson }}}
{{- end }}
{{- end }}
{{- end }}
