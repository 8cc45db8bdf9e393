# shellcheck shell=bash disable=SC2154 # run_case.sh sets `output`.
# From `tickwork new` to three archives, each unpacked and played. It takes an engine that is
# installed for all of them, so it is no test of `make test`:
#
#     make install PREFIX="$PWD/build/prefix" TARGETS="web windows"
#     PREFIX="$PWD/build/prefix" bash tests/project/run_case.sh \
#         "$PWD/tests/install/everywhere.sh" ship_and_play

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# await COMMAND...: until it succeeds, for two minutes at most.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    fail "this never succeeded: $*"
}

ship() {
    exits 0 "$PREFIX/bin/tickwork" new "my hop"
    echo 'vec4 shade(vec2 uv) { return vec4(uv, 0, 1); }' >"my hop/ramp.frag"
    sed -i 's/^tickwork_package/tickwork_add_shaders(my_hop ramp.frag)\n&/' "my hop/CMakeLists.txt"
    cat >>"my hop/CMakeLists.txt" <<'END'
find_package(PkgConfig REQUIRED)
pkg_check_modules(native QUIET expat)
find_path(native_header expat.h)
if(CMAKE_CROSSCOMPILING AND (native_FOUND OR native_header))
  message(FATAL_ERROR "A build for another system has found this machine's Expat.")
endif()
END
    mv "my hop/assets/hero.png" "my hop/assets/héros.png"
    sed -i 's/hero.png/héros.png/; s/.title = "[^"]*"/.title = __FILE__/' "my hop/main.c"
    LC_ALL=C exits 0 "$PREFIX/bin/tickwork" ship "my hop"
    did_not_print Warning
    mv "my hop/dist" .
    equal "$(cd dist && echo *)" "my_hop-linux.tar.gz my_hop-web.zip my_hop-windows.zip"
    rm -r "my hop"
    mkdir linux
    tar -xf dist/my_hop-linux.tar.gz -C linux
    LC_ALL=C.UTF-8 unzip -q dist/my_hop-windows.zip -d windows
    unzip -q dist/my_hop-web.zip -d web
    exits 1 grep -rlF -e "$PWD" -e "$PREFIX" -e "$root" -e "$(readlink -f "$root/.deps")" linux windows web

    local folder name
    for folder in linux/my_hop windows/my_hop web; do
        for name in tickwork SDL3 libpng zlib freetype harfbuzz xxhash; do
            grep -rqi copyright "$folder/licences/"*"$name" || fail "$folder has no licence of $name"
        done
    done
    exits 0 ls web/licences/{emscripten,musl} windows/my_hop/licences/{mingw-w64,libgcc}
    equal "$(cd windows/my_hop && echo *)" "assets licences my_hop.exe"
}

# An ONLINE game, whose archives alone hold that code and its licences.
ship_online() {
    exits 0 "$PREFIX/bin/tickwork" new duo
    sed -i 's/^tickwork_add_game(duo/& ONLINE/' duo/CMakeLists.txt
    exits 0 "$PREFIX/bin/tickwork" ship duo
    did_not_print Warning
    mkdir -p online/linux
    tar -xf duo/dist/duo-linux.tar.gz -C online/linux
    unzip -q duo/dist/duo-windows.zip -d online/windows
    unzip -q duo/dist/duo-web.zip -d online/web
    rm -r duo
    exits 1 grep -rlF -e "$PWD" -e "$PREFIX" -e "$root" -e "$(readlink -f "$root/.deps")" online

    exits 0 ls online/{linux/duo,windows/duo,web}/licences/libsodium online/{linux,windows}/duo/licences/enet
    equal "$(find linux windows web -name '*sodium*' -o -name enet)" ""
    local sign
    for sign in "linux:is cut short or mistyped" "windows:WS2_32.dll" "web:cannot join a direct match"; do
        exits 0 grep -rlF "${sign#*:}" "online/${sign%%:*}"
        exits 1 grep -rlF "${sign#*:}" "${sign%%:*}"
    done
    exits 0 readelf -d online/linux/duo/duo
    did_not_print libsodium
    did_not_print libenet
    equal "$(cd online/linux/duo/lib && echo lib[!S]*)" "libmosquitto.so.1 libnice.so.10 libusrsctp.so.2"
    exits 0 ls online/linux/duo/licences/lib{nice,mosquitto,usrsctp} \
        online/windows/duo/{libnice.dll,licences/{libnice,glib,mosquitto,usrsctp,openssl}}

    windows_joins_linux --host 127.0.0.1:0
    "$root/tests/project/own_network.sh" bash "$root/tests/project/run_case.sh" \
        "${BASH_SOURCE[0]}" meet_in_a_room "$PWD/online" || (($? == 77))
}

meet_in_a_room() {
    ln -s "$1" online
    "$PREFIX/bin/tickwork" rooms >url &
    await test -s url
    windows_joins_linux --host --rooms "$(<url)"
}

# windows_joins_linux HOST_FLAGS...
windows_joins_linux() {
    rm -f invitation
    online/linux/duo/duo --headless "$@" --invite-file invitation --players 2 --steps 120 \
        --report >hosted &
    local host=$!
    await test -s invitation
    exits 0 "$root/scripts/wine" timeout 120 wine online/windows/duo/duo.exe --headless \
        --join "$(<invitation)" --report
    wait "$host" || fail "the host failed"
    printed '"steps": 120,'
    printed "$(grep -o '"hash": "[0-9a-f]*"' hosted || echo "the host's hash")"
}

# Nothing but the C library need be there for it to start.
check_what_linux_loads() {
    local needed
    needed=$(find linux -type f \( -name my_hop -o -name '*.so*' \) -exec readelf -d {} + | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')
    [[ $needed == *libc.so* ]] || fail "readelf listed nothing"
    equal "$(grep -vE '^(ld-linux.*|lib(c|m|dl|rt|pthread|SDL3))\.so' <<<"$needed")" ""
    local library
    for library in libX11 libwayland-client libdecor-0 libasound libpulse libpipewire; do
        grep -rqF "$library" linux/my_hop/{my_hop,lib} || fail "the archive's SDL cannot load $library"
        equal "$(find linux -name "$library*")" ""
    done
}

play_in_a_window() {
    exits 0 linux/my_hop/my_hop -psn_0_1 --steps 20 --report --saves saves
    printed '"steps": 20,'
    did_not_print error
}

has_ended_at_return() {
    xdotool windowfocus "$(xwininfo -name main.c | grep -om1 '0x[0-9a-f]*')" key Return
    ! kill -0 "$1"
}

play_on_x11() {
    Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -fp built-ins >display 2>xvfb.log &
    await test -s display
    local -x DISPLAY SDL_VIDEO_DRIVER=x11
    DISPLAY=:$(<display)
    play_in_a_window

    # With no GPU a script gets only the message, and a person a dialog too.
    local -x VK_DRIVER_FILES=/none VK_ICD_FILENAMES=/none
    exits 2 timeout 120 linux/my_hop/my_hop --renderer gpu --saves saves --steps 1
    printed "Vulkan was asked for"
    linux/my_hop/my_hop --renderer gpu --saves saves 2>message &
    local game=$! status=0
    await xwininfo -name main.c
    exits 0 grep -F "Vulkan was asked for" message
    await has_ended_at_return "$game"
    wait "$game" || status=$?
    equal $status 2
}

play_on_wayland() {
    local -x XDG_RUNTIME_DIR WAYLAND_DISPLAY=wayland-test SDL_VIDEO_DRIVER=wayland
    XDG_RUNTIME_DIR=$(mktemp -d "$PWD/run.XXX")
    weston --backend=headless-backend.so --socket=$WAYLAND_DISPLAY --no-config --idle-time=0 \
        --use-pixman >weston.log 2>&1 &
    await test -S "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY"
    play_in_a_window
}

ship_and_play() {
    # shellcheck disable=SC2046 # A word for each job.
    trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
    export SDL_AUDIO_DRIVER=dummy
    ship
    check_what_linux_loads
    ship_online
    play_on_x11
    play_on_wayland

    exits 0 linux/my_hop/my_hop --headless --steps 60 --report
    local report=$output
    exits 0 "$root/scripts/wine" wine windows/my_hop/my_hop.exe -AUTH_LOGIN=x --headless --steps 60 --report
    equal "$output" "$report"
    GAME=$PWD/web REPORT=$report BROWSERS=chromium exits 0 node "$root/tests/web/run.js" "$root/tests/install/shipped_page.js"
}
