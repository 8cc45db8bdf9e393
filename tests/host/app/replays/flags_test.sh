# shellcheck shell=bash disable=SC2154
# `--record` and `--replay`, and what a crash leaves behind.

# shellcheck source=tests/host/app/replays/lab.sh
source "$ROOT/tests/host/app/replays/lab.sh"

test_a_replay_repeats_the_seed_arguments_and_input() {
    lab 0 --steps 250 --seed 9 --record a.replay --report -- abc
    local recorded
    recorded=$(hash)
    replay 0 a.replay --report
    printed '"steps": 250,'
    equal "$(hash)" "$recorded"
    replay 0 a.replay --report --sync-test 8 --fps 7 --record b.replay
    equal "$(hash)" "$recorded"
    cmp a.replay b.replay
    replay 0 a.replay --steps 20 --report
    printed '"steps": 20,'
    replay 2 a.replay --seed 8
    printed "a.replay has the seed 9"
}

test_a_changed_game_fails_at_its_step_and_can_be_recorded_again() {
    lab 0 --steps 250 --record a.replay
    export FAULT=drift
    replay 1 a.replay
    printed "a.replay no longer matches at step 100."
    replay 0 a.replay --no-verify --record a.replay --report
    printed '"steps": 250,'
    replay 0 a.replay
    FAULT='' replay 1 a.replay
}

test_a_replay_that_is_not_verified_takes_another_seed_and_arguments() {
    lab 0 --steps 50 --seed 9 --report -- abcde
    local expected
    expected=$(hash)
    lab 0 --steps 50 --record a.replay -- abc
    replay 0 a.replay --no-verify --seed 9 --report -- abcde
    equal "$(hash)" "$expected"
    replay 0 a.replay --no-verify --to-walk a.walk
    equal "$(grep -c expect a.walk)" 0
}

test_a_crashs_replay_is_verified_by_its_whole_hash_each_second() {
    FAULT='exit' lab "$(died ABRT)" --steps 200
    FAULT=drift replay 1 lab-crash-*.replay
    printed "no longer matches at step 120 (it was last compared at step 60)."
}

test_a_walk_keeps_out_input_that_its_replay_did_not_have() {
    IDLE=1 lab 0 --steps 50 --record a.replay
    lab 0 --replay a.replay --to-walk a.walk
    lab 0 --walk a.walk
}

test_a_game_that_quits_early_does_not_match() {
    lab 0 --steps 250 --record a.replay
    FAULT=quit replay 1 a.replay
    printed "the game quit at step 100 of 250"
}

test_a_replay_that_is_interrupted_has_not_passed() {
    lab 0 --steps 250 --record a.replay
    FAULT=SIGTERM replay 1 a.replay --report
    printed "a.replay is not verified: the run was interrupted at step 100 of 250"
    printed '"steps": 100,'
    FAULT=SIGTERM replay 0 a.replay --no-verify
}

test_a_replay_becomes_a_walk_even_if_it_ends_in_a_crash_or_a_quit() {
    lab 0 --steps 250 --record a.replay --report -- 'a "b"' c
    local recorded
    recorded=$(hash)
    IDLE=1 exits 0 "$LAB" --replay a.replay --to-walk a.walk
    equal "$(sed -n 1,5p a.walk)" $'seed 1\narguments "a \\"b\\"" c\nwait 9\nhold jump\nwait 1'
    IDLE=1 lab 0 --walk a.walk --report --record b.replay
    equal "$(hash)" "$recorded"
    cmp a.replay b.replay

    export FAULT=SIGABRT
    lab "$(died ABRT)" --record a.replay
    replay 0 a.replay --to-walk a.walk
    IDLE=1 lab "$(died ABRT)" --walk a.walk
    printed 'in step 100, in "fly"'

    export FAULT=quit
    lab 0 --record a.replay
    replay 0 a.replay --to-walk a.walk
    IDLE=1 lab 0 --walk a.walk
}

test_a_conversion_quotes_the_languages_words_and_owns_up_to_what_it_cannot_spell() {
    lab 0 --steps 3 --record a.replay -- All $'caf\xe9'
    replay 2 a.replay --to-walk a.walk
    printed "needs mending: a.walk:2: the byte 0xe9 is not UTF-8"
    equal "$(sed -n 2p a.walk)" $'arguments "All" "caf\xe9"'
}

test_what_is_not_this_games_replay_exits_2() {
    replay 2 missing.replay
    printed "cannot read missing.replay"
    replay 2 temporary
    echo "wait 30" >a.walk
    replay 2 a.walk
    printed "a.walk is not a replay"
    replay 2 "$ROOT/tests/fuzz/seeds/replay/format1.replay"
    printed 'another game: of "Swarm", and this is "Lab"'
}

test_a_recording_that_cannot_start_leaves_the_old_file() {
    echo precious >a.replay
    replay 2 missing.replay --record a.replay
    replay 2 a.replay --record a.replay
    SDL_VIDEO_DRIVER=none exits 2 "$LAB" --record a.replay
    FAULT=enter lab "$(died ABRT)" --record a.replay
    equal "$(cat a.replay)" precious
    lab 2 --record nowhere/a.replay
    printed "--record: cannot write nowhere/a.replay"
}

test_no_output_writes_over_what_is_played_or_over_another() {
    echo "wait 30" >a.walk
    lab 0 --walk a.walk --record a.replay
    cp a.replay before.replay
    ln -s a.replay link
    for flag in --record --dump --frame; do
        lab 2 --walk a.walk "$flag" ./a.walk
        printed "$flag would write over a.walk, which is being played"
        replay 2 a.replay "$flag" link
    done
    replay 2 a.replay --to-walk "$PWD/a.replay"
    replay 2 a.replay --no-verify --dump a.replay
    equal "$(cat a.walk)" "wait 30"
    cmp a.replay before.replay
    lab 2 --steps 1 --record out --dump out
    printed "--dump and --record would both write out"
    lab 0 --steps 1 --record /dev/null --dump /dev/null
}

test_a_flag_that_would_do_nothing_or_mislead_is_refused() {
    lab 0 --steps 30 --record a.replay
    lab 2 --steps 1 --update
    printed "--update needs --walk or --replay"
    lab 2 --to-walk a.walk
    printed "--to-walk needs --replay"
    for flag in --steps=5 --frame=a.png --dump=a.json --record=b.replay --sync-test=2 --report; do
        replay 2 a.replay --to-walk a.walk "$flag"
        printed "cannot be used with ${flag%=*}"
    done
    equal "$(find . -type f)" ./a.replay
}

test_a_full_disk_is_an_error() {
    only_on_linux
    lab 2 --steps 5 --record /dev/full
    printed "--record: cannot write /dev/full: No space"
    lab 0 --steps 5 --record a.replay
    replay 2 a.replay --to-walk /dev/full
    printed "--to-walk: cannot write /dev/full: No space"
}

test_a_killed_recording_plays_up_to_its_last_second() {
    FAULT=SIGKILL lab "$(died KILL)" --record a.replay
    replay 1 a.replay --report
    printed "a.replay was cut short, and ends after step 60"
    printed '"steps": 60,'
}

# crashes FAULT SIGNAL WHERE [FLAG...]: and so does the replay that it leaves.
crashes() {
    FAULT=$1 lab "$(died "$2")" --steps 200 "${@:4}"
    printed "crashed with SIG$2 $3. To see it again: --replay "
    local file=${output#*--replay }
    file=${file%%$'\n'*}
    FAULT=$1 replay "$(died "$2")" "$file"
    printed "crashed with SIG$2 $3."
    replay 0 "$file"
    printed "ends in a crash: SIG$2 $3"
    rm "$file"
    equal "$(find . -type f)" ""
}

test_each_fatal_signal_leaves_a_replay_that_repeats_it() {
    for name in SEGV BUS FPE ILL ABRT; do
        crashes "SIG$name" "$name" 'in step 100, in "fly"'
        crashes "SIG$name" "$name" 'in step 100, in "fly"' --record a.replay
    done
    crashes null SEGV 'in step 100, in "fly"' --sync-test 4 --artifacts temporary
}

test_a_crash_leaves_its_replay_in_the_folder_for_its_kind_of_run() {
    export FAULT=SIGABRT
    lab "$(died ABRT)" --artifacts new
    printed "--replay new/lab-crash-"
    lab "$(died ABRT)" --artifacts /dev/null/new
    printed "--replay $TMPDIR/lab-crash-"
    echo "wait 200" >a.walk
    lab "$(died ABRT)" --walk a.walk
    printed "--replay $TMPDIR/lab-crash-"
    lab "$(died ABRT)"
    printed "--replay ./lab-crash-"
}

test_a_stack_overflow_does_too() {
    only_on_linux
    crashes overflow SEGV 'in step 100, in "fly"'
}

test_so_does_a_crash_outside_a_step() {
    crashes enter ABRT 'in step 0, in "enter"'
    crashes frame ABRT 'after step 100, in "begin_frame"'
    crashes exit ABRT 'in step 200, in "exit"'
}

test_a_crash_while_drawing_repeats_with_no_picture() {
    crashes draw ABRT 'while drawing step 100, in "paint"' --steps 100 --frame out.png
}

test_a_null_pointer_gets_a_hint_and_another_fault_does_not() {
    FAULT=null lab "$(died SEGV)" --steps 200
    printed "It used a NULL pointer"
    FAULT=SIGSEGV lab "$(died SEGV)" --steps 200
    did_not_print "NULL"
}

test_a_sanitizer_still_reports_the_fault() {
    [[ $SANITIZE == *address* ]] || exit 77
    output=$(FAULT=null ASAN_OPTIONS='' "$LAB" --headless 2>&1) || true
    printed 'crashed with SIGSEGV in step 100, in "fly"'
    printed "AddressSanitizer: SEGV on unknown address 0x000000000010"
}
