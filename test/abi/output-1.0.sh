#!/usr/bin/env bash
# usage: output-1.0.sh RECORD_OUTPUT PLUGIN [ITEM_STREAM]
# Items that use nothing of ABI 1.1 must give the very bytes that version 0.1.0 gave. The digest
# below is what this script prints for that version's plugin. With a stream it only prints.
set -euo pipefail
export LC_ALL=C
expected=50693ea812a4ec4a156d35da813a296020ff8df4209fe8963ea170454480210c
dir=$(mktemp -d)
trap 'rm -r "$dir"' EXIT

# Where one request ends and the next starts depends on timing, so their units are joined.
join_requests() {
    sed -E 's/^(.*"(logRecords|spans)":\[).*/\1/; q' "$1"
    sed -s -E 's/^.*"(logRecords|spans)":\[//; s/\]\}\]\}\]\}$/,/' "$@" | tr -d '\n'
}

for omits in false true; do
    mkdir "$dir/$omits"
    "$1" "$2" "$dir/$omits" "omit_prompts = $omits" plain "${@:3}" >&2
    join_requests "$dir/$omits"/logs.*
    join_requests "$dir/$omits"/traces.*
    cat "$dir/$omits/events.jsonl"
done >"$dir/all"

digest=$(sed -E 's/("host\.name"(:|,"value":\{"stringValue":))"[^"]*"/\1""/' "$dir/all" | sha256sum)
echo "$(wc -c <"$dir/all") bytes: $digest"
(($# > 2)) || [[ $digest == "$expected  -" ]]
