#!/usr/bin/env bash
# The man page, the manual and the completion know every option that --help does.
set -euo pipefail
root=$(dirname "$0")/../../..
# shellcheck source=shim/data/completion.bash
source "$root/shim/data/completion.bash"

# offers WORD...: what completes the last word.
offers() {
    COMP_WORDS=(harness-telemetry "$@")
    COMP_CWORD=$#
    _harness_telemetry harness-telemetry "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

# has TEXT WORD PLACE
has() {
    grep -qwFe "$2" <<<"$1" || { echo "$3 lacks $2"; exit 1; }
}

options=$("$CLI" --help | grep -oE -e '--[a-z-]+|\s-z' | sort -u)
completed=$(offers -; for command in export watch doctor redact; do offers $command -; done)
for option in $options; do
    has "$(sed 's/\\f.//g; s/\\-/-/g' "$root/shim/data/harness-telemetry.1")" "$option" "the man page"
    has "$(<"$root/docs/cli.md")" "$option" docs/cli.md
    has "$completed" "$option" "the completion"
done

[[ $(offers w) == watch ]]
[[ $(offers export --stats j) == json ]]
[[ $(offers export --stats = p) == prometheus ]]
[[ $(offers doctor --si) == "" ]]
