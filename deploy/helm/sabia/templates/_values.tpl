{{/*
Adds what the values of the first release lack, which are known by having no `defaults.extraContainers`.
Every template starts with this, since Helm promises no order among them.
*/}}
{{- define "sabia.completeValues" -}}
{{- if not (hasKey .Values.defaults "extraContainers") }}
  {{- range $key, $value := mergeOverwrite (.Files.Get "files/later-values.yaml" | fromYaml) (deepCopy .Values) }}
    {{- $_ := set $.Values $key $value }}
  {{- end }}
{{- end }}
{{- end }}
