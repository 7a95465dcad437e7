module harness-telemetry/telemetry

go 1.19
