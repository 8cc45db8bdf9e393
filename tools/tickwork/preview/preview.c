// `tickwork preview`: a game of one sprite or one map, drawn a piece at a time.
#include "base/memory.h"
#include "base/print.h"
#include "command_line.h"
#include "host/os/this_process.h"
#include "preview/like_tiled.h"
#include "sim/assets/assets.h"
#include <stdio.h>
#include <string.h>
#include <tickwork/gpu.h>

enum {
    PIECE_SIDE = 1024
};

static bool is_tiled_file(const char *path) {
    return tw_name_extension_in(path, ".tmx .tmj .json .xml .tsx .tsj .tx .tj .world") > 0;
}

static void enter(tw_world *world) {
    const char *file = tw_argument(0);
    tw_spawn(world, TW(tw_look, .clear = {0, 0, 0, 0}));
    tw_spawn(world, TW(tw_camera), TW(tw_transform));
    if (is_tiled_file(file))
        tw_spawn_map(world, tw_tilemap(file), .skips_objects = true, .skips_background = true,
                     .ignores_parallax = true);
    else
        tw_spawn(world, TW(tw_transform), TW(tw_sprite, .image = tw_image(file), .pivot = {0, 0}));
}

static void print_entry(const tw_log_entry *entry, void *user) {
    (void)user;
    tw_print_error("tickwork: %s%s\n", entry->level == TW_LOG_WARNING ? "warning: " : "",
                   entry->text);
}

/// For changes that take no step, which would move animations on.
static tw_world *scene_of(tw_game *game) {
    tw_game_select(game);
    return (tw_world *)tw_game_scene(game);
}

/// Tiled puts a layer on whole pixels, with halves rounded up, and smooths tiles that are turned or
/// scaled. The cells of an isometric map may be between pixels, where that would blur them.
static void sample_as_tiled_does(tw_world *world, const tw_map_data *map) {
    const tw_map_layout *layout = &map->layout;
    bool has_halves = layout->orientation == TW_ISOMETRIC &&
                      (layout->cell_width % 2 != 0 || layout->cell_height % 2 != 0);
    TW_EACH(world, (tw_entity, layer), (tw_layer_look, look), (tw_transform, at)) {
        const tw_layer_data *data = tw_layer_data_of(world, layer);
        if (data->kind == TW_LAYER_GROUP)
            continue;
        look->filter = has_halves ? TW_FILTER_NEAREST : TW_FILTER_LINEAR;
        tw_vec2 now = tw_world_transform(world, layer).position;
        tw_vec2 nudge = has_halves && data->cells ? tw_isometric_rounding(map, data) : tw_xy(0, 0);
        at->position.x += tw_floor(now.x + 0.5f) + nudge.x - now.x;
        at->position.y += tw_floor(now.y + 0.5f) + nudge.y - now.y;
    }
}

/// Returns the area to draw.
static tw_rect prepare(tw_world *world, const char *file) {
    if (!is_tiled_file(file)) {
        tw_vec2 size = tw_image_size(tw_image(file));
        return tw_xywh(0, 0, size.x, size.y);
    }
    const tw_map_data *map = tw_map_data_of(tw_tilemap(file));
    if (!map)
        return (tw_rect){0};
    if (map->layout.has_even_hexagons && map->layout.staggers_x && map->layout.hex_side % 2 != 0)
        tw_warn(
            "%s: its hexagons have an odd side, so Tiled before 1.10.1 lets their columns drift "
            "from the grid; here they stay on it",
            file);
    sample_as_tiled_does(world, map);
    return tw_preview_area(map);
}

static void look_at(tw_world *world, tw_vec2 corner) {
    tw_get(world, tw_camera_at(world, tw_xy(0, 0)), tw_transform)->position =
        tw_vec2_add(corner, tw_xy(PIECE_SIDE / 2.0f, PIECE_SIDE / 2.0f));
}

static void paste(const tw_pixels *picture, const tw_pixels *piece, int left, int top) {
    int width = picture->width - left < piece->width ? picture->width - left : piece->width;
    for (int y = 0; y < piece->height && top + y < picture->height; y++)
        memcpy(picture->rgba + 4 * ((size_t)(top + y) * (size_t)picture->width + (size_t)left),
               piece->rgba + 4 * (size_t)y * (size_t)piece->width, 4 * (size_t)width);
}

/// An error that the game logs has been printed, and leaves `failure` empty.
static bool draw(tw_game *game, tw_rect area, const tw_pixels *picture, tw_failure *failure) {
    tw_renderer *renderer = tw_renderer_create(failure);
    bool is_drawn = renderer != NULL;
    for (int top = 0; is_drawn && top < picture->height; top += PIECE_SIDE)
        for (int left = 0; is_drawn && left < picture->width; left += PIECE_SIDE) {
            look_at(scene_of(game), tw_xy(area.x + (float)left, area.y + (float)top));
            tw_pixels piece;
            is_drawn =
                tw_render_to_pixels(renderer, game, PIECE_SIDE, PIECE_SIDE, 1, &piece, failure) &&
                tw_game_error_count(game) == 0 &&
                (!tw_signal_has_arrived() || tw_fail(failure, "interrupted; nothing was written"));
            paste(picture, &piece, left, top);
            tw_pixels_free(&piece);
        }
    tw_renderer_destroy(renderer);
    return is_drawn;
}

static bool preview(tw_game *game, const char *file, const char *out, tw_failure *failure) {
    tw_rect area = prepare(scene_of(game), file);
    if (tw_game_error_count(game) > 0)
        return false;
    if (area.width > TW_MAX_PNG_SIDE || area.height > TW_MAX_PNG_SIDE ||
        area.width * area.height > TW_MAX_PNG_PIXELS)
        return tw_fail(
            failure, "%s is %.0f by %.0f pixels; a picture can have %d a side and %d in all", file,
            (double)area.width, (double)area.height, TW_MAX_PNG_SIDE, TW_MAX_PNG_PIXELS);

    tw_pixels picture = {.width = (int)area.width, .height = (int)area.height};
    picture.rgba = tw_try_alloc((size_t)picture.width * (size_t)picture.height, 4);
    if (!picture.rgba)
        return tw_fail(failure, "there is no memory for %d by %d pixels", picture.width,
                       picture.height);
    bool is_written = draw(game, area, &picture, failure) && tw_png_write(out, &picture, failure);
    tw_free(picture.rgba);
    return is_written;
}

tw_exit_status tw_preview_command(int argc, char **argv) {
    const tw_command_desc command = {
        .operands = {"FILE", "OUT.png"},
        .about = "Draws a PNG, or a Tiled map's visible tile and image layers, as a game would:\n"
                 "at full size, on a transparent background.",
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &command, argc, argv))
        return line.status;
    const char *file = line.operands[0], *out = line.operands[1];
    if (line.game_arguments[0])
        return tw_refuse("preview takes nothing after --");
    if (is_tiled_file(out))
        return tw_refuse("the picture would replace %s; the map comes first, then a .png", out);

    tw_host *host =
        tw_file_host_create(&(tw_file_host_desc){.folders = (const char *[]){".", NULL}});
    const tw_scene_desc scene = {.enter = enter};
    const tw_game_desc desc = {.scene = &scene,
                               .screen = {.width = PIECE_SIDE, .height = PIECE_SIDE},
                               .log = {.level = TW_LOG_WARNING, .sink = print_entry}};
    const tw_run_desc run = {.host = host, .arguments = (const char *[]){file, NULL}};
    tw_failure failure = {""};
    tw_game *game = tw_game_create(&desc, &run, &failure);
    bool is_written = game && preview(game, file, out, &failure);
    tw_game_destroy(game);
    tw_file_host_destroy(host);
    if (!is_written && failure.text[0])
        tw_refuse("%s", failure.text);
    return is_written ? TW_EXIT_OK : TW_EXIT_BAD_INPUT;
}
