# For `promtool test rules`. Each alert fires on its fault, and stays quiet on the nearest healthy case.
rule_files: [../../deploy/helm/sabia/rules/alerts.yaml]
evaluation_interval: 1m

tests:
  - name: failed sends burn the budget fast, and the page ends soon after they do
    interval: 1m
    input_series:
      - {series: 'sabia_sends_total{namespace="chat", outcome="accepted"}', values: 0+900x60}
      - {series: 'sabia_sends_total{namespace="chat", outcome="failed"}', values: 0+100x20 2000x40}
      - {series: 'sabia_sends_total{namespace="rude", outcome="accepted"}', values: 0+900x60}
      - {series: 'sabia_sends_total{namespace="rude", outcome="failed"}', values: 0x60}
      - {series: 'sabia_sends_total{namespace="rude", outcome="refused"}', values: 0+900x60}
    alert_rule_test:
      - alertname: SabiaBudgetBurnFast
        eval_time: 10m
        exp_alerts:
          - exp_labels: {namespace: chat, objective: availability, severity: critical}
            exp_annotations: {summary: The availability budget of 30 days will be spent in about two days.}
      - {alertname: SabiaBudgetBurnFast, eval_time: 30m, exp_alerts: []}

  - name: one slow reply in ten burns the budget slowly, and one in a hundred does not
    interval: 1m
    input_series:
      - {series: 'sabia_first_reply_seconds_count{namespace="chat"}', values: 0+100x60}
      - {series: 'sabia_first_reply_seconds_bucket{namespace="chat", le="1.0"}', values: 0+90x60}
      - {series: 'sabia_first_reply_seconds_count{namespace="well"}', values: 0+100x60}
      - {series: 'sabia_first_reply_seconds_bucket{namespace="well", le="1.0"}', values: 0+99x60}
    alert_rule_test:
      - alertname: SabiaBudgetBurnSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {namespace: chat, objective: latency, severity: warning}
            exp_annotations: {summary: The latency budget of 30 days will be spent within five days.}
      - {alertname: SabiaBudgetBurnFast, eval_time: 40m, exp_alerts: []}

  - name: a turn that stays overdue is stuck, and a short outage is not
    interval: 1m
    input_series:
      - {series: 'sabia_turn_overdue_seconds{namespace="chat"}', values: 0+60x10}
      - {series: 'sabia_turn_overdue_seconds{namespace="well"}', values: 0 0 0 0 40 0 0}
    alert_rule_test:
      - alertname: SabiaTurnsStuck
        eval_time: 5m
        exp_alerts:
          - exp_labels: {namespace: chat, severity: critical}
            exp_annotations: {summary: "A turn is past its lease or deadline, and no enforcer has acted on it."}

  - name: a bot that only fails is mute, unlike one that also replies, passes, or is not asked
    interval: 1m
    input_series:
      - {series: 'sabia_grants_total{app="a", bot="mute", outcome="timeout"}', values: 0+2x20}
      - {series: 'sabia_grants_total{app="a", bot="mute", outcome="replied"}', values: 50x20}
      - {series: 'sabia_grants_total{app="a", bot="flaky", outcome="error"}', values: 0+2x20}
      - {series: 'sabia_grants_total{app="a", bot="flaky", outcome="replied"}', values: 0+9x20}
      - {series: 'sabia_grants_total{app="a", bot="shy", outcome="passed"}', values: 0+9x20}
      - {series: 'sabia_grants_total{app="a", bot="idle", outcome="timeout"}', values: 7x20}
    alert_rule_test:
      - alertname: SabiaBotMute
        eval_time: 15m
        exp_alerts:
          - exp_labels: {app: a, bot: mute, severity: critical}
            exp_annotations: {summary: "The bot mute of a fails its grants, and has not replied for 10 minutes."}

  - name: Redis's memory counts against a known limit only
    interval: 1m
    input_series:
      - {series: 'sabia_redis_memory_bytes{namespace="chat"}', values: 70x9 85x10}
      - {series: 'sabia_redis_memory_limit_bytes{namespace="chat"}', values: 100x20}
      - {series: 'sabia_redis_memory_bytes{namespace="managed"}', values: 85x20}
      - {series: 'sabia_redis_memory_limit_bytes{namespace="managed"}', values: 0x20}
    alert_rule_test:
      - {alertname: SabiaRedisMemoryHigh, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaRedisMemoryHigh
        eval_time: 17m
        exp_alerts:
          - exp_labels: {namespace: chat, severity: warning}
            exp_annotations: {summary: "Redis uses over 80% of its memory. When it is full, no message is accepted."}

  - name: one ready hub is enough, and another service is no substitute
    interval: 1m
    input_series:
      - {series: 'sabia_info{instance="1", component="hub"}', values: 1x20}
      - {series: 'sabia_ready{instance="1"}', values: 1x9 0x10}
      - {series: 'sabia_info{instance="2", component="hub"}', values: 1x20}
      - {series: 'sabia_ready{instance="2"}', values: 0x20}
      - {series: 'sabia_info{instance="3", component="parser"}', values: 1x20}
      - {series: 'sabia_ready{instance="3"}', values: 1x20}
    alert_rule_test:
      - {alertname: SabiaNoHubReady, eval_time: 8m, exp_alerts: []}
      - alertname: SabiaNoHubReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No hub is ready, so nobody can chat, and the other alerts are blind."}

  - name: a webhook that stays behind alerts, and one that catches up does not
    interval: 1m
    input_series:
      - {series: 'sabia_webhook_lag_seconds{app="shop", hook="dead"}', values: 0+60x20}
      - {series: 'sabia_webhook_lag_seconds{app="shop", hook="slow"}', values: 0+60x12 0x8}
    alert_rule_test:
      - {alertname: SabiaWebhookBehind, eval_time: 12m, exp_alerts: []}
      - alertname: SabiaWebhookBehind
        eval_time: 18m
        exp_alerts:
          - exp_labels: {app: shop, hook: dead, severity: warning}
            exp_annotations: {summary: The webhook dead of shop is over 10 minutes behind.}
