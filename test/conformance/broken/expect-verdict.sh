#!/bin/sh
# usage: expect-verdict.sh SUITE PLUGIN CASE VERDICT TEXT
# Runs one case, which must end with this verdict, say this text, and fail the suite.
output=$("$1" --case "$3" "$2")
status=$?
printf '%s\n' "$output"
case $status:$output in
"1:$4 "*"$5"*) ;;
*) echo "expected exit status 1, $4 and \"$5\"; the status was $status" && exit 1 ;;
esac
