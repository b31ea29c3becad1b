{{/* The prefix of every object's name. It leaves room for a service's name within 63 characters. */}}
{{- define "sabia.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-sabia" .Release.Name) (contains "sabia" .Release.Name) }}
{{- $name = .Values.fullnameOverride | default $name | replace "." "-" }}
{{- if gt (len $name) 38 }}
{{- $name = printf "%s-%s" (trunc 31 $name) (sha256sum $name | trunc 6) }}
{{- end }}
{{- $name }}
{{- end }}

{{/* Selects everything in the release. Add app.kubernetes.io/component to select one part. */}}
{{- define "sabia.selectorLabels" -}}
app.kubernetes.io/name: sabia
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sabia.labels" -}}
{{ include "sabia.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- with .Values.commonLabels }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "sabia.selector" -}}
{{ include "sabia.selectorLabels" (first .) }}
app.kubernetes.io/component: {{ last . | quote }}
{{- end }}

{{/* The labels of a server's or a Job's pods. Takes (list $ COMPONENT). */}}
{{- define "sabia.podLabels" -}}
{{- merge (include "sabia.selector" . | fromYaml) (first .).Values.commonLabels | toYaml }}
{{- end }}

{{/* The name, namespace and labels of a component's object. Takes (list $ COMPONENT). */}}
{{- define "sabia.metadata" -}}
name: {{ include "sabia.fullname" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "sabia.labels" (first .) | nindent 2 }}
  app.kubernetes.io/component: {{ last . | quote }}
{{- end }}

{{/* Takes (list $ IMAGE). A global registry replaces the one that the repository names, if it names one. */}}
{{- define "sabia.image" -}}
{{- $image := last . }}
{{- $repository := $image.repository }}
{{- with ((first .).Values.global).imageRegistry }}
  {{- $repository = printf "%s/%s" (trimSuffix "/" .) (regexReplaceAll "^(localhost|[^/]*[.:][^/]*)/" (trimPrefix (printf "%s/" .) $repository) "") }}
{{- end }}
{{- if $image.digest }}{{ $repository }}@{{ $image.digest }}{{ else }}{{ $repository }}:{{ $image.tag }}{{ end }}
{{- end }}

{{- define "sabia.hubUrl" -}}
http://{{ include "sabia.fullname" . }}:{{ .Values.service.port }}
{{- end }}
