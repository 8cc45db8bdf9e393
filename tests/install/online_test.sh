# shellcheck shell=bash disable=SC2154 # run_case.sh sets `output`, and install_engine `prefix`.
# A game with ONLINE gets online play from an installed engine, and one without needs none of it.

# shellcheck source=/dev/null
source "$ROOT/tests/install/install_test.sh"

test_a_game_without_online_links_none_of_it() {
    install_engine
    hide_online_libraries
    exits 0 "$TOOL" new hop
    build_game hop "-DCMAKE_PREFIX_PATH=$prefix" "-DPKG_CONFIG_EXECUTABLE=$PWD/pkg-config"
    equal "$(online_in hop/build/hop hop/build/shipping/hop)" ""

    make_online hop
    exits 1 "$CMAKE" hop/build
    printed "hop is ONLINE"
    printed libsodium
}

test_an_online_game_builds_and_is_packaged_with_its_licences() {
    install_engine
    exits 0 "$TOOL" new hop
    make_online hop
    build_game hop "-DCMAKE_PREFIX_PATH=$prefix"
    local program part
    for program in hop/build/hop hop/build/shipping/hop; do
        exits 0 online_in $program
        for part in tw_enable_online tw_direct_create tw_match_ enet_socket_send sodium_init; do
            printed $part
        done
    done
    exits 0 nm hop/build/hop
    printed tw_simulation_create
    exits 0 nm hop/build/shipping/hop
    [[ $output != *tw_simulation_* ]] || fail "the shipped game links the simulated network"
    exits 2 hop/build/shipping/hop --headless --check-online 2
    printed "left out of a shipped game"
    the_package_runs_alone hop hop
    for part in libsodium libenet; do
        grep -rqi copyright "far away/licences/"*"${part#lib}" || fail "$part has no licence"
    done
    [[ -e $ROOT/.deps/linux-online ]] || return 0
    equal "$(cd "far away/lib" && echo lib[!S]*)" "libmosquitto.so.1 libnice.so.10 libusrsctp.so.2"
    exits 0 ls "far away/licences/"{libnice/COPYING.LGPL,libmosquitto,libusrsctp}
}

test_pkg_config_builds_an_online_game() {
    install_engine
    export PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name tickwork.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    exits 0 "$TOOL" new hop
    sed -i.old 's/^int main.*/&\n    tw_enable_online();/' hop/main.c
    eval "exits 0 \"\$CC\" -std=c17 -Wall -Wextra -Werror hop/main.c -o hop/hop \
        $(pkg-config --cflags --libs tickwork-online)"
    exits 0 online_in hop/hop
    printed tw_direct_create
    exits 0 hop/hop --headless --walk hop/checks/first_coin.walk
}

test_a_fetched_engine_builds_the_online_libraries_only_for_a_game_that_asks() {
    only_on_linux
    mkdir engine
    cp -R "$ROOT"/{CMakeLists.txt,LICENSE,cmake,include,src,tools} engine
    # shellcheck disable=SC2016 # The stub expands these.
    stub engine/scripts/libraries 'cd "$(dirname "$0")/.." && mkdir -p ".deps/$1/licences"'
    exits 0 "$TOOL" new hop
    sed -i 's|^find_package.*|add_subdirectory(../engine engine)|' hop/CMakeLists.txt
    exits 0 "$CMAKE" -S hop -B build -DTICKWORK_SHIP=linux -DTICKWORK_SHIPPING=ON "-DSDL3_DIR=$SDL3_DIR"
    equal "$(ls engine/.deps)" linux
    make_online hop
    exits 0 "$CMAKE" build
    equal "$(ls engine/.deps)" $'linux\nlinux-online'
}
