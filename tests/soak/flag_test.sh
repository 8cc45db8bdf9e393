# shellcheck shell=bash disable=SC2016,SC2154
# `--soak` and scripts/soak, on the faults that are planted in sieve.c.

soak() { exits "$1" "$SIEVE" --headless --soak --steps "${@:2}"; }

needs_a_measured_heap() { [[ $output != *"does not tell"* ]] || exit 77; }

test_both_players_get_past_the_menu_and_play_on_after_a_quit() {
    soak 0 1500 --report
    local some='[1-9][0-9]*'
    [[ $output =~ fired\ $some\ and\ $some\ times,\ and\ quit\ $some ]] || fail "it did not play"
    printed "Time in states: Title "
    printed ", Playing "
    printed '"steps": 1500'
    printed "Memory is not judged"
    equal "$(ls -A)" ""
}

test_a_seed_repeats_a_run() {
    last_line() { "$SIEVE" --headless --soak --steps 500 --report "$@" | tail -1; }
    equal "$(last_line --seed 5 --sync-test 2)" "$(last_line --seed 5)"
    [[ $(last_line --seed 5) != "$(last_line --seed 6)" ]] || fail "the seed changes nothing"
}

test_an_hour_of_scenes_text_and_saves_is_flat() {
    soak 0 7200
    needs_a_measured_heap
    printed "  0:02:30  step 300 "
    printed "  1:00:00  step 7200 "
    printed "Memory is flat"
}

test_memory_that_grows_fails() {
    soak 0 1
    needs_a_measured_heap
    soak 1 7200 -- leak
    printed "after 7200 steps: memory grows: at most "
    exits 1 "$SIEVE" --headless --replay sieve-soak-*.replay
    printed "after 7200 steps: memory grows: at most "
}

test_each_fault_ends_the_run() {
    soak 1 9000 --seed 3 -- error
    printed "--soak failed with seed 3 after "
    printed "the game logged an error: the sieve has a hole"
    soak 1 9000 -- picture
    printed "the game logged an error: the picture has a hole"
    soak 1 9000 -- nan
    printed "Tally.level"
    soak 1 9000 -- invariant
    printed "the invariant the_sieve_holds is broken"
}

test_each_fault_leaves_a_private_replay_that_fails_in_the_same_step() {
    umask 0
    for fault in error picture nan invariant last_words; do
        soak 1 3000 -- $fault
        local failure file
        failure=$(grep -F -- "--soak failed" <<<"$output")
        [[ $output != *"quit 0 times"* ]] || fail "it had no quit to play on after"
        file=$(find . -name 'sieve-soak-*.replay' -perm 600)
        printed "To see it again: --replay $file"
        exits 1 "$SIEVE" --headless --replay "$file"
        printed "$failure"
        MENDED=1 exits 0 "$SIEVE" --headless --replay "$file" --no-verify
        rm "$file"
    done
}

test_the_replay_goes_where_the_flags_say_and_passes_once_the_game_is_mended() {
    soak 1 9000 --artifacts kept -- error
    soak 1 9000 --record a.replay -- error
    printed "To see it again: --replay a.replay"
    equal "$(ls -A)" $'a.replay\nkept'
    for file in a.replay kept/*.replay; do
        exits 1 "$SIEVE" --headless --replay "$file"
        MENDED=1 exits 0 "$SIEVE" --headless --replay "$file"
    done
}

test_flags_that_do_not_go_with_it_are_refused() {
    exits 2 "$SIEVE" --headless --soak
    printed "--soak needs --steps"
    soak 2 0
    for flag in --saves --walk --replay; do
        soak 2 10 "$flag" file
        printed "$flag"
    done
    equal "$(ls -A)" ""
}

test_the_script_plays_every_game_and_names_those_that_fail() {
    stub bin/sound 'echo "given $*"'
    stub bin/leaky 'exit 1'
    exits 1 "$ROOT/scripts/soak" bin leaky sound
    printed "given --headless --soak --steps 5184000 --seed 1"
    printed "1 passed, 1 failed: leaky"
    exits 0 env STEPS=9 SEED=4 "$ROOT/scripts/soak" bin sound
    printed "--steps 9 --seed 4"
    exits 1 "$ROOT/scripts/soak" bin
    printed "== shooter"
}
