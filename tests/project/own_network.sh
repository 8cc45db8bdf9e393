#!/usr/bin/env bash
# Runs a command in a network of its own, which has only loopback: a desktop in a room offers every
# address that it has. The command's end ends all that it has started. The status is 77, a skipped
# test's, if this user can make no namespace.
#
#     own_network.sh COMMAND [ARGUMENT...]
set -euo pipefail
unshare=(unshare --map-root-user --net --pid --fork --kill-child --mount-proc)
"${unshare[@]}" true || exit 77
# A new display could not see which numbers are taken outside, so it gets a folder of its own.
# shellcheck disable=SC2016 # The inner shell expands these, and stays as the first process.
exec "${unshare[@]}" bash -ec '
    PATH=$PATH:/usr/sbin ip link set lo up
    [[ ! -d /tmp/.X11-unix ]] || mount -t tmpfs displays /tmp/.X11-unix
    "$@" || exit' own_network "$@"
