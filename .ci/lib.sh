# shellcheck shell=bash disable=SC2034
# What ./dev and the scripts beside this file share.

build_packages=(gcc libc6-dev meson ninja-build pkg-config check libconfig-dev
    libcurl4-openssl-dev libjsmn-dev libjson-c-dev libmbedtls-dev libsqlite3-dev libzstd-dev
    zlib1g-dev)
test_packages=(ca-certificates g++ git jq openssl)
clang_packages=(clang-22 libclang-rt-22-dev llvm-22)

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# need [PACKAGE]...: installs the build's Debian packages and these. Where it cannot, it names them
# and goes on, since they may have come from elsewhere.
need() {
    local package missing=() as_root=()
    for package in "${build_packages[@]}" "$@"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)

    if command -v apt-get >/dev/null && command -v "${as_root[0]-env}" >/dev/null; then
        echo "Installing ${missing[*]}" >&2
        local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
            apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
        # One unreachable source fails the update, though the others may have all that we need.
        "${apt[@]}" update >&2 || true
        "${apt[@]}" install --no-install-recommends --no-remove "${missing[@]}" >/dev/null && return
    fi
    echo "This needs these Debian packages, or their equivalents: ${missing[*]}" >&2
}

# configure DIR [OPTION]...: sets a build directory up, once. Under CI a warning is an error.
configure() {
    local output
    [[ -e $1/build.ninja ]] || output=$(meson setup "$@" ${CI:+--werror} 2>&1) || die "$output"
}

# run_tests DIR [ARG]...: builds, runs `meson test`, and closes with the totals on one line. It
# appends them to the file $TOTALS, and the last words of each failed test to $FAILURES.
run_tests() {
    local log=$1/meson-logs/testlog.json status=0
    local failed='map(select(.result | IN("OK", "EXPECTEDFAIL", "SKIP") | not))'
    ninja -C "$1" ${CI:+--quiet}
    rm -f "$log"
    meson test -C "$1" --print-errorlogs "${@:2}" || status=$?
    [[ -e $log ]] || return "$status"
    jq -rs "$failed"'[] | "---- \(.result) \(.name)", (.stdout + .stderr | split("\n")[-40:][])' \
        "$log" >>"${FAILURES:-/dev/null}"
    jq -rs "($failed | length)"' as $failed | (map(select(.result == "SKIP")) | length) as $skipped
        | "\(length - $failed - $skipped) passed, \($failed) failed, \($skipped) skipped"' "$log" |
        tee -a "${TOTALS:-/dev/null}"
    return "$status"
}

# The same for an instrumented build. Meson and Check each have a limit by which they tell a hang.
run_slow_tests() {
    CK_TIMEOUT_MULTIPLIER=4 run_tests "$@" --timeout-multiplier 4
}

# build_product DIR: builds what gets installed, and no test.
build_product() {
    meson introspect "$1" --targets |
        jq -r --arg dir "$(realpath "$1")/" '.[] | select(.installed).filename[] | ltrimstr($dir)' |
        xargs ninja -C "$1" ${CI:+--quiet} >&2
}
