# shellcheck shell=bash

# Offers these words in place of file names.
_harness_telemetry_offer() {
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$*" -- "$current")
}

_harness_telemetry() {
    local current=$2 previous=$3 options
    local config='--config --project --plugin --harness'
    local run='--stats --metrics-file --since --host-version'
    COMPREPLY=()
    # Bash splits --stats=json into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    case ${COMP_WORDS[1]} in
    export) options="$config $run --live" ;;
    watch) options="$config $run" ;;
    doctor) options="$config --json" ;;
    redact) options=-z ;;
    esac

    if ((COMP_CWORD == 1)); then
        _harness_telemetry_offer export watch doctor redact --help --version
    elif [[ $previous == --stats ]]; then
        _harness_telemetry_offer text json prometheus
    elif [[ $previous == --since ]]; then
        _harness_telemetry_offer 15m 1h 24h
    elif [[ $previous == --harness || $previous == --host-version ]]; then
        _harness_telemetry_offer
    elif [[ $current == -* ]]; then
        _harness_telemetry_offer "$options" --help
    fi
}

_harness_telemetry_conformance() {
    local current=$2 previous=$3
    COMPREPLY=()
    if [[ $previous == --case ]]; then
        _harness_telemetry_offer "$("$1" --list | cut -d ' ' -f 1)"
    elif [[ $current == -* ]]; then
        _harness_telemetry_offer --list --case --help --version
    fi
}

complete -o default -F _harness_telemetry harness-telemetry
complete -o default -F _harness_telemetry_conformance harness-telemetry-conformance
