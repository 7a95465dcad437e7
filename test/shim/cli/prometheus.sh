#!/usr/bin/env bash
# promtool accepts the metrics that a real run gives, and the alerts fire when they should.
set -euo pipefail
command -v promtool >/dev/null || { echo "promtool is not installed"; exit 77; }
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

printf '%s\n' '[telemetry]' 'export_all = true' 'events_file = "events.jsonl"' >"$scratch/harness.toml"
"$CLI" export --config "$scratch/harness.toml" --stats prometheus >"$scratch/metrics" <<'END'
{"kind":"session","name":"worker","session":{"key":"k"}}
{"kind":"mark","mark":{"type":"compaction"}}
END
promtool check metrics <"$scratch/metrics"

rules=$here/../../../shim/data/alerts.yml
promtool check rules "$rules"
promtool test rules "$here/alerts-test.yml"
grep -o 'harness_telemetry_[a-z_]*' "$rules" | while read -r series; do
    grep -q "^$series{" "$scratch/metrics" || { echo "no run gives $series"; exit 1; }
done
