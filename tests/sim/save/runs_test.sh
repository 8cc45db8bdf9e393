# shellcheck shell=bash disable=SC2154
# Saves across processes, and in walks, replays and explorations.

export HOME=$PWD/home XDG_DATA_HOME=$PWD/home/data
# With no GPU to open, thumbnails are grey and cost nothing.
export TICKWORK_RENDERER=gpu SDL_GPU_DRIVER=none

hash() { echo "${output##*\"hash\": }"; }
lines() { printf '%s\n' "${@:2}" >"$1"; }
tale() { exits "$1" "$TALE" --headless "${@:2}"; }

# goes_on GAME BEFORE AFTER: one process plays both and saves in between; another loads, and plays
# the second. They start with different seeds.
goes_on() {
    rm -rf saves
    lines whole.walk "seed 5" "$2" "wait 1" "save middle" "$3"
    lines loaded.walk "load middle" "$3"
    exits 0 "$GAMES/$1" --headless --walk whole.walk --saves saves --report
    local whole
    whole=$(hash)
    rm -f saves/profile.save* # It is as the first process ended, and no part of the slot.
    exits 0 "$GAMES/$1" --headless --walk loaded.walk --saves saves --report
    equal "$(hash)" "$whole"
    did_not_print "make no sense"
}

test_the_examples_go_on_in_a_new_process_as_if_they_had_never_stopped() {
    local battle=$'start Playing\nclick "Take a shield"\nhold fire left for 4s'
    goes_on shooter "$battle" "hold fire right for 3s"
    # Half-way through a slide, with the briefing up as a subscene.
    goes_on shooter $'start Title\nclick "Play"\nwait 10' \
        $'wait 1s\nclick "Take a shield"\nhold fire for 2s'
    goes_on pond $'click 240 110\nhold right for 1s' "hold down for 2s"
    goes_on sandbox $'click "Ragdoll"\nclick "Box"\nhold forward for 1s' "hold forward for 1s"
}

test_a_run_that_used_its_saves_replays_and_becomes_a_walk_without_them() {
    lines first.walk "press jump" "wait 20" "key F5"
    tale 0 --walk first.walk --saves saves
    lines saves/settings.txt "volume = 0.5" "player1.jump.key1 = K" "frame_cap = 500" \
        "dead_zone.stick = 0.5"
    lines second.walk "expect game.Profile.best == 1" "key K" "press pause" "wait 2" \
        "expect game.Profile.runs == 550" \
        'click "Save"' "wait 2" 'click "In the cave"' "wait 3" "expect state Playing" \
        "key Delete" "key F9" "wait 5" "expect game.Profile.best == 2"
    tale 0 --walk second.walk --saves saves --record a.replay --report --sync-test 4 -- notes
    local recorded
    recorded=$(hash)
    rm -r saves
    tale 0 --replay a.replay --report --sync-test 4
    equal "$(hash)" "$recorded"
    tale 0 --replay a.replay --no-verify --report
    equal "$(hash)" "$recorded"
    tale 0 --replay a.replay --to-walk a.walk
    tale 0 --walk a.walk --report
    equal "$(hash)" "$recorded"
    tale 2 --replay a.replay --saves saves
    [[ ! -e saves && ! -e home ]] || fail "a replay or a walk made a folder"
}

test_walks_and_explorations_have_empty_saves_of_their_own() {
    lines a.walk "press jump" "wait 9" "key F5"
    tale 0 --walk a.walk --saves home/data/Tale
    cp -r home before
    lines b.walk "expect game.Profile.best == 0" "press jump" "wait 3" "key F5" "wait 50" \
        "key F9" "wait 1" "expect step == 7"
    tale 0 --walk b.walk
    tale 0 --steps 5
    exits 0 "$TOOL" explore "$TALE" --steps 3000 --jobs 1
    diff -r home before
    lines c.walk "load quick"
    tale 1 --walk c.walk
    printed 'nothing is saved in the slot "quick"'
}

test_the_shooter_remembers_its_high_score() {
    exits 0 "$GAMES/shooter" --headless --saves saves --walk "$ROOT/examples/shooter/checks/best.walk"
    lines again.walk "start Title" 'expect text "Best 1234 by Ace"'
    exits 0 "$GAMES/shooter" --headless --saves saves --walk again.walk
    exits 1 "$GAMES/shooter" --headless --walk again.walk
}
