# shellcheck shell=bash

# A public function that takes a world which it may change is one that the monkey has to call.
test_the_monkey_calls_each_function_that_changes_a_world() {
    only_on_linux
    nm --undefined-only "$MONKEY" | awk '{ print $2 }' | sort -u >called
    grep -rhoP '^[a-z].*\b\Ktw_\w+[^_](?=\(tw_world \*world)' "$ROOT/include" | sort -u >changing
    (($(wc -l <changing) > 40)) || fail "the headers were not read"
    equal "$(comm -13 called changing | xargs)" ""
}
