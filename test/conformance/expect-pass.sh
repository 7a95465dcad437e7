#!/bin/sh
# usage: expect-pass.sh SUITE PLUGIN [VERDICT:CASE]...
# The plugin must pass the whole suite, with these verdicts among the rest.
output=$("$1" "$2")
status=$?
printf '%s\n' "$output"
shift 2
for each; do
    printf '%s\n' "$output" | grep -q "^${each%:*} *${each#*:} " ||
        { echo "expected $each" && status=1; }
done
exit $status
