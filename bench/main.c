// bench [--entities N] [CASE...] prints a line for each case: name, our figure, the peer's, unit,
// peer. A scaling case has a second line, for its memory; "scaling" stands for all of those.
#include "bench.h"
#include "scaling/harness.h"
#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int bench_entities = ENTITY_COUNT;

static const struct {
    const char *name;
    bench_result (*run)(void);
} cases[] = {
    {"iterate", bench_iterate},
    {"iterate_mixed", bench_iterate_mixed},
    {"spawn", bench_spawn},
    {"spawn_bulk", bench_spawn_bulk},
    {"get", bench_get},
    {"add_remove", bench_add_remove},
    {"add_remove_each", bench_add_remove_each},
    {"remove_batch", bench_remove_batch},
    {"churn", bench_churn},
    {"snapshot", bench_snapshot},
    {"save", bench_save},
    {"memory", bench_memory},
    {"sprites_cpu", bench_sprites_cpu},
    {"sprites_frame", bench_sprites_frame},
    {"sprite_draw_calls", bench_sprite_draw_calls},
    {"step_allocations", bench_step_allocations},
    {"frame_allocations", bench_frame_allocations},
    {"map_draw", bench_map_draw},
    {"map_step", bench_map_step},
    {"physics_pyramid", bench_physics_pyramid},
    {"physics_circles", bench_physics_circles},
    {"physics_sleep", bench_physics_sleep},
    {"physics_scaling", bench_physics_scaling},
    {"sound_mix", bench_sound_mix},
    {"shooter", bench_shooter},
    {"shooter_recording", bench_shooter_recording},
    {"rewind", bench_rewind},
    {"horde", bench_horde},
};

/// These are programs beside this one, which print their own lines; see online/.
static const char *const programs[] = {"online", "online_join"};

static bool run_program(const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%sbench_%s", SDL_GetBasePath(), name);
    SDL_Process *process = SDL_CreateProcess((const char *[]){path, NULL}, false);
    int status = -1;
    if (!process || !SDL_WaitProcess(process, true, &status))
        bench_fail(SDL_GetError());
    SDL_DestroyProcess(process);
    return status == 0;
}

static bool stands_for(const char *word, const bench_scaling *it) {
    return strcmp(word, "scaling") == 0 || strcmp(word, it->name) == 0;
}

static bool is_known(const char *word) {
    for (int i = 0; i < TW_COUNT(cases); i++)
        if (strcmp(cases[i].name, word) == 0)
            return true;
    for (int i = 0; i < TW_COUNT(programs); i++)
        if (strcmp(programs[i], word) == 0)
            return true;
    for (const bench_scaling *it = bench_scalings(); it; it = it->next)
        if (stands_for(word, it))
            return true;
    return false;
}

static void list_cases(void) {
    for (int i = 0; i < TW_COUNT(cases); i++)
        (void)fprintf(stderr, "  %s\n", cases[i].name);
    for (int i = 0; i < TW_COUNT(programs); i++)
        (void)fprintf(stderr, "  %s\n", programs[i]);
    for (const bench_scaling *it = bench_scalings(); it; it = it->next)
        (void)fprintf(stderr, "  %s\n", it->name);
}

/// Runs the cases that `word` names, or all if it is NULL. False if one fails, or its cost grows
/// too fast.
static bool run(const char *word) {
    for (int i = 0; i < TW_COUNT(cases); i++)
        if (!word || strcmp(cases[i].name, word) == 0)
            bench_print(cases[i].name, "", cases[i].run());
    bool has_passed = true;
    for (int i = 0; i < TW_COUNT(programs); i++)
        if (!word || strcmp(programs[i], word) == 0)
            has_passed &= run_program(programs[i]);
    for (const bench_scaling *it = bench_scalings(); it; it = it->next) {
        if (word && !stands_for(word, it))
            continue;
        bench_growth growth = bench_measure_growth(it);
        bench_print(it->name, "", growth.time);
        bench_print(it->name, "_memory", growth.memory);
        if (!growth.is_within_limit) {
            (void)fprintf(stderr, "bench: %s grows faster than its work\n", it->name);
            has_passed = false;
        }
    }
    return has_passed;
}

/// `churn` needs whole hundredths, and EnTT's handles have room for little more than a million.
static bool set_entities(const char *text) {
    char *end = NULL;
    long count = text ? strtol(text, &end, 10) : 0;
    bench_entities = (int)count;
    return count >= 100 && count <= 1000000 && count % 100 == 0 && *end == 0;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--entities") == 0) {
        if (!set_entities(argv[2])) {
            (void)fprintf(stderr, "bench: --entities takes a multiple of 100, up to 1000000\n");
            return 2;
        }
        argc -= 2;
        argv += 2;
    }
    for (int i = 1; i < argc; i++) {
        if (is_known(argv[i]))
            continue;
        (void)fprintf(stderr, "bench: there is no case \"%s\". The cases are:\n", argv[i]);
        list_cases();
        return 2;
    }

    bench_allocations();
    bench_keep_memory();
    bool has_passed = argc > 1 || run(NULL);
    for (int i = 1; i < argc; i++)
        has_passed &= run(argv[i]);
    return has_passed ? 0 : 1;
}
