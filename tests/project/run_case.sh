#!/usr/bin/env bash
# Runs one function of a test script in an empty folder, whose path has a space in it.
#
#     run_case.sh SCRIPT FUNCTION [ARGUMENT...]
set -euo pipefail

fail() { echo "failed: $*" >&2 && exit 1; }
only_on_linux() { [[ $(uname -s) == Linux ]] || exit 77; }

# exits STATUS COMMAND...: runs the command, and keeps what it prints in `output`.
exits() {
    local status=0
    output=$("${@:2}" 2>&1) || status=$?
    echo "$output"
    ((status == $1)) || fail "the exit status is $status, not $1: ${*:2}"
}

printed() { [[ $output == *"$1"* ]] || fail "this was not printed: $1"; }
did_not_print() { [[ $output != *"$1"* ]] || fail "this was printed: $1"; }
equal() { [[ $1 == "$2" ]] || fail "expected '$2', but found '$1'"; }

# stub PATH CODE: writes a shell script.
stub() {
    mkdir -p "$(dirname "$1")"
    rm -f "$1"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

scratch=$(mktemp -d "${TMPDIR:-/tmp}/tickwork test.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd -P "$scratch"
# shellcheck source=/dev/null
source "$1"
"${@:2}"
