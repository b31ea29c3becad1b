# Prometheus loads this file as it is. The chart narrows namespace=~".*" to the release's namespace.
# Each alert has an entry of the same name in docs/operations/operate.md.
groups:
  # For each objective, the share of bad events over its budget: at 1, the budget lasts exactly its period.
  - name: sabia-burn-rates
    rules:
      - record: sabia:budget_burn:rate5m
        labels: {objective: availability}
        expr: |
          sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome="failed"}[5m]))
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[5m]))
          / 0.001
      - record: sabia:budget_burn:rate5m
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", le="1.0"}[5m]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*"}[5m]))
          ) / 0.01
      - record: sabia:budget_burn:rate30m
        labels: {objective: availability}
        expr: |
          sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome="failed"}[30m]))
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[30m]))
          / 0.001
      - record: sabia:budget_burn:rate30m
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", le="1.0"}[30m]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*"}[30m]))
          ) / 0.01
      - record: sabia:budget_burn:rate1h
        labels: {objective: availability}
        expr: |
          sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome="failed"}[1h]))
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[1h]))
          / 0.001
      - record: sabia:budget_burn:rate1h
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", le="1.0"}[1h]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*"}[1h]))
          ) / 0.01
      - record: sabia:budget_burn:rate6h
        labels: {objective: availability}
        expr: |
          sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome="failed"}[6h]))
          / sum by (namespace) (rate(sabia_sends_total{namespace=~".*", outcome!="refused"}[6h]))
          / 0.001
      - record: sabia:budget_burn:rate6h
        labels: {objective: latency}
        expr: |
          (
            1 - sum by (namespace) (rate(sabia_first_reply_seconds_bucket{namespace=~".*", le="1.0"}[6h]))
            / sum by (namespace) (rate(sabia_first_reply_seconds_count{namespace=~".*"}[6h]))
          ) / 0.01

  - name: sabia-alerts
    rules:
      - alert: SabiaBudgetBurnFast
        expr: sabia:budget_burn:rate1h{namespace=~".*"} > 14.4 and sabia:budget_burn:rate5m{namespace=~".*"} > 14.4
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.objective }} budget of 30 days will be spent in about two days.
      - alert: SabiaBudgetBurnSlow
        expr: sabia:budget_burn:rate6h{namespace=~".*"} > 6 and sabia:budget_burn:rate30m{namespace=~".*"} > 6
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.objective }} budget of 30 days will be spent within five days.
      - alert: SabiaTurnsStuck
        expr: max by (namespace) (max_over_time(sabia_turn_overdue_seconds{namespace=~".*"}[1m])) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A turn is past its lease or deadline, and no enforcer has acted on it.
      - alert: SabiaBotMute
        expr: |
          sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome=~"timeout|error|refused"}[10m])) >= 3
          unless sum by (namespace, app, bot) (increase(sabia_grants_total{namespace=~".*", outcome="replied"}[10m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The bot {{ $labels.bot }} of {{ $labels.app }} fails its grants, and has not replied for 10 minutes.
      - alert: SabiaRedisMemoryHigh
        expr: max by (namespace) (sabia_redis_memory_bytes{namespace=~".*"} / (sabia_redis_memory_limit_bytes{namespace=~".*"} > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Redis uses over 80% of its memory. When it is full, no message is accepted.
      - alert: SabiaNoHubReady
        expr: absent(sabia_ready{namespace=~".*"} == 1 and on (namespace, instance) sabia_info{component="hub"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No hub is ready, so nobody can chat, and the other alerts are blind.
      - alert: SabiaWebhookBehind
        expr: max by (namespace, app, hook) (sabia_webhook_lag_seconds{namespace=~".*"}) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The webhook {{ $labels.hook }} of {{ $labels.app }} is over 10 minutes behind.
