// Reads any bytes as a sheet, and then plays its tags and draws its slices.
#include "fuzz/fuzz.h"
#include "host/formats/readers.h"
#include "sim/assets/assets.h"
#include "sim/game/game.h"
#include "support/memory_host.h"
#include <stdlib.h>
#include <tickwork/components.h>
#include <tickwork/game.h>

#define NAME "art/sheet.json"

enum {
    STEPS = 6,
    MAX_PLAYED = 8,
};

static void refuse_errors(const tw_log_entry *entry, void *user) {
    (void)user;
    if (entry->level == TW_LOG_ERROR && !strstr(entry->text, "no slice \"\"") &&
        !strstr(entry->text, "given no name"))
        abort();
}

static void spawn_players(tw_world *world) {
    tw_sheet_id id = tw_sheet(NAME);
    const tw_sheet_data *sheet = tw_sheet_of(id);
    tw_spawn(world, TW(tw_transform), TW(tw_animation, .sheet = id, .speed = 9));
    for (int i = 0; i < sheet->tag_count && i < MAX_PLAYED; i++)
        tw_spawn(world, TW(tw_transform),
                 TW(tw_animation, .clip = {sheet->tags[i].id}, .sheet = id));
}

static void draw_slices(const tw_world *world) {
    tw_sheet_id id = tw_sheet(NAME);
    const tw_sheet_data *sheet = tw_sheet_of(id);
    for (int i = 0; i < sheet->slice_count && i < MAX_PLAYED; i++) {
        const char *name = sheet->slices[i].name;
        tw_draw_slice(id, name, tw_xywh(0, 0, 40, 5), TW_WHITE);
        TW_EACH(world, (tw_entity, entity), TW_WITH(tw_animation)) {
            tw_rect box;
            if (tw_slice_box(world, entity, name, &box) && !(box.width >= 0 && box.height >= 0))
                abort();
        }
    }
}

static void play(const tw_host *host) {
    tw_scene_desc scene = {.enter = spawn_players, .draw = TW_DRAW_SYSTEMS(draw_slices)};
    tw_game *game = tw_game_create(&(tw_game_desc){.scene = &scene, .log.sink = refuse_errors},
                                   &(tw_run_desc){.host = host}, NULL);
    if (!game)
        abort();
    for (int step = 0; step < STEPS; step++) {
        tw_game_step(game);
        tw_game_draw(game, 320, 180, 1);
    }
    tw_game_destroy(game);
}

static bool load_blank(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = tw_pixels_make(32, 16);
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_file files[] = {{NAME, size ? (const void *)data : "", size}, {0}};
    tw_host host = memory_host(files);
    host.load_sheet = tw_aseprite_load;
    host.load_image = load_blank;
    tw_failure failure = {""};
    tw_asset *sheet = tw_asset_load(&host, &tw_sheet_type, NAME, &failure);
    if (sheet)
        play(&host);
    else if (strncmp(failure.text, NAME ":", strlen(NAME ":")) != 0)
        abort();
    tw_asset_free(sheet);
    return 0;
}
