# shellcheck shell=bash disable=SC2016,SC2154
# `tickwork check --online`, on arena.c and the faults that are planted in it.

checks=$ROOT/tests/tool/arena_checks
mkdir temporary
export TMPDIR=$PWD/temporary

# finds FAULT WORDS
finds() {
    exits 1 "$TOOL" check --online 3 "$ARENA" "$checks/slots.walk" --artifacts kept -- "$1"
    printed "$2"
}

test_a_sound_game_passes_with_every_seed() {
    exits 0 "$TOOL" check --online 5 --seeds "$SEEDS" --jobs 1 "$ARENA" "$checks"
    printed "$((2 * SEEDS)) passed, 0 failed"
}

test_machines_beyond_the_seats_watch_or_find_the_match_full() {
    exits 0 "$ARENA" --headless --walk "$checks/slots.walk" --check-online 24
    printed "finds the match full"
}

test_a_static_counter_is_a_desync_that_names_its_field() {
    finds static "desync at step"
    printed "hero0.Hero.hits"
}
test_state_that_is_kept_outside_the_game_is_found() { finds hidden "hero0.Hero.hits"; }
test_a_rule_that_asks_who_is_local_is_found() { finds local "tw_is_local_player"; }
test_drawing_that_changes_the_rules_is_found() { finds drawn "differs from the host"; }
test_an_invariant_that_a_guest_breaks_is_found() { finds crowd "there_is_room"; }

test_a_failure_leaves_replays_and_a_command_that_repeats_it() {
    cp "$checks/slots.walk" "it's a.walk"
    exits 1 "$TOOL" check --online 3 --seed 7 "$ARENA" . --artifacts kept --junit report.xml \
        --html report.html -- crowd
    printed "it's a.walk.seed-7"
    exits 0 grep -c "To repeat it" report.xml report.html
    exits 1 "$TOOL" check --online 3 --seed 7 "$ARENA" "./it's a.walk" --artifacts kept -- crowd
    local story command
    story=$(grep ' s  \|there_is_room' <<<"$output")
    command=$(sed -n 's/^ *To repeat it: tickwork//p' <<<"$output")
    exits 1 bash -c '"$TOOL"'"$command"
    [[ $(grep ' s  \|there_is_room' <<<"$output") == "$story" ]] || fail "it went another way"
    local replays=(kept/*.out/arena-machine1-*.replay)
    exits 0 test -s "${replays[0]}"
    exits 0 "$ARENA" --headless --replay "${replays[0]}"
}

test_the_hosts_set_save_and_load_take_effect() {
    printf '%s\n' 'click "Play"' 'set hero0.Hero.hits -5000' >set.walk
    exits 1 "$TOOL" check --online 2 "$ARENA" set.walk
    printed "hits_are_never_negative"
    printf '%s\n' 'start Playing' 'wait 5' 'save first' 'wait 5' 'load first' >load.walk
    exits 1 "$TOOL" check --online 2 "$ARENA" load.walk -- loaded
    printed "the slot first is loaded"
}

test_expectations_are_not_judged_and_nothing_waits_for_ever() {
    printf '%s\n' 'expect step == 99' 'frame none' 'click "Nothing"' 'set nobody.Hero.hits 1' \
        'until step == 0 within 100000000' 'until count Hero == 9 within 100000000' >lost.walk
    exits 0 "$TOOL" check --online 2 "$ARENA" lost.walk
    echo 'press nothing' >wrong.walk
    exits 1 "$TOOL" check --online 2 "$ARENA" wrong.walk
    printed 'there is no action "nothing"'
}

test_seeds_are_dealt_to_shards_and_replays_are_passed_over() {
    echo "wait 1" >a.walk
    touch b.replay
    exits 0 "$TOOL" check --online 2 --seed 5 --seeds 3 --shard 2/2 "$ARENA" .
    printed "a.walk.seed-6"
    printed "1 passed, 0 failed"
}

test_misuse_is_refused() {
    exits 2 "$TOOL" check --online 2 "$PARTY" "$checks"
    printed "--online needs a game with ONLINE"
    exits 2 "$TOOL" check --seeds 2 "$ARENA" "$checks"
    printed "--seeds needs --online"
    exits 2 "$TOOL" check --online 2 --update "$ARENA" "$checks"
    exits 2 "$TOOL" check --online 1 "$ARENA" "$checks"
    exits 2 "$TOOL" check --online 25 "$ARENA" "$checks"
    exits 2 "$ARENA" --headless --check-online 2
    printed "needs --headless and --walk"
    exits 2 "$ARENA" --headless --walk "$checks/slots.walk" --check-online 2 --report
}
