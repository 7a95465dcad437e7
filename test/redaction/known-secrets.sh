#!/usr/bin/env bash
# A credential in the environment leaves by no way, though nothing labels it: known-secrets.sh CLI
set -euo pipefail
cli=$(realpath "$1")
dir=$(mktemp -d)
trap 'rm -r "$dir"' EXIT
cd "$dir"

secret="violet tundra copper willow"
run() {
    env -i HOME="$dir" BORG_PASSPHRASE="$secret" "$cli" "$@"
}

# Expects a file to hold a text, and not even the secret's first word.
expect() {
    grep -qF -- "$2" "$1" && ! grep -q "${secret%% *}" "$1" && return
    echo "expected '$2' and no secret in $1:"
    cat "$1"
    exit 1
}

run redact <<<"try $secret now" >redacted
expect redacted "try [REDACTED] now"

# The command is so long that its summary is cut after the secret's first word.
call='{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"ls '
call+="$(printf 'a %.0s' {1..121})$secret\"}}"
session='"sessionId":"s1","cwd":"/srv","timestamp":"2026-03-04T09:30:00Z"'
cat >session.jsonl <<END
{"type":"user",$session,"uuid":"1","message":{"role":"user","content":"try $secret now"}}
{"type":"assistant",$session,"uuid":"2","message":{"role":"assistant","content":[$call]}}
END
printf '[telemetry]\nexport_all = true\nevents_file = "events.jsonl"\n' >harness.toml
run export --config harness.toml session.jsonl >/dev/null
expect events.jsonl "try [REDACTED] now"
expect events.jsonl "a a [REDACTED]"

echo "\"$secret\" = 1" >>harness.toml
run doctor --config harness.toml >log 2>&1 || true
expect log "[REDACTED]"
