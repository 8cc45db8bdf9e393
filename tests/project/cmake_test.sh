# shellcheck shell=bash disable=SC2016
# The modules of cmake/, each in a small project of its own.

# project MODULE CODE [OPTION...]: configures it, with a copy of the module, in out/.
project() {
    cp -R "$ROOT/cmake" .
    printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(small C)" \
        "find_package(PNG REQUIRED)" "include(cmake/$1.cmake)" "$2" >CMakeLists.txt
    exits 0 "$CMAKE" -B out "${@:3}"
    did_not_print Warning
}

build() { exits 0 "$CMAKE" --build out; }

# It exits with 7 if it was made a development build.
stand_in_for_a_game() {
    printf '%s\n' 'static int status;' 'void tw_enable_development(void) { status = 7; }' \
        'void tw_set_icon(const unsigned char *png, unsigned long size) { (void)png, (void)size; }' \
        'const char tw_png_decoder, tw_silent_speaker;' 'int main(void) { return status; }' >main.c
}

test_an_icon_that_was_cut_short_is_refused() {
    stand_in_for_a_game
    cp "$ROOT/cmake/identity/icon.png" .
    project Identity 'add_executable(hop main.c)
        _tickwork_add_identity(hop icon.png)'
    for size in 26 200 $(($(wc -c <icon.png) - 1)); do
        head -c "$size" cmake/identity/icon.png >icon.png
        exits 1 "$CMAKE" -B out
        printed "The icon of hop is not a whole PNG"
    done
}

test_only_a_development_build_knows_of_its_source_folder() {
    mkdir -p "my art/levels"
    echo one >"my art/levels/one.txt"
    stand_in_for_a_game
    project Game 'include(cmake/Package.cmake)
        add_library(tickwork::tickwork INTERFACE IMPORTED)
        tickwork_add_game(hop SOURCES main.c ASSETS "my art")
        tickwork_package_game(hop FOR_SYSTEM FILES main.c)'
    build
    exits 7 out/hop
    equal "$(cat out/assets/hop.source)" "$PWD/out
$PWD/my art"

    exits 0 "$CMAKE" --install out --prefix "$PWD/usr"
    exits 0 usr/bin/hop
    exits 0 diff -r "my art" usr/share/hop/assets
    exits 0 cmp main.c usr/share/doc/hop/main.c

    exits 0 "$CMAKE" -B out -DTICKWORK_SHIPPING=ON
    build
    exits 1 test -e out/assets/hop.source
    exits 0 out/hop
}

test_a_game_or_a_library_may_have_a_name_that_cmake_takes_for_false() {
    only_on_linux
    mkdir vendor dist
    echo "Copyright the vendor" >vendor/COPYING
    printf '%s\n' "add_library(no INTERFACE)" "add_library(vendor::no ALIAS no)" >vendor/CMakeLists.txt
    stand_in_for_a_game
    project Game 'include(cmake/Package.cmake)
        add_library(tickwork::tickwork INTERFACE IMPORTED)
        add_subdirectory(vendor)
        tickwork_add_game(other SOURCES main.c)
        tickwork_add_game(off SOURCES main.c)
        target_link_libraries(off PRIVATE vendor::no)
        tickwork_package_game(off)' -DTICKWORK_SHIP=linux -DTICKWORK_SHIPPING=ON
    exits 0 "$CMAKE" --build out --target tickwork_games
    exits 0 "$CMAKE" -DOUT=dist -P out/tickwork_archives.cmake
    equal "$(ls dist)" off-linux.tar.gz
    exits 0 tar -tf dist/off-linux.tar.gz off/off off/licences/no/COPYING
}

test_assets_that_differ_only_by_case_get_a_warning() {
    only_on_linux
    mkdir art
    touch art/hero.png art/Hero.png
    exits 0 "$CMAKE" "-DFROM=$PWD/art" "-DTO=$PWD/copy" -P "$ROOT/cmake/MirrorFolder.cmake"
    printed "Windows and macOS take these for one file"
}

test_the_assets_beside_a_game_follow_their_folder() {
    mkdir -p art/levels
    echo old | tee art/hero.png art/levels/one.txt >art/gone.png
    stand_in_for_a_game
    project Game 'add_library(tickwork::tickwork INTERFACE IMPORTED)
        tickwork_add_game(hop SOURCES main.c ASSETS art)'
    build
    exits 0 diff -r art out/assets/hop
    echo new | tee art/hero.png >art/levels/two.txt
    rm art/gone.png
    build
    exits 0 diff -r art out/assets/hop

    touch art/levels/.tiled-project
    cp -R art wanted
    mkdir art/.git out/assets/hop/.git
    touch art/{.env,.git/HEAD,.git/.tiled-project,levels/.old.wav} out/assets/hop/{.env,.git/HEAD}
    ln -s nowhere "art/.#hero.png"
    build
    exits 0 diff -r wanted out/assets/hop
    exits 0 "$CMAKE" --build out --target hop_find_decoders
    exits 1 grep wav out/hop_decoders.c
}

# sdl_package PREFIX: what find_package takes for an SDL.
sdl_package() {
    mkdir -p "$1/lib/cmake/SDL3"
    printf '%s\n' 'set(PACKAGE_VERSION 3.2.0)' 'set(PACKAGE_VERSION_COMPATIBLE ON)' \
        >"$1/lib/cmake/SDL3/SDL3ConfigVersion.cmake"
    echo "add_library(SDL3::SDL3 INTERFACE IMPORTED)
        message(NOTICE \"SDL is $1's\")" >"$1/lib/cmake/SDL3/SDL3Config.cmake"
}

test_sdl_is_the_systems_until_one_to_ship_has_been_built() {
    sdl_package system
    sdl_package built
    stub scripts/libraries 'cd "$(dirname "$0")/.." && mkdir -p .deps && cp -R built ".deps/$1"'
    project Dependencies "" "-DCMAKE_PREFIX_PATH=$PWD/system"
    printed "SDL is system's"
    scripts/libraries sdl
    project Dependencies ""
    printed "SDL is built's"

    rm -r .deps out
    project Dependencies "" "-DCMAKE_FIND_ROOT_PATH=$PWD/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    printed "SDL is built's"
}
