# Prometheus loads this file as it is. The chart narrows namespace=~".*" to the release's namespace, and puts in the
# objectives' values. Each alert has an entry of the same name in docs/operations/operate.md.
groups:
  # What should be running: here, whatever ran in the last 6 hours. The chart lists its Deployments instead.
  - name: sabia-expected
    rules:
      - record: sabia:expected
        expr: max by (namespace, component, bot) (max_over_time(sabia_info{namespace=~".*"}[6h]))

  # For each objective, the share of bad events over its budget: at 1, the budget lasts exactly its period.
  - name: sabia-burn-rates
    rules:
      - record: sabia:budget_burn:rate5m
        labels: {objective: availability}
        expr: |
          sum by (namespace) (
            rate(sabia_sends_total{namespace=~".*", outcome="failed"}[5m]) or rate(sabia_unanswered_total{namespace=~".*"}[5m])
          )
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[5m]))
          / (1 - 0.999)
      - record: sabia:budget_burn:rate5m
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", app!~"trio", le="1.0"}[5m]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*", app!~"trio"}[5m]))
          ) / (1 - 0.99)
      - record: sabia:budget_burn:rate30m
        labels: {objective: availability}
        expr: |
          sum by (namespace) (
            rate(sabia_sends_total{namespace=~".*", outcome="failed"}[30m]) or rate(sabia_unanswered_total{namespace=~".*"}[30m])
          )
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[30m]))
          / (1 - 0.999)
      - record: sabia:budget_burn:rate30m
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", app!~"trio", le="1.0"}[30m]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*", app!~"trio"}[30m]))
          ) / (1 - 0.99)
      - record: sabia:budget_burn:rate1h
        labels: {objective: availability}
        expr: |
          sum by (namespace) (
            rate(sabia_sends_total{namespace=~".*", outcome="failed"}[1h]) or rate(sabia_unanswered_total{namespace=~".*"}[1h])
          )
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[1h]))
          / (1 - 0.999)
      - record: sabia:budget_burn:rate1h
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", app!~"trio", le="1.0"}[1h]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*", app!~"trio"}[1h]))
          ) / (1 - 0.99)
      - record: sabia:budget_burn:rate6h
        labels: {objective: availability}
        expr: |
          sum by (namespace) (
            rate(sabia_sends_total{namespace=~".*", outcome="failed"}[6h]) or rate(sabia_unanswered_total{namespace=~".*"}[6h])
          )
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[6h]))
          / (1 - 0.999)
      - record: sabia:budget_burn:rate6h
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", app!~"trio", le="1.0"}[6h]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*", app!~"trio"}[6h]))
          ) / (1 - 0.99)

  - name: sabia-alerts
    rules:
      - alert: SabiaBudgetBurnFast
        expr: sabia:budget_burn:rate1h{namespace=~".*"} > 14.4 and sabia:budget_burn:rate5m{namespace=~".*"} > 14.4
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.objective }} budget of 30 days will be spent in about two days.
          runbook_url: docs/operations/operate.md#sabiabudgetburnfast
      - alert: SabiaBudgetBurnSlow
        expr: sabia:budget_burn:rate6h{namespace=~".*"} > 6 and sabia:budget_burn:rate30m{namespace=~".*"} > 6
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.objective }} budget of 30 days will be spent within five days.
          runbook_url: docs/operations/operate.md#sabiabudgetburnslow
      - alert: SabiaTurnsStuck
        expr: max by (namespace) (max_over_time(sabia_turn_overdue_seconds{namespace=~".*"}[1m])) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A turn is past its lease or deadline, and no enforcer has acted on it.
          runbook_url: docs/operations/operate.md#sabiaturnsstuck
      - alert: SabiaBotMute
        expr: |
          sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome=~"timeout|error|refused"}[3m])) >= 3
          unless sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome="replied"}[3m])) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The bot {{ $labels.bot }} of {{ $labels.app }} fails its grants, and has not replied for 3 minutes.
          runbook_url: docs/operations/operate.md#sabiabotmute
      - alert: SabiaRedisMemoryHigh
        expr: max by (namespace) (sabia_redis_memory_bytes{namespace=~".*"} / (sabia_redis_memory_limit_bytes{namespace=~".*"} > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Redis uses over 80% of its memory. When it is full, no message is accepted.
          runbook_url: docs/operations/operate.md#sabiaredismemoryhigh
      - alert: SabiaNoHubReady
        expr: absent(sabia_ready{namespace=~".*"} == 1 and on (namespace, instance) sabia_info{component="hub"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No hub is ready, so nobody can chat, and the other alerts are blind.
          runbook_url: docs/operations/operate.md#sabianohubready
      - alert: SabiaServiceAbsent
        expr: |
          sabia:expected{namespace=~".*"} unless on (namespace, component, bot)
          (sabia_info{namespace=~".*"} and on (namespace, instance) sabia_ready{namespace=~".*"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The service {{ $labels.component }}{{ with $labels.bot }} ({{ . }}){{ end }} has no ready replica.
          runbook_url: docs/operations/operate.md#sabiaserviceabsent
      - alert: SabiaUnderstandingDegraded
        expr: |
          sum by (namespace, peer) (rate(sabia_understanding_failures_total{namespace=~".*"}[2m]))
          / on (namespace) group_left sum by (namespace) (rate(sabia_messages_total{namespace=~".*"}[2m])) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.peer }} service cannot be reached, so messages are not understood.
          runbook_url: docs/operations/operate.md#sabiaunderstandingdegraded
      - alert: SabiaBotFailing
        expr: |
          sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome=~"timeout|error|refused"}[5m])) >= 3
          and sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome=~"timeout|error|refused"}[5m]))
          / sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome=~"timeout|error|refused|replied|passed"}[5m])) > 0.2
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The bot {{ $labels.bot }} of {{ $labels.app }} fails over a fifth of its grants.
          runbook_url: docs/operations/operate.md#sabiabotfailing
      - alert: SabiaModelFailing
        expr: |
          sum by (namespace, host, model) (increase(sabia_model_calls_total{namespace=~".*", outcome="failed"}[5m])) >= 3
          and sum by (namespace, host, model) (increase(sabia_model_calls_total{namespace=~".*", outcome="failed"}[5m]))
          / sum by (namespace, host, model) (increase(sabia_model_calls_total{namespace=~".*"}[5m])) > 0.2
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Over a fifth of the calls to the model {{ $labels.model }} at {{ $labels.host }} fail.
          runbook_url: docs/operations/operate.md#sabiamodelfailing
      - alert: SabiaQueueOld
        expr: max by (namespace, queue) (avg_over_time(sabia_queue_age_seconds{namespace=~".*"}[1m])) > 2
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Work waits over 2 s in the queue {{ $labels.queue }}.
          runbook_url: docs/operations/operate.md#sabiaqueueold
      - alert: SabiaNormsRejected
        expr: max by (namespace, app) (sabia_norms_rejected{namespace=~".*"}) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The changed norms of {{ $labels.app }} were rejected, and older ones serve.
          runbook_url: docs/operations/operate.md#sabianormsrejected
      - alert: SabiaAppFaulty
        expr: max by (namespace, app) (sabia_app_faulty{namespace=~".*"}) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The app {{ $labels.app }} has a fault, and is not served.
          runbook_url: docs/operations/operate.md#sabiaappfaulty
      - alert: SabiaWebhookBehind
        expr: max by (namespace, app, hook) (sabia_webhook_lag_seconds{namespace=~".*"}) > 120
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The webhook {{ $labels.hook }} of {{ $labels.app }} is over 2 minutes behind.
          runbook_url: docs/operations/operate.md#sabiawebhookbehind
      - alert: SabiaArchiveBehind
        expr: max by (namespace) (sabia_archive_lag_seconds{namespace=~".*"}) > 120
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The archiver is over 2 minutes behind, so Redis grows.
          runbook_url: docs/operations/operate.md#sabiaarchivebehind
      - alert: SabiaArchiveWaiting
        expr: max by (namespace) (sabia_archive_waiting{namespace=~".*"}) > 0
        for: 4m
        labels: {severity: warning}
        annotations:
          summary: The archiver waits for replicas that cannot read the database.
          runbook_url: docs/operations/operate.md#sabiaarchivewaiting
      # These series are kube-state-metrics'.
      - alert: SabiaBackupLate
        expr: |
          time() - max by (namespace, cronjob) (
            kube_cronjob_status_last_successful_time{namespace=~".*", cronjob=~".*sabia.*-backup"}
            or kube_cronjob_created{namespace=~".*", cronjob=~".*sabia.*-backup"}
          ) > 26 * 3600
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The CronJob {{ $labels.cronjob }} has made no backup in time.
          runbook_url: docs/operations/operate.md#sabiabackuplate
