{{- include "sabia.completeValues" . -}}
{{- if .Values.ingress.enabled }}
{{- $host := required "ingress.enabled needs ingress.host" .Values.ingress.host }}
{{- $annotations := deepCopy .Values.ingress.annotations }}
{{- /* These keep WebSockets open, and admit pictures, for those who still run ingress-nginx. */}}
{{- if contains "nginx" (.Values.ingress.className | default "nginx") }}
  {{- range $key, $value := dict "read-timeout" "3600" "send-timeout" "3600" "body-size" "10m" }}
    {{- $annotations = merge $annotations (dict (printf "nginx.ingress.kubernetes.io/proxy-%s" $key) $value) }}
  {{- end }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "sabia.metadata" (list . "hub") | nindent 2 }}
  annotations: {{- toYaml $annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "sabia.fullname" . }}, port: {name: http}}
{{- end }}
