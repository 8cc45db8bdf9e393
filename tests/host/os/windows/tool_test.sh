# shellcheck shell=bash disable=SC2154
# The tool for Windows, under Wine, in a folder whose name is in several scripts.

mkdir 'Zoë Жук 太郎'
cd 'Zoë Жук 太郎' || exit
cp "$SUBJECT" игра.exe

tool() { "$WINE" "$TOOL" "$@"; }

test_a_game_opens_no_console_and_needs_only_the_systems_libraries() {
    exits 0 "$OBJDUMP" -p "$SUBJECT" >/dev/null
    printed "(Windows GUI)"
    local libraries system='kernel32|user32|gdi32|advapi32|shell32|ole32|oleaut32|imm32|winmm|version'
    libraries=$(sed -n 's/.*DLL Name: //p' <<<"$output")
    [[ -n $libraries ]] || fail "objdump listed no libraries"
    equal "$(grep -viE "^($system|setupapi|hid|msvcrt|ucrtbase|api-ms-win-.*)\.dll$" <<<"$libraries")" ""
}

test_new_writes_the_same_bytes_as_elsewhere() {
    exits 0 tool new '新しい\my game'
    printed "Made the game my_game"
    printed 'cd "新しい\my game"'
    cmp '新しい/my game/assets/hero.png' "$ROOT/tools/tickwork/template/assets/hero.png"
    cmp '新しい/my game/checks/first_coin.walk' "$ROOT/tools/tickwork/template/checks/first_coin.walk"
    exits 2 tool new '新しい/MY GAME'
    printed "is already there"
    exits 0 tool new '(aux)'
    printed "Made the game aux_game"
}

test_check_tells_a_pass_from_a_failure_and_a_crash() {
    mkdir -p проверки/内
    printf 'wait 5\r\nexpect step == 5\r\n' >проверки/内/good.walk
    printf 'wait 5\nexpect step == 6\n' >проверки/wrong.walk
    echo 'wait 50' >проверки/long.walk
    exits 1 tool check '.\игра.exe' "проверки\\" --junit отчёт.xml --artifacts 跡 -- null
    printed "ok   内/good.walk"
    printed "FAIL wrong.walk"
    printed "FAIL long.walk crashed with SIGSEGV"
    printed "1 passed, 2 failed"
    did_not_print $'\r'
    grep -q '内/good.walk' отчёт.xml || fail "the report lacks a check"
    [[ -n $(find 跡 -name 'игра-crash-*.replay') ]] || fail "the crash left no replay"
}

test_explore_shrinks_a_crash_to_a_walk() {
    exits 1 tool explore игра.exe --steps 100000 -- jump
    printed "crashed with SIGSEGV"
    printed "This walk fails the same way"
    exits 0 "$WINE" игра.exe --headless --walk failure.walk
    exits 5 "$WINE" игра.exe --headless --walk failure.walk --artifacts . -- jump
}

test_diverge_names_the_step_and_the_field() {
    cp игра.exe drifting.exe
    exits 0 "$WINE" игра.exe --headless --steps 60 --record 録.replay
    exits 0 tool diverge игра.exe игра.exe 録.replay
    exits 1 tool diverge игра.exe drifting.exe 録.replay
    printed $'Step: 30\nSystem: obey'
    printed "Profile.drift is 0 in A, and 1 in B"
}

test_preview_draws_a_map() {
    cp -r "$ROOT/examples/platformer/assets" 絵
    local map
    map=$(find 絵 -name '*.tm[xj]' | sort | head -n1)
    exits 0 tool preview "${map//\//\\}" карта.png
    equal "$(head -c4 карта.png | tail -c3)" PNG
    did_not_print "error"
}
