#!/usr/bin/env bash
# usage: check-elf.sh PROPERTY FILE...
# Checks what the linker really made, since a flag can be dropped without any error.
set -uo pipefail
export LC_ALL=C
status=0

fault() {
    echo "$file: $*"
    status=1
}

shows() {
    grep -Eq "$2" <<<"$(readelf --wide "$1" "$file")"
}

hardened() {
    shows --segments GNU_RELRO || fault "has no RELRO"
    shows --dynamic 'BIND_NOW|Flags:.* NOW' || fault "binds lazily"
    shows --segments 'GNU_STACK.* RW +0x' || fault "has an executable stack"
    shows --file-header 'Type: +DYN' || fault "is not position-independent"
    shows --dyn-syms __stack_chk_fail || fault "has no stack protector"
    ! shows --dynamic TEXTREL || fault "relocates its code"
}

fortified() {
    shows --dyn-syms '__[a-z]+_chk@' || fault "calls no fortified function"
}

one_symbol() {
    local symbols
    symbols=$(nm --dynamic --defined-only --format=just-symbols "$file")
    [[ $symbols == harness_telemetry_plugin ]] || fault "exports: ${symbols//$'\n'/ }"
}

only_libc() {
    local needed
    needed=$(readelf --dynamic "$file" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | grep -v '^ld-')
    [[ $needed =~ ^libc\.so[.0-9]*$ ]] || fault "needs: ${needed//$'\n'/ }"
}

for file in "${@:2}"; do
    case $1 in
    hardened) hardened ;;
    fortified) fortified ;;
    one-symbol) one_symbol ;;
    only-libc) only_libc ;;
    *) fault "no property is named $1" ;;
    esac
done
exit $status
