{{/* `defaults` with the image filled in, as YAML. */}}
{{- define "sabia.defaults" -}}
{{- $image := mergeOverwrite (deepCopy .Values.image) (dict "tag" (.Values.image.tag | default .Chart.AppVersion)) }}
{{- toYaml (mergeOverwrite (dict "image" $image) (deepCopy .Values.defaults)) }}
{{- end }}

{{/* The enabled entries of `services`, each complete, as YAML. */}}
{{- define "sabia.services" -}}
{{- $listeners := dict
  "hub" (dict "protocol" "http" "port" 8000)
  "parser" (dict "protocol" "grpc" "port" 7001)
  "intent" (dict "protocol" "grpc" "port" 7002) }}
{{- $complete := dict }}
{{- range $name, $entry := .Values.services }}
  {{- $service := include "sabia.defaults" $ | fromYaml }}
  {{- /* The shared image's digest must not win over an entry's own image. */}}
  {{- if or (dig "image" "repository" "" $entry) (dig "image" "tag" "" $entry) }}
    {{- $_ := set $service.image "digest" "" }}
  {{- end }}
  {{- $listener := get $listeners $name | default (dict "protocol" "none") }}
  {{- $service = mergeOverwrite $service (dict "service" $name) $listener (deepCopy $entry) }}
  {{- if $service.enabled }}
    {{- $_ := set $complete $name $service }}
  {{- end }}
{{- end }}
{{- toYaml $complete }}
{{- end }}
