# shellcheck shell=bash
# The warnings that a game's own code gets. Each case runs with gcc and with clang.

compilers() {
    local name found=
    for name in gcc clang; do
        command -v $name && found=yes
    done
    [[ -n $found ]] || echo "$CC"
}

# compile COMPILER [FLAG...]: rules.c, as a game's build does.
compile() {
    exits 0 "$1" -fsyntax-only -Wall -Wextra -Wpedantic -Wredundant-decls -Wno-override-init \
        -I"$ROOT/include" -isystem"$ROOT/cmake/determinism" "${@:2}" rules.c
}

# Each expression stands on a line of its own, after the given first lines.
write_rules() {
    printf '%s\n' "$1" 'void rule(float x, void *p) { (void)x, (void)p;' >rules.c
    printf '(void)%s;\n' "${@:2}" >>rules.c
    echo '}' >>rules.c
}

libc=$(printf '#include <%s>\n' math.h stdlib.h time.h sys/time.h)
engine='#include <tickwork/tickwork.h>'

# Checks that every expression of rules.c is warned of at its line, with something to use instead.
each_line_is_warned_of() {
    local line
    while IFS=: read -r line _; do
        grep -qE "^rules.c:$line:[0-9]+: warning: .*: use .*tw_" <<<"${output-}" ||
            fail "no warning for: $(sed -n "${line}p" rules.c)"
    done < <(grep -n '^(void)' rules.c)
}

test_what_differs_by_platform_is_warned_of_in_any_order_of_includes() {
    local calls=({sin,cos,tan,asin,acos,atan,sinh,cosh,tanh,asinh,acosh,atanh}{f,,l}'(x)'
        {exp,exp2,expm1,log,log2,log10,log1p,cbrt,erf,erfc,tgamma,lgamma}{f,,l}'(x)'
        {atan2,pow,hypot,fmin,fmax}{f,,l}'(x, x)' 'rand()' 'srand(1)' 'random()' 'drand48()'
        'rand_r(p)' 'qsort(p, 1, 1, (int (*)(const void *, const void *))strcmp)' 'time(NULL)'
        'clock()' 'clock_gettime(CLOCK_MONOTONIC, p)' 'timespec_get(p, TIME_UTC)'
        'gettimeofday(p, NULL)' '&sinf')
    local compiler includes
    for compiler in $(compilers); do
        for includes in "$libc"$'\n'"$engine" "$engine"$'\n'"$libc" "$libc"; do
            write_rules "$includes"$'\n#include <string.h>' "${calls[@]}"
            compile "$compiler" -O2 >/dev/null
            each_line_is_warned_of
        done
    done
}

test_exact_functions_and_a_games_own_names_are_left_alone() {
    local compiler
    for compiler in $(compilers); do
        write_rules "$engine"$'\n'"$libc" {sqrt,floor,ceil,round,trunc,fabs}{f,,l}'(x)' \
            'fmodf(x, x)' 'tw_sin(x)' 'tw_time()->time' 'abs(1)'
        compile "$compiler" -Werror
        write_rules "$engine"$'\nstatic int clock, time, random;' 'clock' 'time' 'random'
        compile "$compiler" -Werror -std=c17
    done
}

test_feature_macros_still_choose_what_is_declared() {
    only_on_linux
    local compiler features
    for compiler in $(compilers); do
        for features in _ISOC11_SOURCE '_POSIX_C_SOURCE 200809L' '_XOPEN_SOURCE 700' _GNU_SOURCE; do
            write_rules "#define $features"$'\n'"$libc" 'rand()'
            compile "$compiler" -std=c17
            each_line_is_warned_of
        done
        write_rules $'#define _GNU_SOURCE\n'"$libc" 'sincosf(x, p, p)' 'exp10(x)'
        compile "$compiler" -std=c17
        each_line_is_warned_of
    done
}

test_fast_math_is_warned_of() {
    local compiler flag
    write_rules "$engine" x
    for compiler in $(compilers); do
        for flag in -ffast-math -Ofast -ffinite-math-only; do
            compile "$compiler" $flag
            printed "rules.c:1"
            printed "fast-math makes"
        done
    done
}

test_a_file_can_opt_out() {
    local compiler
    write_rules $'#define TW_NO_DETERMINISM_WARNINGS\n'"$libc"$'\n'"$engine" 'sinf(x)' 'time(NULL)'
    for compiler in $(compilers); do
        compile "$compiler" -Werror -ffast-math
    done
}

test_linking_the_engine_brings_the_warnings_and_a_target_can_opt_out() {
    write_rules "$libc"$'\n'"$engine" 'powf(x, x)'
    cp rules.c host.c
    printf '#include <%s>\n' tickwork/tickwork.h cmath cstdlib chrono math.h >tool.cpp
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(small C CXX)
set(TICKWORK_CORE_ONLY ON CACHE BOOL "")
add_subdirectory("$ROOT" tickwork EXCLUDE_FROM_ALL)
add_library(game OBJECT rules.c tool.cpp)
add_library(host OBJECT host.c)
target_compile_definitions(host PRIVATE TW_NO_DETERMINISM_WARNINGS)
foreach(target game host)
  target_link_libraries(\${target} PRIVATE tickwork::core)
  set_target_properties(\${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
endforeach()
END
    exits 0 "$CMAKE" -B out
    exits 0 "$CMAKE" --build out
    printed "rules.c:7:"
    printed "use tw_pow"
    did_not_print "host.c:"
}

test_a_games_local_variables_start_as_zero() {
    cat >rules.c <<'END'
#include <stdio.h>
#include <string.h>
static void dirty(void) { char junk[256]; memset(junk, 7, sizeof junk); }
static int end_of_name(void) { char name[48]; strcpy(name, "Mochi"); return name[47]; }
int main(void) { dirty(); printf("%d\n", end_of_name()); }
END
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(small C)
set(TICKWORK_CORE_ONLY ON CACHE BOOL "")
add_subdirectory("$ROOT" tickwork EXCLUDE_FROM_ALL)
add_library(game OBJECT rules.c)
target_link_libraries(game PRIVATE tickwork::core)
set_target_properties(game PROPERTIES OPTIMIZE_DEPENDENCIES ON)
END
    local compiler
    for compiler in $(compilers); do
        "$compiler" -ftrivial-auto-var-init=pattern -fsyntax-only rules.c || continue # GCC 11
        rm -rf out
        exits 0 "$CMAKE" -B out "-DCMAKE_C_COMPILER=$compiler"
        exits 0 "$CMAKE" --build out
        exits 0 "$compiler" out/CMakeFiles/game.dir/rules.c.o
        equal "$(./a.out)" 0
    done
}
