# shellcheck shell=bash disable=SC2154 # run_case.sh sets `output`.

# Installs, and then moves the prefix, to the folder that `prefix` names.
install_engine() {
    prefix="$PWD/the engine"
    exits 0 "$CMAKE" --install "$BUILD" --prefix "$PWD/first"
    did_not_print Warning
    mv first "$prefix"
}

# build_game FOLDER OPTION...
build_game() {
    exits 0 "$CMAKE" -S "$1" -B "$1/build" "${@:2}"
    did_not_print Warning
    exits 0 "$CMAKE" --build "$1/build" --parallel 2
    did_not_print warning
}

needs_nothing_from() {
    [[ $(uname -s) == Linux ]] || return 0
    exits 0 ldd "$2"
    did_not_print "not found"
    did_not_print "$1"
    exits 0 readelf -d "$2"
    did_not_print "$1"
}

inspector_in() { nm "$1" 2>/dev/null | grep -E ' _?tw_(inspector|playback|timeline|monitor|walk_saver)_'; }

# By its text too, as a program may be stripped of its symbols.
has_no_inspector() {
    equal "$(inspector_in "$1")" ""
    ! grep -q "Save walk" "$1" || fail "$1 holds the inspector's text"
}

make_online() { sed -i.old 's/^tickwork_add_game([^ ]*/& ONLINE/' "$1/CMakeLists.txt"; }

# Writes a pkg-config that knows only the libraries of a game without ONLINE.
hide_online_libraries() {
    stub pkg-config "case \"\$*\" in *sodium* | *enet* | *nice* | *ssl* | *sctp* | *mosquitto*) exit 1 ;; esac
        exec '$(command -v pkg-config)' \"\$@\""
}

# online_in PROGRAM...: the symbols and libraries of online play that they hold or need.
online_in() {
    local ours='tw_(enable_online|match_|direct_|udp_|rooms_)'
    local theirs='(enet|sodium|crypto|nice|usrsctp|mosquitto|SSL)_'
    # Any game may ask for the status, and the other two are about maps.
    nm "$@" | grep -E " _?($ours|$theirs)| U _?(socket|bind|connect|getifaddrs)(@|$)" |
        grep -vE 'tw_match_(now|layers|tile)$' || true
    [[ $(uname -s) != Linux ]] || readelf -d "$@" | grep -E 'lib(enet|sodium|nice|ssl|usrsctp|mosquitto)' || true
}

# Packages the game in FOLDER, deletes that, and plays the package's copy of the game NAME.
the_package_runs_alone() {
    exits 0 "$CMAKE" --build "$1/build" --target package
    did_not_print Warning
    mkdir "far away"
    tar -xf "$1/build/$2"-*.tar.gz -C "far away" --strip-components 1
    rm -rf "$1" "the engine"
    local game="$PWD/far away/$2" library
    needs_nothing_from "$ROOT" "$game"
    has_no_inspector "$game"
    (cd / && exits 0 "$game" --headless --steps 60 --report && printed '"steps": 60' && did_not_print error)
    for library in "far away"/lib/* tickwork xxhash; do
        library=$(basename "$library")
        grep -rqi copyright "far away/licences/${library%%.*}" || fail "$library has no licence"
    done
}

test_a_new_game_builds_passes_its_check_and_ships() {
    install_engine
    equal "$(grep -rIlF -e "$ROOT" -e "$BUILD" "$prefix")" ""
    needs_nothing_from "$ROOT" "$prefix/bin/tickwork"
    exits 0 "$prefix/bin/tickwork" new "my game"
    printed "-DCMAKE_PREFIX_PATH='$prefix'"
    echo 'vec4 shade(vec2 uv) { return vec4(uv, 0, 1); }' >"my game/ramp.frag"
    sed -i.old 's/^tickwork_package/tickwork_add_shaders(my_game ramp.frag)\n&/' "my game/CMakeLists.txt"
    build_game "my game" "-DCMAKE_PREFIX_PATH=$prefix"
    exits 0 "$CTEST" --test-dir "my game/build" --no-tests=error
    exits 0 "$prefix/bin/tickwork" check "my game/build/my_game" "my game/checks"
    printed "1 passed, 0 failed"
    [[ $(inspector_in "my game/build/my_game") ]] || fail "a development build has no inspector"
    grep -q "Save walk" "my game/build/my_game" || fail "the inspector's text has changed"
    exits 0 grep -q glslang "my game/build/my_game"
    the_package_runs_alone "my game" my_game
    exits 1 grep -rlF "$PWD" "far away"
}

test_a_game_fetches_the_engine_from_git_without_its_tests_and_examples() {
    mkdir "the engine"
    cp -R "$ROOT"/{CMakeLists.txt,LICENSE,cmake,include,src,tools} "the engine"
    git -C "the engine" init -q -b main
    git -C "the engine" add .
    git -C "the engine" -c user.name=test -c user.email=test@localhost commit -qm engine
    exits 0 "$TOOL" new hop
    sed -i.old "s|^find_package.*|include(FetchContent)\\
FetchContent_Declare(tickwork GIT_REPOSITORY \"file://$PWD/the engine\" GIT_TAG main)\\
FetchContent_MakeAvailable(tickwork)|" hop/CMakeLists.txt
    hide_online_libraries
    build_game hop -DCMAKE_BUILD_TYPE=None "-DSDL3_DIR=$SDL3_DIR" "-DPKG_CONFIG_EXECUTABLE=$PWD/pkg-config"
    exits 0 "$CTEST" --test-dir hop/build --no-tests=error
    printed "0 tests failed out of 1"
    equal "$(online_in hop/build/hop)" ""

    make_online hop
    build_game hop "-DPKG_CONFIG_EXECUTABLE=$(command -v pkg-config)"
    exits 0 online_in hop/build/hop
    printed tw_enable_online
    the_package_runs_alone hop hop
    [[ ! -e "far away/include" ]] || fail "the game's package holds the engine's headers"
}

test_pkg_config_builds_a_game_and_a_program_with_the_core_alone() {
    install_engine
    export PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name tickwork.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    exits 0 "$TOOL" new hop
    # pkg-config escapes a space for the shell.
    eval "exits 0 \"\$CC\" -std=c17 -Wall -Wextra -Werror hop/main.c -o hop/hop \
        $(pkg-config --cflags --libs tickwork)"
    exits 0 hop/hop --headless --walk hop/checks/first_coin.walk
    has_no_inspector hop/hop
    printf '%s\n' '#include <tickwork/tickwork.h>' \
        'int main(void) { return tw_replay_open("missing", NULL) ? 1 : (int)tw_exp(2); }' >core.c
    eval "exits 0 \"\$CC\" core.c $(pkg-config --cflags --libs tickwork-core)"
    exits 7 ./a.out
}

test_the_engines_archive_serves_cpp_and_exports_only_tw_symbols() {
    exits 0 "$CPACK" --config "$BUILD/CPackConfig.cmake" -B "$PWD" -D CPACK_GENERATOR=TGZ
    mkdir engine server
    tar -xf tickwork-*.tar.gz -C engine --strip-components 1
    exits 0 engine/bin/tickwork --version
    find engine -name 'libtickwork*.a' -exec nm -g {} + | awk 'NF == 3 { print $3 }' >symbols
    grep -q 'tw_png_read$' symbols || fail "nm listed no symbols"
    equal "$(grep -vE '^_?tw_' symbols)" ""

    printf '%s\n' '#include <tickwork/tickwork.h>' '#include <cmath>' \
        'int main() { return tw_replay_open("missing", 0) ? 1 : int(std::floor(tw_exp(2))); }' \
        >server/main.cpp
    printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(server C CXX)" \
        "find_package(tickwork 0.1 REQUIRED COMPONENTS core)" "add_executable(server main.cpp)" \
        "target_link_libraries(server PRIVATE tickwork::core)" >server/CMakeLists.txt
    build_game server "-DCMAKE_PREFIX_PATH=$PWD/engine" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        --no-warn-unused-cli
    exits 7 server/build/server
}

test_new_replaces_no_file_and_names_the_game_after_its_folder() {
    mkdir kept
    echo mine >kept/main.c
    exits 2 "$TOOL" new kept
    printed "kept/main.c is already there"
    equal "$(ls -A kept) $(cat kept/main.c)" "main.c mine"

    local folder name
    while IFS='|' read -r folder name; do
        exits 0 "$TOOL" new "$folder"
        grep -qF "tickwork_add_game($name " "$folder/CMakeLists.txt" || fail "it is not called $name"
    done <<<$'a/b/Star "Hop" 2!/|Star_Hop_2\ntest|test_game\nm|m_game\nshell32|shell32_game\nигра|game'
    mkdir here
    (cd here && exits 0 "$TOOL" new . && printed "Made the game here.")
    git init -q here
    exits 0 git -C here check-ignore build-web/web
}

test_the_installed_manual_has_no_dead_link() {
    install_engine
    cd "$prefix/share/doc/tickwork" || exit
    local link
    while read -r link; do
        [[ $link == *://* || -e $link ]] || fail "there is no $link"
    done < <(grep -ohE '\]\([^)# ]*[./][^)# ]*' ./*.md | cut -c 3-)
    exits 0 grep -F '[sound.h](' sound.md
    exits 0 grep -F '[tickwork.d.ts](' web.md
}

# unpack ARCHIVE: into unpacked/, in place of what was there.
unpack() {
    rm -rf unpacked
    mkdir unpacked
    tar -xpf "$1" -C unpacked --strip-components 1
}

test_ship_writes_what_it_can_and_never_a_stale_or_a_broken_archive() {
    only_on_linux
    install_engine
    local installed=$prefix/bin/tickwork folder="my gäme [1]" game=unpacked/my_g_me_1
    local archive=$folder/dist/my_g_me_1-linux.tar.gz
    exits 0 "$installed" new "$folder"
    git init -q "$folder"
    sed -i 's/.title = "[^"]*"/.title = __FILE__/' "$folder/main.c"
    mkdir "$folder/assets/old"
    echo gone >"$folder/assets/old/level.txt"
    umask 077
    exits 2 "$installed" ship "$folder"
    printed "make install PREFIX='$prefix' TARGETS=web"
    [[ $output == *TARGETS=windows*TARGETS=web*"linux: building"*"no new archive for windows, web" ]] ||
        fail "what is missing was not said first"
    equal "$(ls -A "$folder/dist")" my_g_me_1-linux.tar.gz
    exits 0 git -C "$folder" check-ignore dist build
    printed $'dist\nbuild'
    unpack "$archive"
    equal "$(stat -c %a $game unpacked/assets/old unpacked/assets/old/level.txt | paste -sd ' ')" "755 755 644"
    exits 1 grep -rlF -e "$PWD" -e "$ROOT" unpacked
    exits 0 nm $game
    printed "no symbols"

    # A launcher's arguments, and the flags that are left out.
    exits 0 $game -psn_0_123 --headless -AUTH_LOGIN=x -h 720 --portal --steps 5 --update now --report
    printed '"steps": 5,'
    did_not_print error
    local flag
    for flag in --walk --replay --to-walk --explore --soak --sync-test --dump; do
        exits 2 $game "$flag" file --headless --steps 1
        printed "$flag is left out of a shipped game"
    done
    exits 1 test -e file
    exits 0 $game --help
    did_not_print --walk
    local text
    for text in "--sync-test has nothing" "--soak failed" "is not verified" "cannot name a frame" "but the frame is"; do
        grep -qe "$text" "$prefix"/lib*/libtickwork*.a || fail "the engine no longer says: $text"
        ! grep -qe "$text" $game || fail "the shipped game holds: $text"
    done

    rm -r unpacked/assets
    exits 2 $game --headless --steps 1
    printed "Unpack the whole archive first"

    cp "$archive" before.tar.gz
    cp "$folder/main.c" main.c
    echo "this is not C" >>"$folder/main.c"
    exits 2 "$installed" ship "$folder" --for linux
    printed "this is not C"
    exits 0 cmp "$archive" before.tar.gz

    # The build folder moves too, and CMake's cache in it is then wrong.
    cp main.c "$folder"
    rm -r "$folder/assets/old"
    exits 0 "$installed" ship "$folder" --for linux
    mv "$folder" moved
    (cd moved && exits 0 "$installed" ship --for=linux --out "../new out")
    for archive in moved/dist/* "new out"/*; do
        unpack "$archive"
        equal "$(cd unpacked/assets && echo *)" "coin.png hero.png"
    done

    stub "$(echo "$prefix"/lib*/tickwork)/targets/web/toolchain.cmake" 'message(FATAL_ERROR "Get emcc.")'
    exits 2 "$installed" ship moved --for web
    printed "Get emcc."
    did_not_print CMAKE_C_COMPILER

    exits 2 "$installed" ship moved --for linux,wii
    printed 'not "wii"'
    exits 2 "$installed" ship moved --for macos
    printed "only on macOS"
    exits 2 "$installed" ship
    printed "has no CMakeLists.txt"
}

test_ship_names_a_folder_that_cmake_cannot_build_in() {
    exits 0 "$TOOL" new "my C# games/hop"
    cd "my C# games/hop" || exit
    exits 2 "$TOOL" ship
    printed 'rename the folder "my C# games"'
    exits 1 test -e build
}

test_ship_takes_the_packaged_game_or_else_every_game() {
    only_on_linux
    install_engine
    exits 0 "$TOOL" new hop
    cd hop || exit
    mkdir -p more/empty
    touch more/empty/.gitkeep
    echo 'int main(void) { return 0; }' >editor.c
    echo 'this is never built' >more/broken.c
    echo 'add_executable(broken EXCLUDE_FROM_ALL broken.c)
        tickwork_add_game(skip SOURCES ../main.c ASSETS empty)' >more/CMakeLists.txt
    sed -i 's/^tickwork_package_game.*/add_subdirectory(more)/' CMakeLists.txt
    exits 0 "$prefix/bin/tickwork" ship --for linux
    equal "$(cd dist && echo *)" "hop-linux.tar.gz skip-linux.tar.gz"
    sed -n '/name: Run what was shipped/,/^$/s/^          //p' .github/workflows/ship.yml >step.sh
    TMPDIR=$PWD exits 0 sh -e step.sh
    equal "$(find tmp.* -name frame.png | wc -l)" 2
    unpack dist/skip-linux.tar.gz
    exits 2 unpacked/skip --headless --walk checks/first_coin.walk
    exits 1 test -e unpacked/assets # It had none to miss.

    echo 'tickwork_package_game(hop KEEP_FLAGS FILES main.c)
        add_executable(editor editor.c)
        install(TARGETS editor DESTINATION tools)' >>CMakeLists.txt
    exits 0 "$prefix/bin/tickwork" ship --for linux --out kept
    equal "$(ls -A kept)" hop-linux.tar.gz
    unpack kept/hop-linux.tar.gz
    exits 0 unpacked/hop -psn_0_123 --headless --walk checks/first_coin.walk
    has_no_inspector unpacked/hop
    exits 0 unpacked/tools/editor
    exits 0 cmp main.c unpacked/main.c
}
