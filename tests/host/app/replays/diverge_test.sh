# shellcheck shell=bash disable=SC2016,SC2154
# `tickwork diverge`, with scripts that stand for builds with a fault.

ulimit -c 0
mkdir temporary
export TMPDIR=$PWD/temporary
"$LAB" --headless --steps 300 --record a.replay

# diverge STATUS GAME FAULT [OPTION...]: the sound lab against that.
diverge() {
    stub other "FAULT=$3 exec '$2' \"\$@\""
    exits "$1" "$TOOL" diverge "$LAB" ./other a.replay "${@:4}"
    equal "$(ls -A temporary)" ""
}

test_builds_that_agree_exit_0() {
    diverge 0 "$LAB" none
    printed "The builds agree up to step 300"
}

test_it_names_the_step_system_entity_component_field_and_values() {
    diverge 1 "$LAB" drift
    printed $'Step: 100\nSystem: fly\n  scene.ball.Ball.height is 2 in A, and 2.5 in B'
}

test_an_entity_that_one_lacks_is_named_once() {
    diverge 1 "$LAB" spawn
    printed $'System: fly\n  scene.guest exists only in B'
    did_not_print "guest.tw_name"
}

test_fields_and_systems_that_only_one_has_are_passed_over() {
    diverge 0 "$WIDER" none
    printed "only B has it: Ball.age"
    printed "only B has it: Marked"
    diverge 1 "$WIDER" drift
    printed $'Step: 100\nSystem: fly\n  scene.ball.Ball.height is 2 in A, and 2.5 in B'
}

test_a_system_that_only_one_has_can_be_the_cause() {
    diverge 1 "$WIDER" extra
    printed $'Step: 100\nSystem: grow_older, which only B runs at this point\n  scene.ball.Ball.kicks'
}

test_a_build_that_crashes_quits_or_hangs_is_named() {
    diverge 1 "$LAB" SIGABRT
    printed "B crashed with SIGABRT before the end of step 100"
    printed 'in step 100, in "fly"'
    diverge 1 "$LAB" enter
    printed "B crashed with SIGABRT before the end of step 0"
    diverge 1 "$LAB" quit
    printed "B quit before step 101"
    diverge 1 "$LAB" hang --timeout 3
    printed "before the end of step 100"
}

test_builds_that_start_differently_part_at_step_0() {
    diverge 1 "$LAB" head_start
    printed $'Step: 0\nSystem: enter\n  scene.ball.Ball.kicks is 0 in A, and 3 in B'
}

test_builds_that_both_crash_do_not_pass() {
    FAULT=SIGABRT exits 1 "$TOOL" diverge "$LAB" "$LAB" a.replay
    printed "A crashed with SIGABRT before the end of step 100"
    printed "B crashed with SIGABRT before the end of step 100"
}

test_bad_input_exits_2() {
    exits 2 "$TOOL" diverge "$LAB" "$LAB" missing.replay
    printed "cannot read missing.replay"
    exits 2 "$TOOL" diverge "$LAB" ./missing a.replay
    stub silent 'exit 0'
    exits 2 "$TOOL" diverge "$LAB" ./silent a.replay
    printed "./silent cannot play a.replay"
}
