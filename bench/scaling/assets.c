// How the costs of finding assets, and a sheet's tags, slices and cues, grow with their number.
#include "harness.h"

static bool load_dot(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = tw_pixels_make(1, 1);
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

// "big.json" has a frame, a tag, a slice and a cue for each unit of the size. Any other has one.
static tw_sheet_data *load_sheet(tw_loader *loader, const char *name, tw_failure *failure) {
    static const tw_slice_key key = {.bounds = {0, 0, 1, 1}};
    int count = name[0] == 'b' ? bench_size : 1;
    tw_sheet_data *sheet = tw_loader_memory(loader, 1, sizeof *sheet, failure);
    tw_sheet_frame *frames = tw_loader_memory(loader, (size_t)count, sizeof *frames, failure);
    tw_sheet_tag *tags = tw_loader_memory(loader, (size_t)count, sizeof *tags, failure);
    tw_sheet_slice *slices = tw_loader_memory(loader, (size_t)count, sizeof *slices, failure);
    tw_sheet_cue *cues = tw_loader_memory(loader, (size_t)count, sizeof *cues, failure);
    if (!sheet || !frames || !tags || !slices || !cues)
        return NULL;
    for (int i = 0; i < count; i++) {
        const char *number = tw_loader_string(loader, tw_format("%d", i));
        uint64_t id = tw_loader_id(loader, number);
        frames[i] = (tw_sheet_frame){.region = {0, 0, 1, 1}, .seconds = 0.02f};
        tags[i] = (tw_sheet_tag){number, i, 1, .id = id};
        slices[i] = (tw_sheet_slice){number, &key, 1, id};
        cues[i] = (tw_sheet_cue){"step", i};
    }
    *sheet = (tw_sheet_data){tw_loader_image(loader, "dot.png"),
                             frames,
                             tags,
                             slices,
                             cues,
                             count,
                             count,
                             count,
                             .cue_count = count};
    return sheet;
}

static void play(void (*enter)(tw_world *world)) {
    static const tw_host host = {.load_image = load_dot, .load_sheet = load_sheet};
    const tw_scene_desc scene = {.enter = enter};
    tw_game *game = bench_game(&scene, &host);
    for (int i = 0; i < 5; i++)
        tw_game_step(game);
    if (tw_game_error_count(game) > 0)
        bench_fail("the game gave errors");
    bench_finish(game);
}

static void use_many_files(tw_world *world) {
    for (int i = 0; i < bench_size; i++) {
        if (tw_image_size(tw_image(tw_format("%d.png", i))).x != 1)
            bench_fail("an image did not load");
        tw_spawn(world, TW(tw_animation, .sheet = tw_sheet(tw_format("%d.json", i))));
    }
}

static void many_files(int size) {
    (void)size;
    play(use_many_files);
}
BENCH_SCALING(assets_by_name, many_files, 500);

static void use_one_large_sheet(tw_world *world) {
    tw_sheet_id sheet = tw_sheet("big.json");
    for (int i = 0; i < bench_size; i++) {
        const char *number = tw_format("%d", i);
        if (tw_slice_sprite(sheet, number).hidden)
            bench_fail("a slice was not found");
        tw_spawn(world, TW(tw_animation, .sheet = sheet, .clip = tw_clip(number)));
    }
}

static void large_sheet(int size) {
    (void)size;
    play(use_one_large_sheet);
}
BENCH_SCALING(sheet, large_sheet, 500);
