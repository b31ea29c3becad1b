{{- include "sabia.completeValues" . -}}
{{- if .Values.postgres.enabled }}
{{- $postgres := .Values.postgres }}
apiVersion: v1
kind: Service
metadata: {{- include "sabia.metadata" (list . "postgres") | nindent 2 }}
spec:
  selector: {{- include "sabia.selector" (list . "postgres") | nindent 4 }}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "sabia.metadata" (list . "postgres") | nindent 2 }}
spec:
  serviceName: {{ include "sabia.fullname" . }}-postgres
  replicas: 1
  selector:
    matchLabels: {{- include "sabia.selector" (list . "postgres") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "sabia.podLabels" (list . "postgres") | nindent 8 }}
    spec:
      {{- include "sabia.pod" (list . $postgres) | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: postgres
          # The image's entry point creates the user and its database at the first start.
          args: [postgres, -c, max_connections={{ $postgres.maxConnections }}]
          {{- include "sabia.container" (list . $postgres) | nindent 10 }}
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_USER, value: sabia}
            - name: POSTGRES_PASSWORD
              valueFrom: {{- include "sabia.postgresPassword" . | nindent 16 }}
          ports:
            - {name: postgres, containerPort: 5432}
          startupProbe:
            tcpSocket: {port: postgres}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1, --username=sabia]}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 5
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: data, mountPath: /data}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: sockets, emptyDir: {}}
  {{- include "sabia.storage" $postgres.persistence }}
{{- end }}
