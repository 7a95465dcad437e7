#!/bin/sh
# usage: expect-proven.sh SUITE CASE...
# The suite must have no case but these.
cases=$("$1" --list) || exit
shift
! printf '%s\n' "$cases" | cut -d ' ' -f 1 | grep -vxF "$(printf '%s\n' "$@")"
