# shellcheck shell=bash disable=SC2016,SC2154 # run_case.sh sets `output`.
# How cmake/Package.cmake treats a game's own libraries on each system. A stand-in takes the engine's
# place, so each case builds in a second. One whose tools are missing is skipped.

needs() { for program; do command -v "$program" >/dev/null || exit 77; done; }

# game CODE [OPTION...]: builds in out/ the game `hop`, which calls `outer`, and CODE to provide that.
game() {
    mkdir -p art
    echo level >art/one.txt
    printf '%s\n' 'int outer(void);' \
        'int main(void) { return outer(); }' >main.c
    printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(hop VERSION 1.2.3 LANGUAGES C)" \
        "include([[$ROOT/cmake/Package.cmake]])" "add_executable(hop main.c)" \
        "add_custom_target(hop_assets ALL \${CMAKE_COMMAND} -E copy_directory [[$PWD/art]] assets/hop)" \
        "$1" "tickwork_package_game(hop)" >CMakeLists.txt
    exits 0 "$CMAKE" -B out "${@:2}"
    exits 0 "$CMAKE" --build out
}

library_sources() {
    mkdir -p "sdk/lib" vendor
    echo 'int inner(void) { return 7; }' >inner.c
    echo 'int inner(void); int outer(void) { return inner(); }' | tee outer.c >vendor/outer.c
    echo "Copyright the SDK's maker" >sdk/LICENSE
    echo "Copyright the vendor" >vendor/COPYING
}

files_in() { (cd "$1" && find . -type f | LC_ALL=C sort | cut -c3- | paste -sd ' '); }

test_linux_bundles_a_games_libraries_but_not_the_desktops() {
    only_on_linux
    library_sources
    exits 0 "$CC" -shared -fPIC -g inner.c -o sdk/lib/libinner.so -Wl,-soname,libinner.so
    local desktops=(X11 wayland-client xkbcommon decor-0 asound pulse pipewire-0.3 GL vulkan drm
        freetype harfbuzz glib-2.0 png16)
    echo 'add_library(outer SHARED outer.c)
        target_link_libraries(outer PRIVATE "${CMAKE_SOURCE_DIR}/sdk/lib/libinner.so")' >vendor/CMakeLists.txt
    mkdir system
    local name links=""
    for name in "${desktops[@]}"; do
        "$CC" -shared -x c /dev/null -o "system/lib$name.so.99" "-Wl,-soname,lib$name.so.99"
        links+=" [[$PWD/system/lib$name.so.99]]"
    done
    game "add_subdirectory(vendor)
        target_link_libraries(hop PRIVATE outer -Wl,--no-as-needed $links)" -DCMAKE_BUILD_TYPE=Debug
    exits 0 "$CMAKE" --install out --prefix away --strip
    did_not_print Warning
    equal "$(files_in away)" \
        "assets/one.txt hop lib/libinner.so lib/libouter.so licences/libinner/LICENSE licences/outer/COPYING"
    exits 1 grep -rlF "$PWD" away
    rm -r out sdk
    LD_LIBRARY_PATH=$PWD/system exits 7 away/hop
}

test_a_licence_is_found_by_any_usual_name_or_else_warned_of() {
    only_on_linux
    library_sources
    mkdir -p lower reuse/LICENSES bare
    touch lower/{license.txt,license.c,NOTICE} reuse/LICENSES/MIT.txt LICENSE
    mv sdk/LICENSE sdk/Copyright
    "$CC" -c inner.c && ar rc sdk/lib/libinner.a inner.o
    local name code="add_library(outer outer.c)"
    for name in lower reuse bare; do
        echo "add_library($name INTERFACE)" >$name/CMakeLists.txt
        code+=$'\n'"add_subdirectory($name)"
    done
    game "$code
        target_link_libraries(hop PRIVATE outer lower reuse bare [[$PWD/sdk/lib/libinner.a]])"
    exits 0 "$CMAKE" --install out --prefix away
    printed "No licence was found for bare."
    equal "$(grep -c Warning <<<"$output")" 1
    equal "$(files_in away/licences)" "libinner/Copyright lower/NOTICE lower/license.txt reuse/LICENSES/MIT.txt"
}

test_windows_finds_a_dll_on_the_path_by_any_case() {
    local mingw=x86_64-w64-mingw32
    needs $mingw-gcc
    library_sources
    mkdir "sdk/bin" "on path"
    exits 0 $mingw-gcc -shared inner.c -o "on path/InNer.dll"
    # It also needs a DLL that Windows has, and one that it lacks. MinGW can link with both.
    echo 'int GetFileVersionInfoSizeA(), XInputEnable();
        int more(void) { return GetFileVersionInfoSizeA() + XInputEnable(); }' >>outer.c
    cp "on path/InNer.dll" "on path/version.dll"
    exits 0 $mingw-gcc -shared outer.c "on path/InNer.dll" -lversion -lxinput1_3 -o sdk/bin/Outer.dll \
        -Wl,--out-implib,sdk/lib/libouter.dll.a
    mv "on path/InNer.dll" "on path/INNER.DLL"
    cp vendor/COPYING "on path"
    game "target_link_libraries(hop PRIVATE [[$PWD/sdk/lib/libouter.dll.a]])" \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$mingw-gcc
    exits 1 "$CMAKE" --install out --prefix away
    printed "needs inner.dll, which was not found"
    export PATH=$PATH:"$PWD/on path"
    exits 1 "$CMAKE" --install out --prefix away
    printed "needs xinput1_3.dll, which was not found"
    cp "on path"/{INNER.DLL,xinput1_3.dll}
    exits 0 "$CMAKE" --install out --prefix away --strip
    did_not_print Warning
    equal "$(files_in away)" \
        "INNER.DLL Outer.dll assets/one.txt hop.exe licences/INNER/COPYING licences/Outer/LICENSE \
licences/xinput1_3/COPYING xinput1_3.dll"
}

test_macos_gets_an_application_that_names_no_folder_of_the_build() {
    needs clang
    local tools
    tools=$(dirname "$(readlink -f "$(command -v clang)")")
    needs "$tools"/{ld64.lld,llvm-otool,llvm-install-name-tool,llvm-strip}
    library_sources
    # With no SDK there is no libSystem, so this stands in for what lazy binding takes from it.
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ arm64-macos ]' \
        "install-name: '/usr/lib/libSystem.B.dylib'" 'exports:' '  - targets: [ arm64-macos ]' \
        '    symbols: [ dyld_stub_binder ]' '...' >sdk/libSystem.tbd
    local link=(-nostdlib -fuse-ld=lld "-Wl,-platform_version,macos,11.0,11.0" -lSystem)
    exits 0 clang --target=arm64-apple-macos11 "${link[@]}" -Lsdk -dynamiclib inner.c -o sdk/lib/libinner.1.dylib \
        -install_name "$PWD/sdk/lib/libinner.1.dylib"
    echo 'add_library(outer SHARED outer.c)
        target_link_libraries(outer PRIVATE "${CMAKE_SOURCE_DIR}/sdk/lib/libinner.1.dylib")' >vendor/CMakeLists.txt
    stub signing/codesign "echo \"\$*\" >>'$PWD/signed'"
    export PATH=$PWD/signing:$tools:$PATH
    game "add_link_options(${link[*]} [[-L$PWD/sdk]])
        target_link_options(hop PRIVATE ${link[*]} [[-L$PWD/sdk]])
        add_subdirectory(vendor)
        target_link_libraries(hop PRIVATE outer)
        set_target_properties(hop PROPERTIES TICKWORK_ICON [[$ROOT/cmake/identity/icon.png]])" \
        -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_VERSION=20.0 -DCMAKE_C_COMPILER=clang \
        -DCMAKE_C_COMPILER_TARGET=arm64-apple-macos11 -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        "-DCMAKE_INSTALL_NAME_TOOL=$tools/llvm-install-name-tool" "-DCMAKE_STRIP=$tools/llvm-strip"
    exits 0 "$CMAKE" --install out --prefix "$PWD/away" --strip
    did_not_print Warning
    cd away/hop.app/Contents || exit
    equal "$(files_in .)" "Frameworks/libinner.1.dylib Frameworks/libouter.dylib Info.plist MacOS/hop \
Resources/assets/one.txt Resources/icon.icns Resources/licences/libinner/LICENSE Resources/licences/outer/COPYING"
    exits 0 llvm-otool -l MacOS/hop Frameworks/*
    did_not_print "tickwork test"
    did_not_print LC_RPATH
    exits 0 llvm-otool -L MacOS/hop
    printed "@executable_path/../Frameworks/libouter.dylib"
    printed /usr/lib/libSystem.B.dylib
    exits 0 llvm-otool -L Frameworks/libouter.dylib
    printed "@executable_path/../Frameworks/libinner.1.dylib"
    exits 0 grep -F "<key>CFBundleShortVersionString</key><string>1.2.3</string>" Info.plist

    # "icns" and the file's length, "ic08" and its entry's, and the PNG.
    local size
    size=$(wc -c <"$ROOT/cmake/identity/icon.png")
    equal "$(od -An -N16 -tx1 Resources/icon.icns | tr -d ' ')" \
        "$(printf '69636e73%08x69633038%08x' $((size + 16)) $((size + 8)))"
    tail -c +17 Resources/icon.icns | cmp - "$ROOT/cmake/identity/icon.png"
    equal "$(sed 's,^--force --sign - /.*/,,' ../../../signed | paste -sd ' ')" "libinner.1.dylib libouter.dylib hop.app"
}

test_an_archive_holds_all_that_the_project_installs() {
    only_on_linux
    mkdir dist
    touch manual.txt symbols.txt
    library_sources
    echo 'add_library(outer outer.c ../inner.c)' >vendor/CMakeLists.txt
    rm vendor/COPYING
    game "add_subdirectory(vendor)
        target_link_libraries(hop PRIVATE outer)
        install(FILES manual.txt DESTINATION . COMPONENT docs)
        install(FILES symbols.txt DESTINATION . COMPONENT debug EXCLUDE_FROM_ALL)" -DTICKWORK_SHIP=linux
    exits 0 "$CMAKE" -DOUT=dist -P out/tickwork_archives.cmake
    printed "No licence was found for outer."
    tar -xf dist/hop-linux.tar.gz
    equal "$(files_in hop)" "assets/one.txt hop manual.txt"

    echo "tickwork_package_game(outer)" >>CMakeLists.txt
    exits 1 "$CMAKE" -B out
    printed "A project packages one game"
}

test_an_archive_for_windows_refuses_names_that_it_cannot_unpack() {
    only_on_linux
    mkdir art dist
    touch art/{hero.png,Hero.png,AUX.png,"what?.png",auxiliary.png}
    printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(hop NONE)" \
        "install(DIRECTORY art DESTINATION . COMPONENT tickwork_hop)" >CMakeLists.txt
    exits 0 "$CMAKE" -B out
    echo "include([[$ROOT/cmake/Archive.cmake]])
        tickwork_archive([[$PWD/out]] hop windows FALSE)" >archive.cmake
    exits 1 "$CMAKE" -DOUT=dist -P archive.cmake
    printed "art/hero.png differs only in case from art/Hero.png"
    printed "art/AUX.png has the name of a device"
    printed "art/what?.png has one of"
    did_not_print auxiliary
    equal "$(files_in dist)" ""
}
