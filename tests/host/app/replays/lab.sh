# shellcheck shell=bash disable=SC2154
# Running lab.c. Only a replay can press a key in the lab while IDLE is set.

ulimit -c 0
mkdir temporary
export TMPDIR=$PWD/temporary
# So that a crash is a death by its signal in any build.
quiet=handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_sigill=0:handle_abort=0
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:$quiet TSAN_OPTIONS=${TSAN_OPTIONS:-}:$quiet

lab() { exits "$1" "$LAB" --headless "${@:2}"; }
replay() { IDLE=1 lab "$1" --replay "${@:2}"; }
hash() { echo "${output##*\"hash\": }"; }
died() { echo $((128 + $(kill -l "$1"))); }
