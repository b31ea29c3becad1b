{{/* `defaults` with the image filled in, as YAML. */}}
{{- define "sabia.defaults" -}}
{{- $image := mergeOverwrite (deepCopy .Values.image) (dict "tag" (.Values.image.tag | default .Chart.AppVersion)) }}
{{- toYaml (mergeOverwrite (dict "image" $image) (deepCopy .Values.defaults)) }}
{{- end }}

{{/* Not empty if history goes to a database. */}}
{{- define "sabia.hasDatabase" -}}
{{- with .Values.postgres }}{{ if or .enabled .url .existingSecret }}true{{ end }}{{ end }}
{{- end }}

{{/* `services`, with an entry added for each bot in `apps.*.files` that no entry runs, as YAML. */}}
{{- define "sabia.entries" -}}
{{- $entries := deepCopy .Values.services }}
{{- $known := list "hub" "enforcer" "archiver" "parser" "intent" }}
{{- $hasModel := or .Values.llm.url .Values.defaults.env.SABIA_LLM_URL }}
{{- range $key, $app := .Values.apps }}
  {{- $manifest := dig "files" "app.yaml" "" $app | fromYaml }}
  {{- range $handle, $bot := ternary $manifest.bots (dict) (kindIs "map" $manifest.bots) }}
    {{- $known = append $known $handle }}
    {{- if and (kindIs "map" $bot) $bot.run (or $hasModel (not $manifest.needs_llm)) }}
      {{- $service := $bot.service | default $handle }}
      {{- $isRun := false }}
      {{- range $name, $entry := $entries }}
        {{- $runs := ternary (eq (toString $entry.bot) $handle) (eq ($entry.service | default $name) $service) (not (empty $entry.bot)) }}
        {{- $isRun = or $isRun $runs }}
      {{- end }}
      {{- $name := replace "_" "-" $handle }}
      {{- if not $isRun }}
        {{- $own := get $entries $name | default dict }}
        {{- if or $own.bot $own.service (not (regexMatch "^[a-z]([a-z0-9-]{0,22}[a-z0-9])?$" $name)) (has $name (list "redis" "nats" "postgres")) }}
          {{- fail (printf "apps.%s: the bot %s cannot have a Deployment of its name. Add an entry of another name to `services`, with `service: %s` and `bot: %s`" $key $handle $service $handle) }}
        {{- end }}
        {{- $apps := list ($manifest.name | default $key) }}
        {{- $_ := set $entries $name (mergeOverwrite (dict "service" $service "bot" $handle "keda" (dict "apps" $apps)) $own) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- range $name, $entry := $entries }}
  {{- if not (or (has $name $known) $entry.service $entry.bot) }}
    {{- fail (printf "services.%[1]s is not one of the chart's services, or a bot in apps.*.files. Check its spelling; for a bot from a ConfigMap or an image, add `bot: %[1]s`" $name) }}
  {{- end }}
  {{- $lacksDatabase := and (eq $name "archiver") (not (include "sabia.hasDatabase" $)) }}
  {{- if or $lacksDatabase (and $entry.needsModel (not $hasModel)) }}
    {{- $_ := unset $entries $name }}
  {{- end }}
{{- end }}
{{- toYaml $entries }}
{{- end }}

{{/* The enabled entries, each complete, as YAML. `apps` has the part of the value `apps` that it loads. */}}
{{- define "sabia.services" -}}
{{- $listeners := dict
  "hub" (dict "protocol" "http" "port" 8000)
  "parser" (dict "protocol" "grpc" "port" 7001)
  "intent" (dict "protocol" "grpc" "port" 7002) }}
{{- $complete := dict }}
{{- range $name, $entry := include "sabia.entries" . | fromYaml }}
  {{- $service := include "sabia.defaults" $ | fromYaml }}
  {{- /* The shared image's digest must not win over an entry's own image. */}}
  {{- if or (dig "image" "repository" "" $entry) (dig "image" "tag" "" $entry) }}
    {{- $_ := set $service.image "digest" "" }}
  {{- end }}
  {{- $listener := get $listeners $name | default (dict "protocol" "none") }}
  {{- $service = mergeOverwrite $service (dict "service" $name) $listener (deepCopy $entry) }}
  {{- $_ := set $service "isBot" (not (has $service.service (list "hub" "enforcer" "archiver" "parser" "intent"))) }}
  {{- $_ := set $service "apps" (include "sabia.appsOf" (list $ $service) | fromJsonArray) }}
  {{- $served := $service.keda.apps }}
  {{- range $.Values.skipApps }}
    {{- $served = without $served . }}
  {{- end }}
  {{- if and $service.enabled (or $served (not $service.keda.apps)) }}
    {{- $_ := set $complete $name $service }}
  {{- end }}
{{- end }}
{{- toYaml $complete }}
{{- end }}

{{/*
The keys of `apps` that a service loads, as JSON. Takes (list $ SERVICE).
A bot loads the apps that have it, those that extend or replace these, and what they all extend. So a change to any
other app leaves its pods alone. An app that the chart cannot read may be any of those, unless it lists its `bots`.
*/}}
{{- define "sabia.appsOf" -}}
{{- $apps := (first .).Values.apps }}
{{- $service := last . }}
{{- $keys := keys $apps | sortAlpha }}
{{- if $service.isBot }}
  {{- $wanted := $service.bot | default $service.service }}
  {{- $names := $service.keda.apps }}
  {{- $loaded := list }}
  {{- $manifests := dict }}
  {{- range $key := $keys }}
    {{- $app := get $apps $key }}
    {{- $manifest := dig "files" "app.yaml" "" $app | fromYaml }}
    {{- $_ := set $manifests $key $manifest }}
    {{- $name := $manifest.name | default $key }}
    {{- $hasIt := or (has $wanted ($app.bots | default list)) (has $name $names) (has $manifest.extends $names) }}
    {{- range $handle, $bot := ternary $manifest.bots (dict) (kindIs "map" $manifest.bots) }}
      {{- $hasIt = or $hasIt (eq $handle $wanted) (and (kindIs "map" $bot) (eq (toString $bot.service) $wanted)) }}
    {{- end }}
    {{- if or $hasIt (not (or $app.files (hasKey $app "bots"))) }}
      {{- $names = append $names $name }}
      {{- $loaded = append $loaded $key }}
    {{- end }}
  {{- end }}
  {{- $bases := list }}
  {{- $isUnread := false }}
  {{- range $key := reverse $keys }}
    {{- $manifest := get $manifests $key }}
    {{- $app := get $apps $key }}
    {{- if or $isUnread (has $key $loaded) (has ($manifest.name | default $key) $bases) }}
      {{- $loaded = append $loaded $key }}
      {{- $bases = append $bases $manifest.extends }}
      {{- $isUnread = or $isUnread (not (or $app.files (hasKey $app "bots"))) }}
    {{- end }}
  {{- end }}
  {{- $keys = uniq $loaded | sortAlpha }}
{{- else if eq $service.service "archiver" }}
  {{- $keys = list }}
{{- end }}
{{- toJson $keys }}
{{- end }}
