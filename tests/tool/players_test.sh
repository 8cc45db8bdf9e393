# shellcheck shell=bash disable=SC2016,SC2154
# `tickwork explore` with several players, on the bugs that are planted in party.c.

mkdir temporary
export TMPDIR=$PWD/temporary
ulimit -c 0

# finds BUG STATUS WORDS: a short walk with these words fails with the bug, and passes without it.
finds() {
    exits 1 "$TOOL" explore "$PARTY" --steps 2000000 -- "$1"
    printed "This walk fails the same way"
    printed "$3"
    (($(wc -l <failure.walk) <= 12)) || fail "the walk is too long"
    exits "$2" "$PARTY" --headless --walk failure.walk --artifacts temporary -- "$1"
    exits 0 "$PARTY" --headless --walk failure.walk
}

test_two_players_press_in_the_same_step() { finds coin 1 "player "; }
test_a_pad_is_unplugged_far_into_the_game() { finds flag 134 "unplug"; }
test_a_player_leaves_and_comes_back() { finds rejoin 1 "unplug"; }
test_another_player_tilts_a_stick() { finds aim 134 "stick right -1 "; }
test_a_trigger_is_half_pulled() { finds feather 134 " at 0."; }
test_a_pad_is_unplugged_with_a_button_down() { finds yank 134 "unplug"; }
test_every_seat_is_taken() { finds crowd 134 "player 3 "; }
test_two_fingers_touch() { finds pinch 134 "touch 1 down"; }

test_after_many_returns_the_journal_still_leads_to_every_players_state() {
    for seed in 1 2 3 4 5 6 7 8; do
        exits 0 "$PARTY" --headless --explore journal --seed $seed --steps 6000 --dump explored.json
        local trail step
        IFS= read -r -d '' trail <journal
        echo "$trail" >trail.walk
        step=$(sed -n 's/^  "step": \([0-9]*\),$/\1/p' explored.json)
        exits 0 "$PARTY" --headless --walk trail.walk --seed $seed --steps "$step" --dump walked.json
        exits 0 diff explored.json walked.json
    done
}

test_a_soak_meets_them_too_and_its_replay_repeats_each() {
    for bug in "coin 1" "rejoin 1" "aim 134" "crowd 134"; do
        exits "${bug#* }" "$PARTY" --headless --soak --steps 200000 -- "${bug% *}"
        local failure
        failure=$(grep '^party: ' <<<"$output")
        exits "${bug#* }" "$PARTY" --headless --replay party-*.replay
        printed "${failure%%. To see it again*}"
        rm party-*.replay
    done
}

test_a_game_that_quits_at_once_was_not_explored() {
    exits 2 "$TOOL" explore "$PARTY" --steps 1000 -- quit
    printed "nothing was explored"
}

test_the_command_to_watch_a_walk_can_be_pasted_into_a_shell() {
    exits 1 "$TOOL" explore "$PARTY" --steps 2000000 --out "it's.walk" -- pinch 'a b' '$(touch x)' ''
    eval "set -- ${output#*To watch it: }"
    equal "$(printf '[%s]' "$@")" "[$PARTY][--walk][it's.walk][--][pinch][a b][\$(touch x)][]"
}
