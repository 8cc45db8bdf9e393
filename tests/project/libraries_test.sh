# shellcheck shell=bash disable=SC2016
# scripts/libraries, with one small library in place of the real ones.

# source_of FOLDER CODE
source_of() {
    mkdir -p "$1"
    echo "$2" >"$1/tiny.c"
    echo "Copyright nobody" >"$1/LICENSE"
}

# A copy of the script, whose table has a release that is a local file.
project() {
    mkdir -p project/{scripts,cmake/libraries} bin
    cp "$ROOT/scripts/libraries" project/scripts/
    cp "$ROOT"/cmake/libraries/{CMakeLists.txt,runtime.cmake} project/cmake/libraries/
    printf '%s\n' 'library(tiny FILES *.c)' 'provide(licences/tiny LICENSE)' \
        >project/cmake/libraries/tiny.cmake
    release 1
    stub bin/apt-get 'exit 1'
    stub bin/curl 'while [ "$1" != --output ]; do shift; done
        echo "$3" >>"$HERE/downloads"; cp "$HERE/${3##*/}" "$2"'
    export HERE=$PWD PATH=$PWD/bin:$PATH
}

release() {
    source_of "tiny-$1" "int upstream_$1;"
    tar -czf "tiny-$1.tar.gz" "tiny-$1"
    echo "tiny | sdl | tiny | https://tiny.invalid/tiny-$1.tar.gz |" \
        "$("$CMAKE" -E sha256sum "tiny-$1.tar.gz" | cut -c1-64)" >project/scripts/libraries.txt
}

libraries() { project/scripts/libraries "$@"; }
holds() { nm project/.deps/sdl/lib/libtiny.a | grep -q "$1" || fail "the library lacks $1"; }

test_it_builds_again_only_when_a_recipe_or_a_version_changes() {
    project
    exits 0 libraries sdl
    holds upstream_1
    exits 0 cmp tiny-1/LICENSE project/.deps/sdl/licences/tiny/LICENSE
    equal "$(libraries sdl 2>&1)" ""

    echo 'target_compile_definitions(tiny PRIVATE upstream_1=renamed)' >>project/cmake/libraries/tiny.cmake
    exits 0 libraries sdl
    holds renamed
    release 2
    exits 0 libraries sdl
    holds upstream_2
    equal "$(wc -l <downloads | tr -d ' ')" 2
}

test_a_download_that_fails_or_has_another_hash_is_never_built() {
    project
    mv tiny-1.tar.gz right.tar.gz
    exits 1 libraries sdl
    printed "cannot download https://tiny.invalid/tiny-1.tar.gz"
    echo other >tiny-1.tar.gz
    exits 1 libraries sdl
    printed "has the SHA-256"
    exits 1 test -e project/.deps/sdl

    cp tiny-1.tar.gz project/.deps/downloads/
    exits 1 libraries sdl
    printed "downloads/tiny-1.tar.gz has the SHA-256"
    cp right.tar.gz project/.deps/downloads/tiny-1.tar.gz
    exits 0 libraries sdl
    holds upstream_1
}

test_a_build_that_fails_or_is_killed_leaves_the_last_one_whole() {
    project
    exits 0 libraries sdl
    cp project/cmake/libraries/tiny.cmake recipe
    echo 'message(FATAL_ERROR "no such luck")' >>project/cmake/libraries/tiny.cmake
    exits 1 libraries sdl
    printed "no such luck"
    holds upstream_1

    cp recipe project/cmake/libraries/tiny.cmake
    release 2
    mv bin/curl curl
    stub bin/curl 'kill -KILL $PPID'
    exits 137 libraries sdl
    holds upstream_1
    mv curl bin/
    libraries sdl &
    exits 0 libraries sdl
    wait $!
    holds upstream_2
    equal "$(grep -c tiny-2 downloads)" 1
}

# Debian lists versions 1.2 (stable), 1.9 and 1.10, and serves those that have a folder here.
debian() {
    [[ -e /usr/share/keyrings/debian-archive-keyring.gpg ]] || exit 77
    stub bin/apt-cache 'printf " tiny | %s | http://mirror.invalid/debian %s/main Sources\n" \
        1.9 forky 1.10 forky 1.2 trixie'
    stub bin/apt-get 'for last; do :; done
        case $* in
        indextargets*) echo http://mirror.invalid/debian/ bookworm main ;;
        *" source "*) [ -d "$HERE/debian-${last#*=}" ] && echo "${last#*=}" >tiny.dsc ;;
        esac'
    stub bin/dpkg-source 'cp -R "$HERE/debian-$(cat "$4")" "$5"'
}

test_from_debian_it_takes_the_newest_that_is_served_and_builds() {
    project
    debian
    source_of debian-1.2 "int debian_2;"
    source_of debian-1.9 "int debian_9;"
    exits 0 libraries sdl
    holds debian_9
    equal "$(<project/.deps/sdl/sources.txt)" "tiny: Debian's tiny 1.9"

    source_of debian-1.10 "#error too new"
    exits 0 libraries --update sdl
    printed "the newest sources do not build"
    holds debian_2

    rm -r debian-*
    exits 0 libraries --update sdl
    holds upstream_1
}

test_an_unknown_target_is_refused() {
    project
    exits 2 libraries sdl wbe
    printed "wbe is no target"
    exits 1 test -e project/.deps
}

test_every_library_has_a_recipe_that_gives_its_licence() {
    local name hash
    while read -r name hash; do
        [[ $hash =~ ^[0-9a-f]{64}$ ]] || fail "$name has no SHA-256"
        [[ $name == cmocka || $name == meson ]] || # No game holds any of these two.
            exits 0 grep -q '^provide(licences/' "$ROOT/cmake/libraries/$name.cmake"
    done < <(awk '/^[^#]/ { print $1, $NF }' "$ROOT/scripts/libraries.txt")
}
