#include "soak/pantry.h"

#include "host/formats/readers.h"
#include "host/formats/sound/sound_file.h"
#include "sim/assets/assets.h"
#include "sim/assets/images.h"
#include "sim/game/scenes.h"
#include "soak/files.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tickwork/tickwork.h>

typedef struct {
    int medals;
} Profile;
TW_COMPONENT(Profile, medals);

typedef struct {
    int coins;
} Purse;
TW_COMPONENT(Purse, coins);

static heap_plan *loading_plan;

static bool is_asked(const char *what) {
    return tw_argument(0) && strcmp(tw_argument(0), what) == 0;
}

// ---- Assets ------------------------------------------------------------------------------------

static void print_bytes(const void *bytes, size_t size) {
    printf("%zu bytes: %016" PRIx64 "\n", size, tw_hash_bytes(bytes, size, 0));
}

static void print_image(const tw_image_data *image) {
    if (image->rgba)
        print_bytes(image->rgba, (size_t)image->width * (size_t)image->height * 4);
}

static void print_sheet(const tw_sheet_data *sheet) {
    if (!sheet)
        return;
    print_bytes(sheet->frames, (size_t)sheet->frame_count * sizeof *sheet->frames);
    for (int i = 0; i < sheet->tag_count; i++)
        printf("%s: %d from %d\n", sheet->tags[i].name, sheet->tags[i].count, sheet->tags[i].first);
}

static void print_map(const tw_map_data *map) {
    for (int i = 0; map && i < map->layer_count; i++)
        for (int cell = 0; cell < 4; cell++)
            printf("%s: %" PRIu32 "\n", map->layers[i].name,
                   tw_map_cells_get(map->layers[i].cells, (tw_cell){cell % 2, cell / 2}));
}

static void print_sound(const tw_sound_data *sound) {
    if (sound && sound->samples)
        print_bytes(sound->samples, (size_t)(sound->frames * sound->channels) * sizeof(float));
    else if (sound)
        print_bytes(sound->file, sound->file_size);
}

/// The pairs are kerned, which a shaper that has lost a table would not know.
static void print_font(void) {
    static const uint32_t text[] = {'A', 'V', 'T', 'o'};
    tw_face_metrics metrics;
    tw_failure failure;
    tw_face *face = tw_font_decoder.open_font(FONT_FILE, &metrics, &failure);
    if (!face) {
        tw_error("%s", failure.text);
        return;
    }
    print_bytes(&metrics, sizeof metrics);
    const tw_shaped_glyph *glyphs;
    tw_text_run run = {text, TW_COUNT(text), .end = TW_COUNT(text)};
    int count = tw_font_decoder.shape(face, &run, &glyphs);
    print_bytes(glyphs, (size_t)count * sizeof *glyphs);
    tw_glyph_bitmap ink;
    for (int i = 0; i < count && tw_font_decoder.rasterize(face, glyphs[i].glyph, 12, 0, &ink); i++)
        print_bytes(ink.coverage, (size_t)ink.pitch * (size_t)ink.height);
    tw_font_decoder.close_font(face);
}

static void load(tw_world *world) {
    (void)world;
    if (loading_plan)
        follow_plan(loading_plan);
    if (is_asked("image"))
        print_image(tw_assets_image(tw_thread_assets, tw_image(MISCASED_IMAGE_FILE)));
    if (is_asked("font"))
        print_font();
    if (is_asked("sheet"))
        print_sheet(tw_sheet_of(tw_sheet(SHEET_FILE)));
    if (is_asked("tmx") || is_asked("tmj"))
        print_map(tw_map_data_of(tw_tilemap(is_asked("tmx") ? TMX_FILE : TMJ_FILE)));
    if (is_asked("wav"))
        print_sound(tw_sound_data_of(tw_sound(WAV_FILE)));
    if (is_asked("ogg")) {
        print_sound(tw_sound_data_of(tw_sound(SHORT_OGG_FILE)));
        print_sound(tw_sound_data_of(tw_sound(LONG_OGG_FILE)));
    }
    if (loading_plan)
        follow_plan(NULL);
}

// ---- Saves -------------------------------------------------------------------------------------

static void open_purse(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Purse));
    if (is_asked("earn")) {
        tw_shared(Profile)->medals = 7;
        tw_shared(Purse)->coins = 12;
    }
}

static void use_saves(tw_world *world) {
    (void)world;
    // A thumbnail would open the GPU, whose drivers are not on trial here.
    tw_game_set_photographer(tw_this_game(__func__, TW_IN_STEP), NULL, NULL);
    const tw_slot_result *result = tw_slot_result_at(0);
    if (result && !result->has_worked)
        tw_warn("%s", result->message);
    if (is_asked("earn") && tw_time()->step == 1)
        tw_save("a");
    if ((is_asked("count") || is_asked("resave")) && !result && tw_time()->step == 1)
        tw_load("a");
    if (is_asked("resave") && result && result->has_worked && result->action == TW_SLOT_LOAD)
        tw_save("a");
}

static void print_saved(tw_world *world) {
    (void)world;
    printf("%d slots, %d medals, %d coins\n", tw_slot_count(), tw_shared(Profile)->medals,
           tw_shared(Purse)->coins);
}

TW_SCENE(Pantry, .enter = load, .systems = TW_SYSTEMS(use_saves));
TW_STATE(Open, .scene = "Pantry");

int run_pantry(int argc, char **argv, heap_plan *plan) {
    loading_plan = plan;
    tw_game_desc game = {.state = "Open",
                         .enter = open_purse,
                         .exit = print_saved,
                         .saves.profile = TW_TYPE(Profile)};
    return tw_run(&game, argc, argv);
}
