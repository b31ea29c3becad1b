{{/* Puts the objectives' values in place of the defaults, in rules or a dashboard. Takes (list $ TEXT). */}}
{{- define "sabia.withObjectives" -}}
{{- $objectives := (first .).Values.monitoring.objectives }}
{{- $availability := divf $objectives.availabilityPercent 100 | toString }}
{{- $latency := divf $objectives.latencyPercent 100 | toString }}
{{- $bucket := $objectives.firstReplySeconds | float64 | toString }}
{{- $bucket = ternary $bucket (printf "%s.0" $bucket) (contains "." $bucket) }}
{{- $text := last . | replace "0.999" "@AVAILABILITY@" }}
{{- $text = regexReplaceAll `(1 - |"value": )0\.99\b` $text (printf "${1}%s" $latency) | replace "@AVAILABILITY@" $availability }}
{{- $text = regexReplaceAll `(le=\\?")1\.0` $text (printf "${1}%s" $bucket) }}
{{- regexReplaceAll `(app!~\\?")trio` $text (printf "${1}%s" (join "|" $objectives.slowApps)) }}
{{- end }}

{{/* rules/alerts.yaml, for this release. */}}
{{- define "sabia.rules" -}}
{{- $text := include "sabia.withObjectives" (list . (.Files.Get "rules/alerts.yaml"))
  | replace `namespace=~".*"` (printf "namespace=%q" .Release.Namespace)
  | replace `cronjob=~".*sabia.*-backup"` (printf `cronjob="%s-backup"` (include "sabia.fullname" .))
  | replace "26 * 3600" (printf "%v * 3600" .Values.monitoring.objectives.backupAgeHours)
  | replace "docs/operations/operate.md#" (printf "%s#" .Values.monitoring.runbookUrl) }}
{{- $rules := fromYaml $text }}
{{- $expected := list }}
{{- range include "sabia.services" . | fromYaml }}
  {{- $labels := dict "namespace" $.Release.Namespace "component" .service }}
  {{- with .bot }}{{ $_ := set $labels "bot" . }}{{ end }}
  {{- $expected = append $expected (dict "record" "sabia:expected" "expr" "vector(1)" "labels" $labels) }}
{{- end }}
{{- $_ := set (first $rules.groups) "rules" (uniq $expected) }}
{{- toYaml $rules }}
{{- end }}
