# shellcheck shell=bash disable=SC2016
# scripts/setup, on a pretend machine whose PATH holds only stubs and a few basic tools.

# machine MANAGER: has everything, and its user is root. Installing brings back all that it lacks.
machine() {
    mkdir -p bin lacking share/vulkan/{icd.d,explicit_layer.d} share/fonts/any project
    cp -R "$ROOT/scripts" project/
    # It has every file that a probe looks for.
    sed "s@file:/usr/[^ |]*@file:scripts/setup@g" "$ROOT/scripts/packages.txt" >project/scripts/packages.txt
    touch share/vulkan/{icd.d/lvp_icd.json,explicit_layer.d/VkLayer_khronos_validation.json} ran
    touch share/fonts/any/{DejaVuSans.ttf,NimbusSans-Regular.otf}
    local tool
    for tool in bash env dirname sed cut tr sort mkdir rm cp grep; do
        ln -s "$(command -v $tool)" bin/
    done
    grep -oE 'cmd:[A-Za-z0-9_.+-]+' "$ROOT/scripts/packages.txt" | while read -r tool; do
        stub "bin/${tool#cmd:}" :
    done
    stub bin/cmake '[ "$1" != -P ] || [ -e "$HERE/has_emcc" ] && echo cmake version 4.0.1'
    stub bin/uname 'echo Linux'
    stub bin/id 'echo 0'
    stub bin/sudo 'printf "sudo " >>"$HERE/ran"; exec "$@"'
    stub bin/pkg-config '! [ -e "$HERE/lacking/${2%% *}" ]'
    stub bin/cc 'case $1 in -print*) echo /lib ;; -E) read -r line; [ "$line" = "#include <stdio.h>" ] ;; esac'
    local installer='echo "${0##*/} $*" >>"$HERE/ran"; echo "-- ran ${0##*/}"
        [ "$1" != update ] || exit 0
        for thing in "$HERE"/lacking/*; do cp "$thing" "$HERE/bin/"; rm "$thing"; done'
    case $1 in
    apt)
        stub bin/apt-get '[ "$1" != indextargets ] || { echo a list; exit; }'$'\n'"$installer"
        stub bin/apt-cache 'echo asked >>"$HERE/asked"; [ -e "$HERE/offers_sdl" ]'
        ;;
    dnf) stub bin/dnf '[ "$2" != info ] || { [ -e "$HERE/offers_sdl" ]; exit; }'$'\n'"$installer" ;;
    pacman | brew) stub "bin/$1" "$installer" ;;
    esac
}

# Takes programs and pkg-config modules away.
lacks() {
    local thing
    for thing; do
        if [[ -e bin/$thing ]]; then mv "bin/$thing" lacking/; else touch "lacking/$thing"; fi
    done
}

has_conda() {
    stub "bin/$1" 'echo "${0##*/} $*" >>"$HERE/ran"
        mkdir -p "$5/bin" "$5/lib/emscripten-4.0.9" "$5/include/entt" && cd "$5" &&
            : >bin/wasm-opt >lib/emscripten-4.0.9/.emscripten >include/entt/entt.hpp'
}

setup() {
    env -i HERE="$PWD" PATH="$PWD/bin" XDG_DATA_DIRS="$PWD/share" XDG_CONFIG_DIRS="$PWD/etc" \
        project/scripts/setup "$@"
}

ran() { equal "$(<ran)" "$1"; }
apt_install=$'apt-get update -qq\napt-get install -y --no-install-recommends'

test_with_nothing_missing_it_says_and_runs_nothing() {
    machine apt
    equal "$(setup build test lint sanitize 2>&1)" ""
    ran ""
}

test_the_servers_that_apt_installs_are_turned_off_and_no_others() {
    machine apt
    lacks turnserver
    for tool in update-rc.d invoke-rc.d; do stub bin/$tool 'echo "${0##*/} $*" >>"$HERE/ran"'; done
    stub bin/systemctl :
    exits 0 setup rooms
    ran "$apt_install coturn -qq
update-rc.d coturn disable
invoke-rc.d --quiet coturn stop"
}

test_it_announces_and_then_installs_only_what_the_command_lacks() {
    machine apt
    lacks libpng libxxhash weston clang-tidy cmocka
    exits 0 setup build
    printed "setup: missing: libpng, xxHash
setup: will run: apt-get install -y --no-install-recommends libpng-dev libxxhash-dev
setup: refreshing"
    ran "$apt_install libpng-dev libxxhash-dev -qq"
}

test_a_package_with_two_uses_is_named_once() {
    machine apt
    lacks xprop xwininfo
    exits 0 setup test
    ran "$apt_install x11-utils -qq"
}

test_a_dry_run_changes_nothing() {
    machine apt
    has_conda mamba
    lacks libpng sdl3
    exits 0 setup --dry-run build web
    printed libpng-dev
    printed "conda-forge's emscripten"
    ran ""
    [[ ! -e project/.deps ]] || fail "it made .deps"
}

test_dnf_runs_under_sudo_for_a_user() {
    machine dnf
    stub bin/id 'echo 1000'
    lacks libxxhash sdl3
    touch offers_sdl
    exits 0 setup build
    ran "sudo dnf install -y xxhash-devel SDL3-devel"
}

test_pacman_runs_without_sudo_for_root() {
    machine pacman
    lacks sdl3 Xvfb
    exits 0 setup build test
    ran "pacman -S --needed --noconfirm sdl3 xorg-server-xvfb"
}

test_macos_uses_homebrew_without_sudo_and_needs_no_vulkan_or_x11() {
    machine brew
    stub bin/uname 'echo Darwin'
    stub bin/id 'echo 501'
    rm -r share
    lacks sdl3 cmocka Xvfb
    exits 0 setup build test
    ran "brew install sdl3 cmocka"
}

test_a_user_without_sudo_is_told_what_to_run() {
    machine dnf
    stub bin/id 'echo 1000'
    lacks sudo libpng
    exits 1 setup build
    printed "As root, run: dnf install -y libpng-devel"
    ran ""
}

test_with_no_package_manager_it_names_what_is_missing() {
    machine none
    exits 0 setup build
    lacks libpng
    rm -r share
    exits 1 setup build
    printed "provides: libpng, a Vulkan driver. Install that yourself"
}

test_an_install_that_fails_or_does_not_help_is_an_error() {
    machine pacman
    stub bin/cmake 'echo cmake version 3.16.3'
    lacks libpng
    exits 1 setup build
    printed "still missing after the install: CMake 3.21 or later."
    stub bin/pacman 'exit 1'
    exits 1 setup build
    printed "this failed: pacman"
}

test_a_convert_that_is_not_imagemagick_does_not_count() {
    machine apt
    stub bin/convert :
    lacks mogrify
    exits 0 setup test
    ran "$apt_install imagemagick -qq"
}

test_sdl_comes_from_the_package_manager_if_that_has_it() {
    machine apt
    lacks sdl3 x11
    touch offers_sdl
    exits 0 setup build
    ran "$apt_install libsdl3-dev -qq"
}

test_sdl_from_source_gets_its_headers() {
    machine apt
    stub bin/pkg-config 'case $2 in sdl3*) false ;; *) ! [ -e "$HERE/lacking/$2" ] ;; esac'
    lacks x11 wayland-client dpkg-source
    exits 0 setup build
    exits 0 setup build
    ran "$apt_install dpkg-dev libx11-dev libwayland-dev -qq"
    equal "$(<asked)" asked
}

test_shipping_for_linux_takes_those_headers_though_the_system_has_sdl() {
    machine dnf
    lacks libpipewire-0.3 dpkg-source
    exits 0 setup build
    exits 0 setup build linux
    ran "dnf install -y pipewire-devel"
}

test_building_and_testing_take_no_tool_for_the_web_or_windows() {
    machine apt
    lacks npm python3 wine chromium chromium-browser x86_64-w64-mingw32-{gcc,g++}
    exits 0 setup build test
    ran ""
    exits 0 setup windows
    ran "$apt_install python3 gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 -qq"
}

test_emscripten_comes_from_conda_once_with_its_binaryen_unless_there_is_one() {
    machine apt
    stub bin/id 'echo 1000'
    has_conda conda
    touch has_emcc
    exits 0 setup web
    ran ""
    rm has_emcc
    exits 0 setup web
    exits 0 setup web
    ran "conda create -y -q -p $PWD/project/.deps/binaryen --override-channels -c conda-forge binaryen=121
conda create -y -q -p $PWD/project/.deps/emscripten --override-channels -c conda-forge emscripten=4.0.9"
    equal "$(grep -c '^BINARYEN_ROOT' project/.deps/emscripten/lib/*/.emscripten)" 1
}

test_with_no_conda_emscripten_comes_from_emsdk() {
    machine apt
    stub emsdk 'echo "emsdk $*" >>"$HERE/ran"; [ -e "$HERE/online" ] && : >"$HERE/has_emcc"'
    stub bin/git 'mkdir .deps/emsdk && cp "$HERE/emsdk" .deps/emsdk/'
    exits 1 setup web
    printed "Emscripten could not be installed"
    touch online has_emcc
    exits 0 setup web
    exits 0 setup web
    ran $'emsdk install 4.0.9\nemsdk install 4.0.9\nemsdk activate 4.0.9'
}

test_node_modules_follow_their_lock_file() {
    machine apt
    touch -t 202001010000 project/package-lock.json
    stub bin/npm 'echo "npm $1" >>"$HERE/ran"; mkdir node_modules; : >node_modules/.package-lock.json'
    exits 0 setup build test
    ran ""
    exits 0 setup browsers
    exits 0 setup lint
    ran "npm ci"
}

test_entt_comes_from_conda_once_and_only_for_the_benchmarks() {
    machine apt
    exits 0 setup bench
    printed "the cases that race EnTT will not run"
    stub bin/mamba 'echo "$*" >>"$HERE/ran"; mkdir -p "$5/include/entt" && : >"$5/include/entt/entt.hpp"'
    exits 0 setup build test
    exits 0 setup bench
    exits 0 setup bench
    ran "create -y -q -p $PWD/project/.deps/entt --override-channels -c conda-forge entt=3.16"
}

test_an_unknown_group_is_refused() {
    machine apt
    exits 2 setup biuld
    printed "biuld is no group"
}

test_every_row_of_the_table_has_all_its_columns() {
    equal "$(awk -F'|' '/^[^#]/ && (NF != 7 || /\| *(\||$)/)' "$ROOT/scripts/packages.txt")" ""
}

test_make_install_takes_a_tilde_for_the_home_folder() {
    # shellcheck disable=SC2088 # As dash passes it on.
    HOME="/home/a b" MAKEFLAGS='' exits 0 make -n -f "$ROOT/Makefile" install SETUP=no "PREFIX=~/my  engine~"
    printed '--prefix "/home/a b/my  engine~"'
}
