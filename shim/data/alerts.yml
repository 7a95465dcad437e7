groups:
  - name: harness-telemetry
    rules:
      - alert: HarnessTelemetryLost
        # The second half catches a loss that came before the first scrape, which shows no increase.
        expr: |
          increase(harness_telemetry_items_total{outcome!="exported"}[15m]) > 0
          or (
            harness_telemetry_items_total{outcome!="exported"} > 0
            unless last_over_time(harness_telemetry_items_total[15m] offset 15m)
          )
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.signal }} is losing telemetry ({{ $labels.outcome }})"
          description: The exporter's log gives the cause. What was lost is not sent again.

      - alert: HarnessTelemetryStalled
        # A signal with nothing to send is idle, not stalled, however old its last success.
        expr: |
          (
            harness_telemetry_queue_items > 0
            or sum without (result) (
              increase(harness_telemetry_requests_total{result!="success"}[5m])
            ) > 0
          )
          unless time() - harness_telemetry_last_success_timestamp_seconds < 300
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.signal }} has work and has delivered nothing for ten minutes"
          description: Check the destination that `harness-telemetry doctor` shows for this signal.

      - alert: HarnessTelemetryBehind
        # A backlog is no loss, until the agents clean up the transcripts that hold it.
        expr: harness_telemetry_backlog_items > 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.signal }} has had a backlog for an hour"
          description: It is sent once the destination takes it. The exporter's log says why it waits.
