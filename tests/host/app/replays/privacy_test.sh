# shellcheck shell=bash disable=SC2016,SC2154
# A replay holds what a player typed and saved, so other users cannot read it.

# shellcheck source=tests/host/app/replays/lab.sh
source "$ROOT/tests/host/app/replays/lab.sh"

umask 0

has_mode() { [[ $(find "$1" -perm "$2") ]] || fail "$1 does not have the mode $2"; }

test_only_its_owner_can_read_a_crashs_replay() {
    FAULT=SIGABRT lab "$(died ABRT)"
    has_mode lab-crash-*.replay 600
    FAULT=SIGABRT lab "$(died ABRT)" --artifacts kept
    has_mode kept/lab-crash-*.replay 600
}

test_so_it_is_with_a_recording_its_walk_and_a_dump() {
    touch old.replay old.walk old.json
    for name in new old; do
        lab 0 --steps 5 --record $name.replay --dump $name.json
        has_mode $name.json 600
        has_mode $name.replay 600
        replay 0 $name.replay --to-walk $name.walk
        has_mode $name.walk 600
    done
}

test_a_renewed_replay_keeps_its_mode() {
    for mode in 600 644; do
        lab 0 --steps 5 --record a.replay
        chmod $mode a.replay
        FAULT=head_start replay 0 a.replay --update
        printed renewed
        has_mode a.replay $mode
    done
}

test_a_name_that_is_taken_neither_gets_the_replay_nor_loses_it() {
    echo precious >other
    stub game 'ln -s other lab-crash-$$.replay; touch "$TMPDIR/lab-crash-$$.replay"; exec "$LAB" "$@"'
    FAULT=SIGABRT exits "$(died ABRT)" ./game --headless
    equal "$(cat other temporary/*)" precious
    local file=${output#*--replay }
    has_mode "$file" 600
    FAULT=SIGABRT replay "$(died ABRT)" "$file"
}
