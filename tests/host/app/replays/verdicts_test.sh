# shellcheck shell=bash disable=SC2154
# A check that passes means something: none passes that verified nothing, or only a part.

# shellcheck source=tests/host/app/replays/lab.sh
source "$ROOT/tests/host/app/replays/lab.sh"

test_a_replay_that_was_cut_anywhere_is_no_check_but_can_be_watched() {
    lab 0 --steps 130 --record whole.replay
    local size whole
    whole=$(wc -c <whole.replay)
    mkdir checks
    # record/verdict tries every byte.
    for size in $(seq 0 23 $((whole - 2))) $((whole - 1)); do
        head -c "$size" whole.replay >"checks/$size.replay"
    done
    IDLE=1 exits 1 "$TOOL" check "$LAB" checks
    printed $'\n0 passed'

    replay 1 "checks/$size.replay" --report
    printed "was cut short after step 120, so it cannot be a check"
    printed '"steps": 120,'
    replay 1 "checks/$size.replay" --steps 5 --report
    replay 0 "checks/$size.replay" --no-verify
    exits 2 "$TOOL" diverge "$LAB" "$LAB" "checks/$size.replay"
    printed "agree up to step 120"
    printed "was cut short"
}

test_a_run_may_stop_at_the_step_that_was_asked_for() {
    echo "wait 30" >a.walk
    lab 0 --walk a.walk --record a.replay
    replay 0 a.replay --steps 29
    lab 0 --walk a.walk --steps 29
    printed "the run stopped before the walk ended"
}

test_a_sync_test_must_compare_the_steps_that_it_was_given() {
    lab 2 --sync-test 4 --steps 0
    printed "--sync-test has nothing to compare"
    lab 2 --sync-test 4 --frame a.png
    FAULT=SIGTERM lab 1 --sync-test 4 --steps 200
    printed "--sync-test has not passed: the run ended after 100 steps"
    FAULT=quit lab 0 --sync-test 4 --steps 200
}

test_a_game_that_calls_exit_does_not_pass() {
    echo "wait 200" >a.walk
    lab 0 --walk a.walk --record a.replay
    export FAULT='exit(0)'
    for flags in "--walk a.walk" "--replay a.replay" "--sync-test 2" "--soak --steps 200"; do
        # shellcheck disable=SC2086
        lab 1 $flags
        printed "the game called exit() in the middle of a check"
    done
    lab 0 --steps 200
}

test_a_main_that_drops_the_status_still_fails_its_checks() {
    mkdir checks
    lab 0 --steps 200 --record checks/a.replay
    export DEAF=1
    exits 0 "$TOOL" check "$LAB" checks
    FAULT=drift exits 1 "$TOOL" check "$LAB" checks
    printed "no longer matches at step 100"
    FAULT=drift replay 0 checks/a.replay
}
