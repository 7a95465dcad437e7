# For `promtool test rules`.
rule_files:
  - ../../../shim/data/alerts.yml

tests:
  - name: a loss alerts for fifteen minutes, and exports never do
    interval: 1m
    input_series:
      - series: harness_telemetry_items_total{signal="logs",outcome="exported"}
        values: 0+10x90
      - series: harness_telemetry_items_total{signal="logs",outcome="failed"}
        values: 0x40 7x50
    alert_rule_test:
      - { alertname: HarnessTelemetryLost, eval_time: 39m }
      - alertname: HarnessTelemetryLost
        eval_time: 42m
        exp_alerts: &logs_failed
          - exp_labels: { signal: logs, outcome: failed, severity: warning }
            exp_annotations:
              summary: logs is losing telemetry (failed)
              description: The exporter's log gives the cause. What was lost is not sent again.
      - { alertname: HarnessTelemetryLost, eval_time: 60m }

  - name: a loss before the first scrape alerts too
    interval: 1m
    input_series:
      - series: harness_telemetry_items_total{signal="logs",outcome="failed"}
        values: 7x60
    alert_rule_test:
      - { alertname: HarnessTelemetryLost, eval_time: 2m, exp_alerts: *logs_failed }
      - { alertname: HarnessTelemetryLost, eval_time: 20m }

  - name: retries with no success ever are a stall
    interval: 1m
    input_series:
      - series: harness_telemetry_requests_total{signal="logs",result="retryable"}
        values: 0+3x30
      - series: harness_telemetry_queue_items{signal="logs"}
        values: 0x30
    alert_rule_test:
      - { alertname: HarnessTelemetryStalled, eval_time: 5m }
      - alertname: HarnessTelemetryStalled
        eval_time: 12m
        exp_alerts: &logs_stalled
          - exp_labels: { signal: logs, severity: critical }
            exp_annotations:
              summary: logs has work and has delivered nothing for ten minutes
              description: Check the destination that `harness-telemetry doctor` shows for this signal.

  - name: a queue behind a delivery that never ends is a stall, until a success
    interval: 1m
    input_series:
      - series: harness_telemetry_queue_items{signal="logs"}
        values: 9x30
      - series: harness_telemetry_last_success_timestamp_seconds{signal="logs"}
        values: 1x24 1500+60x5
    alert_rule_test:
      - { alertname: HarnessTelemetryStalled, eval_time: 20m, exp_alerts: *logs_stalled }
      - { alertname: HarnessTelemetryStalled, eval_time: 26m }

  - name: an idle signal is not stalled, nor is a busy one that retries now and then
    interval: 1m
    input_series:
      - series: harness_telemetry_queue_items{signal="traces"}
        values: 0x60
      - series: harness_telemetry_last_success_timestamp_seconds{signal="traces"}
        values: 1x60
      - series: harness_telemetry_queue_items{signal="logs"}
        values: 40x60
      - series: harness_telemetry_requests_total{signal="logs",result="retryable"}
        values: 0+1x60
      - series: harness_telemetry_last_success_timestamp_seconds{signal="logs"}
        values: 0+60x60
    alert_rule_test:
      - { alertname: HarnessTelemetryStalled, eval_time: 50m }

  - name: a backlog alerts after an hour, and is no loss
    interval: 1m
    input_series:
      - series: harness_telemetry_backlog_items{signal="logs"}
        values: 5+1x70 0x20
    alert_rule_test:
      - { alertname: HarnessTelemetryBehind, eval_time: 50m }
      - alertname: HarnessTelemetryBehind
        eval_time: 65m
        exp_alerts:
          - exp_labels: { signal: logs, severity: warning }
            exp_annotations:
              summary: logs has had a backlog for an hour
              description: It is sent once the destination takes it. The exporter's log says why it waits.
      - { alertname: HarnessTelemetryLost, eval_time: 65m }
      - { alertname: HarnessTelemetryBehind, eval_time: 80m }
