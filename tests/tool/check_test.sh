# shellcheck shell=bash disable=SC2016,SC2154
# `tickwork check`, with a stand-in game that runs each check as a shell script. There, $2 is
# --walk or --replay, $3 the file and $5 the folder for pictures.

mkdir checks temporary
export TMPDIR=$PWD/temporary
stub game '. "$3"'

check() { exits "$1" "$TOOL" check ./game checks "${@:2}"; }
ends_with() { equal "${output##*$'\n'}" "$1"; }
holds() { grep -qF -- "$2" "$1" || fail "$1 does not hold: $2"; }

test_every_walk_and_replay_runs_in_any_letter_case_and_folder() {
    mkdir -p checks/deep/er
    ln -s .. checks/deep/loop
    for name in a.walk B.WALK deep/er/c.Replay notes.txt .#a.walk; do
        echo 'echo "$1 $2 $3" >>ran' >"checks/$name"
    done
    check 0
    ends_with "3 passed, 0 failed"
    equal "$(LC_ALL=C sort ran)" "--headless --replay checks/deep/er/c.Replay
--headless --walk checks/B.WALK
--headless --walk checks/a.walk"
    equal "$(ls -A . temporary)" $'.:\nchecks\ngame\nran\ntemporary\n\ntemporary:'
}

test_a_linked_folder_of_checks_runs_once() {
    mkdir common
    echo 'echo "$3" >>ran' | tee checks/a.walk >common/b.walk
    ln -s ../common checks/shared
    ln -s ../common checks/twice
    ln -s ../checks common/back
    check 0
    equal "$(LC_ALL=C sort ran)" $'checks/a.walk\nchecks/shared/b.walk'
}

test_a_failure_a_crash_and_a_hang_each_fail_alone() {
    echo 'echo all is well' >checks/fine.walk
    echo 'echo no coin >&2; exit 1' >checks/wrong.walk
    echo 'exit 2' >checks/typo.walk
    echo 'ulimit -c 0; kill -SEGV $$' >checks/crash.walk
    check 1
    printed "FAIL wrong.walk failed"
    printed "    no coin"
    printed "FAIL typo.walk has bad input"
    printed "FAIL crash.walk crashed with SIGSEGV"
    did_not_print "all is well"
    ends_with "1 passed, 3 failed"

    echo 'exec yes' >checks/endless.walk
    check 1 --filter ENDLESS --timeout 0.5s --junit out.xml >/dev/null
    printed "FAIL endless.walk hung: still running after 0.5 s"
    holds out.xml "bytes left out"
    (($(wc -c <out.xml) < 300000)) || fail "its output was kept without bound"
    ends_with "0 passed, 1 failed"
}

test_checks_run_side_by_side_up_to_the_number_of_jobs() {
    echo 'touch a; until [ -e b ]; do sleep 0.05; done' >checks/a.walk
    echo 'touch b; until [ -e a ]; do sleep 0.05; done' >checks/b.walk
    check 0 --jobs 2
    rm a b
    check 1 --jobs=1 --timeout 2
    printed "a.walk hung"
}

test_flags_and_the_games_arguments_are_passed_on_unchanged() {
    echo 'shift 5; printf "[%s]" "$@"' | tee checks/a.walk >checks/b.replay
    check 0 --update --sync-test 8 -- 'two words' '$HOME' --jobs
    printed '    [--update][--sync-test][8][--][two words][$HOME][--jobs]'
    printed '    [--update][--only-stale][--sync-test][8][--][two words][$HOME][--jobs]'
}

test_nothing_to_run_is_bad_input() {
    check 2
    printed "there is no .walk or .replay file in checks"
    touch checks/a.walk
    check 2 --filter boss
    printed 'has "boss" in its name'
    exits 2 "$TOOL" check ./game nowhere
    exits 2 "$TOOL" check ./missing checks
    printed "cannot run ./missing"
    exits 2 "$TOOL" check checks/a.walk checks
    did_not_print passed
    equal "$(ls -A temporary)" ""
}

test_a_game_that_cannot_start_is_told_apart_by_its_cause() {
    mkdir build-web web
    touch checks/a.walk web/index.html game.zip game.js game.exe notes
    exits 2 "$TOOL" check build-web checks
    printed "build-web is not a web build"
    printed "build-web/web/NAME"
    for file in game.zip ./game.js ./notes; do
        exits 2 "$TOOL" check $file checks
        printed "$file is not a program"
    done
    exits 2 "$TOOL" check game checks
    printed "write ./game"
    for other in web ./web ./game.exe; do
        exits 2 "$TOOL" diverge ./game $other a.replay
        printed "takes only native programs"
        exits 2 "$TOOL" explore $other
        printed "takes only native programs"
    done

    stub bin/build-web true # A folder does not hide a program of its name.
    PATH=$PWD/bin:$PATH exits 0 "$TOOL" check build-web checks
}

test_bad_usage_is_named() {
    touch checks/a.walk
    exits 2 "$TOOL" chek
    printed 'the nearest is "check"'
    exits 2 "$TOOL" check ./game
    printed "needs DIR"
    check 2 --junti out.xml
    printed "the nearest is --junit"
    for words in "--jobs 0" "--jobs -1" "--jobs 2x" "--timeout nan" "--timeout 0" "--html" \
        "--html --update" "--update=no" "--html nowhere/out.html" "extra"; do
        # shellcheck disable=SC2086
        check 2 $words
        did_not_print passed
    done
    exits 0 "$TOOL" help check
    printed "--junit FILE"
    exits 0 "$TOOL" --version
    printed "tickwork 0."
}

test_an_interruption_ends_the_games_and_is_no_pass() {
    echo 'echo $$ >pid.new; mv pid.new pid; exec sleep 200' >checks/a.walk
    echo 'touch started' >checks/b.walk
    "$TOOL" check ./game checks --jobs 1 >said &
    until [[ -e pid ]]; do sleep 0.05; done
    kill -INT $!
    local status=0
    wait $! || status=$?
    equal "$status" 1
    ! kill -0 "$(<pid)" 2>/dev/null || fail "the game still runs"
    [[ ! -e started ]] || fail "another check was started"
    equal "$(<said)" $'Interrupted, with 2 not finished.\n0 passed, 0 failed'
}

test_names_and_output_stay_text_in_the_reports() {
    printf '%s\n' 'printf "<script>]]>&\033\000\377\357\277\276end"; exit 1' >'checks/<b>"é&.walk'
    check 1 --junit out.xml --html out.html
    for report in out.xml out.html; do
        holds $report '&lt;b&gt;&quot;é&amp;.walk'
        holds $report '&lt;script&gt;]]&gt;&amp;␛␀��end'
    done
    holds out.xml 'tests="1" failures="1"'
}

test_the_html_report_holds_this_runs_pictures_and_the_failed_line() {
    echo 'printf f >"$5/won.expected.png"; printf fo >"$5/won.actual.png"
        printf foobar >"$5/won.difference.png"; echo "$3:3: differs"
exit 1' >checks/a.walk
    check 1 --html out.html --artifacts kept
    # The vectors of RFC 4648.
    holds out.html 'alt="Expected" src="data:image/png;base64,Zg=="'
    holds out.html 'alt="Actual" src="data:image/png;base64,Zm8="'
    holds out.html 'alt="Difference" src="data:image/png;base64,Zm9vYmFy"'
    holds out.html '<mark>exit 1</mark>'
    [[ -e kept/a.walk.out/won.actual.png ]] || fail "the pictures were not kept"

    echo 'printf foo >"$5/failure.png"; exit 1' >checks/a.walk
    check 1 --html out.html --artifacts kept
    equal "$(grep -o 'base64,[^"]*' out.html)" "base64,Zm9v"
}

test_the_cmake_helper_makes_a_test_of_each_check() {
    mkdir -p 'small [1]/checks/deep'
    cd 'small [1]' || return
    mkdir common
    ln -s ../common checks/shared
    touch checks/a.walk checks/deep/b.REPLAY checks/.c.walk checks/notes.txt common/d.walk
    echo 'int main(int count, char **words) { return words[2][2] == *"r"; }' >main.c
    echo "cmake_minimum_required(VERSION 3.21)
        project(small C)
        enable_testing()
        include(\"$ROOT/cmake/Game.cmake\")
        add_library(tickwork::tickwork INTERFACE IMPORTED)
        tickwork_add_game(hop SOURCES main.c CHECKS checks)
        set_property(TARGET hop PROPERTY LINK_LIBRARIES) # It stands in for the engine too.
        tickwork_add_checks(hop checks SYNC_TEST 8)" >CMakeLists.txt
    exits 0 "$CMAKE" -B out -DTICKWORK_SHIPPING=ON
    touch 'checks/added later.walk'
    exits 0 "$CMAKE" --build out
    exits 8 "$CTEST" --test-dir out --verbose
    printed "2 tests failed out of 8"
    printed "TICKWORK_CHECK=1"
    printed "hop/sync/deep/b.REPLAY (Failed)"
    printed "hop/added later.walk"
    printed '"--sync-test" "8"'
}

test_shards_share_the_checks_out_once() {
    for name in a b c d e; do echo 'echo "${3#*/}" >>ran' >"checks/$name.walk"; done
    check 0 --shard 1/2 --jobs 1
    equal "$(<ran)" $'a.walk\nc.walk\ne.walk'
    check 0 --shard 2/2 --jobs 1
    ends_with "2 passed, 0 failed"
    equal "$(tail -n +4 ran)" $'b.walk\nd.walk'
    check 0 --shard 6/6 --junit out.xml
    ends_with "0 passed, 0 failed"
    holds out.xml 'tests="0"'
    for shard in 0/2 3/2 1/0 1 /2 1/ -1/2 1/2/3 "1/ 2" 1/99999999999999999999; do
        check 2 --shard="$shard"
        printed "--shard takes I/N"
    done
}

# Stand-ins for Wine and Xvfb, which note what they are asked.
stub_wine() {
    stub bin/wine 'echo "$1 $2 in $WINEPREFIX on $DISPLAY" >>asked; shift; [ "$1" = --help ] || . "$3"'
    stub bin/wineserver 'echo "server $1" >>asked'
    stub bin/Xvfb 'echo $$ >xvfb.pid; echo a warning >&2; echo 77; exec sleep 200'
    touch game.EXE
    export PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache
    unset WINEPREFIX DISPLAY
}

test_an_exe_runs_through_wine_in_a_prefix_and_on_a_display_of_its_own() {
    only_on_linux
    stub_wine
    echo '[ "$(stat -c %a "$XAUTHORITY")" = 600 ]' >checks/a.walk
    echo 'echo "game: crashed with an access violation in step 3"; exit 5' >checks/b.walk
    exits 1 "$TOOL" check game.EXE checks --jobs 1
    printed "ok   a.walk"
    printed "FAIL b.walk crashed ("
    local place="in $PWD/cache/tickwork/wine on :77"
    equal "$(<asked)" "server -p3
game.EXE --help $place
game.EXE --headless $place
game.EXE --headless $place
server -k
server -w"
    ! kill -0 "$(<xvfb.pid)" 2>/dev/null || fail "Xvfb still runs"
    equal "$(ls -A temporary)" ""
}

test_the_users_own_wine_is_not_ended() {
    stub_wine
    touch checks/a.walk
    WINEPREFIX=/theirs DISPLAY=:55 exits 0 "$TOOL" check game.EXE checks
    holds asked "--headless in /theirs on :55"
    ! grep -e -k asked || fail "their server was ended"
    [[ ! -e xvfb.pid && ! -e cache ]] || fail "a display or a prefix was made"
}

test_what_a_check_lacks_is_named() {
    mkdir empty web
    touch checks/a.walk web/index.html game.exe
    lacks() { exits 2 env PATH="$PWD/empty" XDG_CACHE_HOME="$PWD/cache" "$TOOL" "$@"; }
    lacks check game.exe checks
    printed "apt install wine"
    lacks check web checks
    printed "apt install nodejs"
    lacks serve web
    printed "apt install nodejs"
    lacks check other.exe checks
    printed "there is no file other.exe"
    lacks check ./empty checks
    printed "it has no index.html"
    lacks serve nowhere
    printed "there is no folder nowhere"
    lacks check ./game checks --browser firefox
    printed "--browser needs a web build's folder"
    lacks check web checks --browser safari
    printed "chromium or firefox"
    equal "$(ls -A temporary)" ""
}
