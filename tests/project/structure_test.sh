# shellcheck shell=bash

layers=(-f "$ROOT/tests/project/layers.awk" "$ROOT/tests/project/layers.txt")

# Prints each line of the tree in $1 that breaks the layering.
include_faults() {
    cd "$1" && find src include -name '*.[ch]' -exec awk "${layers[@]}" {} + | LC_ALL=C sort
}

# Prints each symbol that one of the given objects takes from a higher layer.
link_faults() {
    nm -Ag "$@" >symbols
    awk "${layers[@]}" symbols | LC_ALL=C sort
}

test_a_folder_includes_only_the_layers_under_it() {
    equal "$(include_faults "$ROOT")" ""
}

test_each_kind_of_include_fault_is_found() {
    mkdir -p src/sim/{ecs/tables,sound,save,extra} src/host/{os,render/sdl_gpu} include/tickwork/gpu
    printf '#include "%s"\n' base/map.h sim/ecs/own.h sim/game/game.h ../x.h >src/sim/ecs/tables/a.c
    printf '#include <%s>\n' time.h tickwork/tiles.h tickwork/draw/text.h SDL3/SDL.h >src/sim/sound/b.c
    printf '#include <%s>\n' SDL3/SDL.h tickwork/draw.h |
        tee src/host/render/c.c >src/host/render/sdl_gpu/c.c
    printf '%s\n' '// SDL_Window' 'struct SDL_Window;' '#include "base/map.h"' \
        >include/tickwork/gpu/d.h
    echo >src/sim/extra/e.c
    printf '#include "sim/game/%s.h"\n' game internal >src/sim/save/f.c
    printf '#include "sim/ecs/%s.h"\n' store internal tables/table >>src/sim/save/f.c
    echo '#ifdef _WIN32' | tee src/host/os/g.c >src/host/render/g.c
    equal "$(include_faults .)" "include/tickwork/gpu/d.h:2: uses SDL
include/tickwork/gpu/d.h:3: a public header includes a private one
src/host/render/c.c:1: uses SDL
src/host/render/g.c:1: asks which system it is on
src/sim/ecs/tables/a.c:3: sim/ecs includes sim/game
src/sim/ecs/tables/a.c:4: includes by a relative path
src/sim/extra/e.c:1: is in no layer
src/sim/save/f.c:2: looks inside a game
src/sim/save/f.c:4: looks inside a store
src/sim/save/f.c:5: looks inside a store
src/sim/sound/b.c:2: sim/sound includes sim/tiles
src/sim/sound/b.c:3: sim/sound includes sim/text
src/sim/sound/b.c:4: uses SDL"
}

test_a_folder_calls_only_the_layers_under_it() {
    local files=() file
    while read -r file; do files+=("$file"); done <"$OBJECTS"
    equal "$(link_faults "${files[@]}")" ""
    grep -q ' T _\?tw_sin$' symbols || fail "nm listed no symbols"
}

test_a_call_to_a_higher_layer_is_found() {
    mkdir -p a.dir/sim/{ecs,game}
    echo 'void up(void); void down(void) { up(); }' | "$CC" -xc -c - -o a.dir/sim/ecs/a.o
    echo 'void down(void); void up(void) { down(); }' | "$CC" -xc -c - -o a.dir/sim/game/b.o
    equal "$(link_faults a.dir/sim/*/*.o | tr -d _)" "src/sim/ecs/a.o: sim/ecs uses up of sim/game"
}

test_the_architecture_lists_the_layers_in_their_order() {
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    equal "$(sed -En 's/^\| `((base|sim|play|host)[a-z/]*)` .*/\1/p' "$ROOT/docs/architecture.md")" \
        "$(awk '!/^#/ { print $1 }' "$ROOT/tests/project/layers.txt")"
}

test_the_architecture_names_only_what_there_is() {
    local name count=0
    cd "$ROOT" || return
    while read -r name; do
        [[ -e src/$name ]] || grep -rqw "$name" src include || fail "there is no $name"
        count=$((count + 1))
    done < <(grep -ohE '\b(base|sim|play|host)/[a-z_/]+(\.[a-z.]*[a-z])?|\btw_[a-z_]+' docs/architecture.md)
    ((count > 50)) || fail "it names only $count things"
}

test_no_folder_has_grown_past_one_job() {
    equal "$(cd "$ROOT" && find src -name '*.[ch]' | sed 's,/[^/]*$,,' | sort | uniq -c | awk '$1 > 32')" ""
}

test_each_source_file_opens_with_what_it_is_for() {
    equal "$(cd "$ROOT" && find src -name '*.[ch]' -exec awk 'FNR == 1 && !/^\/\/ / { print FILENAME }' {} +)" ""
}

test_all_of_core_links_with_only_libc_and_libm() {
    only_on_linux
    echo 'int main(void) { return 0; }' >main.c
    exits 0 "$CC" main.c -Wl,--whole-archive "$CORE" -Wl,--no-whole-archive -lm
}

test_core_calls_nothing_whose_result_varies_by_platform() {
    local maths='a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fm(in|ax)'
    nm -u "$CORE" | awk '{ print $NF }' >calls
    grep -q 'realloc$' calls || fail "nm listed no calls"
    equal "$(grep -xE "_?(($maths)[fl]?|qsort|rand|random|time|clock|clock_gettime)" calls)" ""
}

test_core_opens_no_file() {
    equal "$(nm -u "$CORE" | awk '$NF ~ /^_?(f|fd|fre)?open(at|dir)?(64)?$/ { print $NF }')" ""
}

test_every_symbol_of_core_starts_with_tw() {
    nm -g "$CORE" | awk 'NF == 3 { print $3 }' >symbols
    grep -q 'tw_sin$' symbols || fail "nm listed no symbols"
    equal "$(grep -vE '^_?tw_' symbols)" ""
}

# Includes each header twice, which also checks its guard.
compile_each_header() {
    local header
    while read -r header; do
        printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" |
            "$@" -I"$ROOT/include" -fsyntax-only -pedantic-errors -Wall -Wextra -Wconversion \
                -Wshadow -Werror - || fail "$header does not compile alone"
    done < <(cd "$ROOT/include" && find tickwork -name '*.h')
}

test_each_public_header_compiles_alone_as_c17() {
    compile_each_header "$CC" -x c -std=c17 -Wno-override-init
}

test_each_public_header_compiles_alone_as_cpp() {
    compile_each_header c++ -x c++ -std=c++17
}

# The names in the public headers, apart from the private ones, which end with an underscore.
public_names() {
    find "$ROOT/include" -name '*.h' -exec sed 's,//.*,,' {} + |
        grep -oE '\b(tw|TW)_[A-Za-z0-9_]*' | grep -v '_$' | LC_ALL=C sort -u
}

# A program that uses one must keep building. Add a new name to the list when it is released.
test_no_released_name_has_gone() {
    equal "$(public_names | LC_ALL=C comm -13 - "$ROOT/tests/project/released_names.txt")" ""
}
