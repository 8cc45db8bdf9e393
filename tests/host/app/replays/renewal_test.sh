# shellcheck shell=bash disable=SC2154
# Replays of other engines, and `--update`. Version 0.1.0 wrote the fixture, with
# `lab --headless --steps 250 --seed 9 --record lab-0.1.0.replay -- abc`.

# shellcheck source=tests/host/app/replays/lab.sh
source "$ROOT/tests/host/app/replays/lab.sh"

old=$ROOT/tests/host/app/replays/fixtures/lab-0.1.0.replay

leaves_no_other_file() { equal "$(find . -type f | LC_ALL=C sort | xargs)" "$*"; }

# The drift makes sure that the hashes differ, whatever this engine has changed.
test_an_older_engines_replay_plays_to_its_end_and_fails_with_that_reason() {
    export FAULT=drift
    lab 0 --steps 250 --seed 9 --report -- abc
    local expected
    expected=$(hash)
    replay 1 "$old" --report
    printed "holds hashes that an older engine computed"
    printed "The engine was version 0.1.0, and is "
    printed "its input played to step 250 of 250"
    printed "--update renews it"
    did_not_print "no longer matches"
    equal "$(hash)" "$expected"
}

test_updating_gives_what_this_engine_would_have_recorded() {
    lab 0 --steps 250 --seed 9 --record new.replay -- abc
    cp "$old" a.replay
    replay 0 a.replay --update
    printed "renewed a.replay"
    cmp a.replay new.replay
    leaves_no_other_file ./a.replay ./new.replay
}

test_the_tool_renews_other_engines_replays_and_this_ones_only_by_name() {
    mkdir checks
    cp "$old" checks/old.replay
    lab 0 --steps 250 --record checks/changed.replay
    lab 0 --steps 50 --record checks/same.replay
    ln checks/same.replay same
    export IDLE=1 FAULT=drift
    exits 1 "$TOOL" check "$LAB" checks
    printed "an older engine"
    printed "1 passed, 2 failed"
    cp checks/changed.replay before
    exits 1 "$TOOL" check "$LAB" checks --update --sync-test 2
    printed "changed.replay no longer matches at step 100"
    printed "renewed checks/old.replay"
    printed "2 passed, 1 failed"
    cmp checks/changed.replay before
    for name in changed same; do
        exits 0 "$TOOL" check "$LAB" checks/$name.replay --update
    done
    [[ checks/same.replay -ef same ]] || fail "a replay that matched was written again"
    exits 0 "$TOOL" check "$LAB" checks
}

test_a_run_that_goes_wrong_renews_nothing() {
    cp "$old" a.replay
    for fault in quit error nan last_words SIGTERM; do
        FAULT=$fault replay 1 a.replay --update
        printed "a.replay is not renewed"
    done
    FAULT='exit(0)' replay 1 a.replay --update
    FAULT=SIGABRT replay "$(died ABRT)" a.replay --update
    FAULT='exit' replay "$(died ABRT)" a.replay --update
    FAULT=SIGKILL replay "$(died KILL)" a.replay --update
    cmp a.replay "$old"
    leaves_no_other_file ./a.replay
}

test_nor_does_one_that_records_over_its_own_replay() {
    cp "$old" a.replay
    FAULT=quit replay 1 a.replay --no-verify --record a.replay
    FAULT=SIGTERM replay 1 a.replay --no-verify --record ./a.replay
    FAULT=SIGKILL replay "$(died KILL)" a.replay --no-verify --record a.replay
    cmp a.replay "$old"
    replay 0 a.replay --no-verify --record a.replay --steps 70
    replay 0 a.replay --report
    printed '"steps": 70,'
}

test_a_cut_replay_is_not_renewed() {
    head -c 300 "$old" | tee a.replay >before
    replay 1 a.replay --update
    printed "was cut short"
    cmp a.replay before
}

test_a_write_that_fails_leaves_the_old_file() {
    cp "$old" a.replay
    trap '' XFSZ
    IDLE=1 exits 2 bash -c 'ulimit -f 0; exec "$@"' - "$LAB" --headless --replay a.replay --update
    printed "cannot write a.replay"
    cmp a.replay "$old"
    leaves_no_other_file ./a.replay
}

test_a_crashs_replay_still_guards_the_crash_when_it_is_renewed() {
    FAULT=SIGABRT lab "$(died ABRT)" --steps 200 --record step.replay
    FAULT=draw lab "$(died ABRT)" --steps 100 --frame out.png --record draw.replay
    for name in step draw; do
        FAULT=head_start replay 0 $name.replay --update
        FAULT=head_start replay 0 $name.replay --report
        printed "ends in a crash: SIGABRT"
        printed '"steps": 100,'
        replay 0 $name.replay --update
    done
    FAULT=SIGABRT replay "$(died ABRT)" step.replay
    FAULT=draw replay "$(died ABRT)" draw.replay
}

test_updating_a_mended_crashs_replay_lets_it_verify_its_last_second() {
    FAULT=SIGABRT lab "$(died ABRT)" --steps 200 --artifacts .
    replay 0 lab-crash-*.replay --update
    FAULT=drift replay 1 lab-crash-*.replay
    printed "no longer matches at step 100."
}

test_flags_that_would_renew_something_else_are_refused() {
    cp "$old" a.replay
    for flag in --steps=5 --record=b.replay --no-verify --to-walk=a.walk --seed=1; do
        replay 2 a.replay --update "$flag"
        printed "${flag%=*}"
    done
    cmp a.replay "$old"
}

test_a_walk_does_not_expect_another_engines_hash() {
    replay 0 "$old" --to-walk a.walk
    printed "the walk expects no hash"
    IDLE=1 FAULT=drift lab 0 --walk a.walk --report
    printed '"steps": 250,'
}

test_the_engines_fingerprint_is_the_last_pinned_hash() {
    local pinned
    read -r _ pinned _ < <(tail -n1 "$ROOT/tests/cross/pins.txt")
    grep -qF "\"$pinned\"" "$ROOT/src/play/replay/fingerprint.h" ||
        fail "src/play/replay/fingerprint.h is not of these pins; make pin writes both"
}
