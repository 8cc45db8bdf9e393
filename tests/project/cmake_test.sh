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
}

# Writes a library with SDL's target names, whose header has a warning in it.
stand_in_for_sdl() {
    mkdir -p sdl/include/SDL3
    echo 'int SDL_GetVersion(void); static int unused;' >sdl/include/SDL3/SDL.h
    echo 'int SDL_GetVersion(void) { return 32; }' >sdl/sdl.c
    cat >sdl/CMakeLists.txt <<'END'
add_library(SDL3_Headers INTERFACE)
add_library(SDL3::Headers ALIAS SDL3_Headers)
target_include_directories(SDL3_Headers INTERFACE include)
add_library(SDL3-static STATIC sdl.c)
add_library(SDL3::SDL3 ALIAS SDL3-static)
target_link_libraries(SDL3-static PUBLIC SDL3::Headers)
END
    printf '%s\n' '#include <SDL3/SDL.h>' '#include <png.h>' \
        'int main(void) { return png_access_version_number() ? SDL_GetVersion() : 0; }' >main.c
}

uses_sdl='add_library(engine STATIC main.c)
    target_compile_options(engine PRIVATE -Wall -Werror)
    target_link_libraries(engine PRIVATE SDL3::SDL3 PNG::PNG)
    file(TOUCH empty.c)
    add_executable(game empty.c)
    target_link_libraries(game PRIVATE engine)'

test_with_no_sdl_it_is_built_from_source() {
    stand_in_for_sdl
    project SDL3 "$uses_sdl" -DCMAKE_DISABLE_FIND_PACKAGE_SDL3=ON \
        "-DFETCHCONTENT_SOURCE_DIR_SDL3=$PWD/sdl"
    printed "is built from source"
    build
    exits 32 out/game
}

test_a_conda_prefix_lends_sdl_and_nothing_else() {
    only_on_linux
    stand_in_for_sdl
    local prefix=$PWD/.deps/sdl3
    mkdir -p "$prefix"/{conda-meta,lib/cmake/SDL3}
    cp -R sdl/include "$prefix/"
    "$CC" -shared -fPIC -Wl,-soname,libSDL3.so.0 sdl/sdl.c -o "$prefix/lib/libSDL3.so.0"
    ln -s libSDL3.so.0 "$prefix/lib/libSDL3.so"
    echo '#error this is not the png.h of the system' |
        tee "$prefix"/lib/{libpng16.so.16,libz.so.1} >"$prefix/include/png.h"
    echo 'set(PACKAGE_VERSION 3.4.0)
        set(PACKAGE_VERSION_COMPATIBLE ON)' >"$prefix/lib/cmake/SDL3/SDL3ConfigVersion.cmake"
    cat >"$prefix/lib/cmake/SDL3/SDL3Config.cmake" <<END
add_library(SDL3::Headers INTERFACE IMPORTED)
target_include_directories(SDL3::Headers INTERFACE "$prefix/include")
add_library(SDL3::SDL3-shared SHARED IMPORTED)
set_target_properties(SDL3::SDL3-shared PROPERTIES INTERFACE_LINK_LIBRARIES SDL3::Headers
  IMPORTED_CONFIGURATIONS RELEASE IMPORTED_SONAME_RELEASE libSDL3.so.0
  IMPORTED_LOCATION_RELEASE "$prefix/lib/libSDL3.so.0")
add_library(SDL3::SDL3 ALIAS SDL3::SDL3-shared)
END
    project SDL3 "$uses_sdl" "-DSDL3_DIR=$prefix/lib/cmake/SDL3"
    build
    local game=$PWD/out/game
    cd / && exits 32 env -u LD_LIBRARY_PATH "$game"
}
