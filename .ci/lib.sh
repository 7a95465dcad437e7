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

# run_tests DIR [ARG]...: builds, runs `meson test`, and closes with the totals on one line, which
# it also appends to the file $TOTALS.
run_tests() {
    local log=$1/meson-logs/testlog.txt status=0
    ninja -C "$1"
    rm -f "$log"
    meson test -C "$1" --print-errorlogs "${@:2}" || status=$?
    [[ ! -e $log ]] || awk -F: '
        /^(Ok|Expected Fail|Fail|Unexpected Pass|Skipped|Timeout): +[0-9]+ *$/ { n[$1] = $2 }
        END {
            printf "%d passed, %d failed, %d skipped\n", n["Ok"] + n["Expected Fail"],
                n["Fail"] + n["Unexpected Pass"] + n["Timeout"], n["Skipped"]
        }' "$log" | tee -a "${TOTALS:-/dev/null}"
    return "$status"
}

# build_product DIR: builds what gets installed, and no test.
build_product() {
    meson introspect "$1" --targets |
        jq -r --arg dir "$(realpath "$1")/" '.[] | select(.installed).filename[] | ltrimstr($dir)' |
        xargs ninja -C "$1" >&2
}
