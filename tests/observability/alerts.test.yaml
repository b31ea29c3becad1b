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
            exp_annotations:
              summary: "The availability budget of 30 days will be spent in about two days."
              runbook_url: docs/operations/operate.md#sabiabudgetburnfast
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
            exp_annotations:
              summary: "The latency budget of 30 days will be spent within five days."
              runbook_url: docs/operations/operate.md#sabiabudgetburnslow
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
            exp_annotations:
              summary: "A turn is past its lease or deadline, and no enforcer has acted on it."
              runbook_url: docs/operations/operate.md#sabiaturnsstuck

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
        eval_time: 5m
        exp_alerts:
          - exp_labels: {app: a, bot: mute, severity: critical}
            exp_annotations:
              summary: "The bot mute of a fails its grants, and has not replied for 3 minutes."
              runbook_url: docs/operations/operate.md#sabiabotmute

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
            exp_annotations:
              summary: "Redis uses over 80% of its memory. When it is full, no message is accepted."
              runbook_url: docs/operations/operate.md#sabiaredismemoryhigh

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
            exp_annotations:
              summary: "No hub is ready, so nobody can chat, and the other alerts are blind."
              runbook_url: docs/operations/operate.md#sabianohubready

  # In the cases below, all is well for 9 minutes, and the alert must fire within the next 5.
  - name: a service whose last replica goes is absent, though its sibling runs
    interval: 1m
    input_series:
      - {series: 'sabia_info{instance="1", component="experts", bot="a"}', values: 1x9 stale}
      - {series: 'sabia_ready{instance="1"}', values: 1x9 stale}
      - {series: 'sabia_info{instance="2", component="experts", bot="b"}', values: 1x20}
      - {series: 'sabia_ready{instance="2"}', values: 1x20}
    alert_rule_test:
      - {alertname: SabiaServiceAbsent, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaServiceAbsent
        eval_time: 14m
        exp_alerts:
          - exp_labels: {component: experts, bot: a, severity: critical}
            exp_annotations:
              summary: "The service experts (a) has no ready replica."
              runbook_url: docs/operations/operate.md#sabiaserviceabsent

  - name: degraded understanding names the service
    interval: 1m
    input_series:
      - {series: 'sabia_messages_total{app="a"}', values: 0+100x20}
      - {series: 'sabia_understanding_failures_total{peer="intent"}', values: 0x9 60+60x10}
      - {series: 'sabia_understanding_failures_total{peer="parser"}', values: 0+1x20}
    alert_rule_test:
      - {alertname: SabiaUnderstandingDegraded, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaUnderstandingDegraded
        eval_time: 14m
        exp_alerts:
          - exp_labels: {peer: intent, severity: critical}
            exp_annotations:
              summary: "The intent service cannot be reached, so messages are not understood."
              runbook_url: docs/operations/operate.md#sabiaunderstandingdegraded

  - name: a bot that raises 4 times in 5 is failing, and one in ten is not
    interval: 1m
    input_series:
      - {series: 'sabia_grants_total{app="a", bot="bad", outcome="error"}', values: 0x9 4+4x10}
      - {series: 'sabia_grants_total{app="a", bot="bad", outcome="replied"}', values: 0+5x9 46+1x10}
      - {series: 'sabia_grants_total{app="a", bot="fair", outcome="error"}', values: 0+1x20}
      - {series: 'sabia_grants_total{app="a", bot="fair", outcome="replied"}', values: 0+9x20}
    alert_rule_test:
      - {alertname: SabiaBotFailing, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaBotFailing
        eval_time: 14m
        exp_alerts:
          - exp_labels: {app: a, bot: bad, severity: critical}
            exp_annotations:
              summary: "The bot bad of a fails over a fifth of its grants."
              runbook_url: docs/operations/operate.md#sabiabotfailing

  - name: a failing model endpoint
    interval: 1m
    input_series:
      - {series: 'sabia_model_calls_total{host="h", model="m", outcome="failed"}', values: 0x9 60+60x10}
      - {series: 'sabia_model_calls_total{host="h", model="m", outcome="answered"}', values: 0+60x9 540x10}
    alert_rule_test:
      - {alertname: SabiaModelFailing, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaModelFailing
        eval_time: 14m
        exp_alerts:
          - exp_labels: {host: h, model: m, severity: critical}
            exp_annotations:
              summary: "Over a fifth of the calls to the model m at h fail."
              runbook_url: docs/operations/operate.md#sabiamodelfailing

  - name: a queue that stays old, and not one slow moment
    interval: 1m
    input_series:
      - {series: 'sabia_queue_age_seconds{queue="proposals"}', values: 0 0 0 9 0x5 9x10}
    alert_rule_test:
      - {alertname: SabiaQueueOld, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaQueueOld
        eval_time: 14m
        exp_alerts:
          - exp_labels: {queue: proposals, severity: warning}
            exp_annotations:
              summary: "Work waits over 2 s in the queue proposals."
              runbook_url: docs/operations/operate.md#sabiaqueueold

  - name: rejected norms
    interval: 1m
    input_series:
      - {series: 'sabia_norms_rejected{app="a"}', values: 0x9 1x10}
    alert_rule_test:
      - {alertname: SabiaNormsRejected, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaNormsRejected
        eval_time: 14m
        exp_alerts:
          - exp_labels: {app: a, severity: warning}
            exp_annotations:
              summary: "The changed norms of a were rejected, and older ones serve."
              runbook_url: docs/operations/operate.md#sabianormsrejected

  - name: a faulty app
    interval: 1m
    input_series:
      - {series: 'sabia_app_faulty{app="a"}', values: _x10 1x10}
    alert_rule_test:
      - {alertname: SabiaAppFaulty, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaAppFaulty
        eval_time: 14m
        exp_alerts:
          - exp_labels: {app: a, severity: critical}
            exp_annotations:
              summary: "The app a has a fault, and is not served."
              runbook_url: docs/operations/operate.md#sabiaappfaulty

  - name: a webhook that stays behind, and not one that catches up
    interval: 1m
    input_series:
      - {series: 'sabia_webhook_lag_seconds{app="shop", hook="dead"}', values: 0x9 60+60x10}
      - {series: 'sabia_webhook_lag_seconds{app="shop", hook="slow"}', values: 0x9 60 120 180 0x8}
    alert_rule_test:
      - {alertname: SabiaWebhookBehind, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaWebhookBehind
        eval_time: 14m
        exp_alerts:
          - exp_labels: {app: shop, hook: dead, severity: warning}
            exp_annotations:
              summary: "The webhook dead of shop is over 2 minutes behind."
              runbook_url: docs/operations/operate.md#sabiawebhookbehind

  - name: a late archive
    interval: 1m
    input_series:
      - {series: 'sabia_archive_lag_seconds', values: 0x9 60+60x10}
    alert_rule_test:
      - {alertname: SabiaArchiveBehind, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaArchiveBehind
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "The archiver is over 2 minutes behind, so Redis grows."
              runbook_url: docs/operations/operate.md#sabiaarchivebehind

  - name: an archiver that goes on waiting
    interval: 1m
    input_series:
      - {series: 'sabia_archive_waiting', values: 1 1 0x7 1x10}
    alert_rule_test:
      - {alertname: SabiaArchiveWaiting, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaArchiveWaiting
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "The archiver waits for replicas that cannot read the database."
              runbook_url: docs/operations/operate.md#sabiaarchivewaiting

  - name: a backup that has never succeeded is late, and a recent one is not
    interval: 1m
    input_series:
      - {series: 'kube_cronjob_created{cronjob="sabia-backup"}', values: -93060x20}
      - {series: 'kube_cronjob_created{cronjob="sabia-b-backup"}', values: -99999x20}
      - {series: 'kube_cronjob_status_last_successful_time{cronjob="sabia-b-backup"}', values: 0x20}
    alert_rule_test:
      - {alertname: SabiaBackupLate, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaBackupLate
        eval_time: 14m
        exp_alerts:
          - exp_labels: {cronjob: sabia-backup, severity: warning}
            exp_annotations:
              summary: "The CronJob sabia-backup has made no backup in time."
              runbook_url: docs/operations/operate.md#sabiabackuplate

  - name: accepted messages that get an apology burn the budget
    interval: 1m
    input_series:
      - {series: 'sabia_sends_total{outcome="accepted"}', values: 0+100x20}
      - {series: 'sabia_unanswered_total{app="a", cause="bot_failed"}', values: 0x9 60+60x10}
    alert_rule_test:
      - {alertname: SabiaBudgetBurnFast, eval_time: 9m, exp_alerts: []}
      - alertname: SabiaBudgetBurnFast
        eval_time: 14m
        exp_alerts:
          - exp_labels: {objective: availability, severity: critical}
            exp_annotations:
              summary: "The availability budget of 30 days will be spent in about two days."
              runbook_url: docs/operations/operate.md#sabiabudgetburnfast
