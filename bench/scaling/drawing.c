// Making a picture's draw list, which needs no GPU.
#include "harness.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"

enum {
    FRAMES = 10
};

static tw_vec2 anywhere(void) {
    return tw_random_in_rect(tw_stream("places"), tw_xywh(10, 10, 300, 160));
}

static tw_vec2 place_of(int number) {
    return tw_xy((float)(number % 290), (float)(number % 163));
}

static void draw_frames(void (*enter)(tw_world *world), void (*draw)(const tw_world *world),
                        int least_quads) {
    const tw_scene_desc scene = {.enter = enter,
                                 .draw = (const tw_draw_system[]){{.draw = draw}, {0}}};
    tw_game *game = bench_game(&scene, NULL);
    tw_game_step(game);
    tw_game_draw(game, 1280, 720, 0.5f);
    bench_start_clock();
    for (int frame = 0; frame < FRAMES; frame++)
        if (tw_game_draw(game, 1280, 720, 0.5f)->quad_count < (uint32_t)least_quads)
            bench_fail("not everything was drawn");
    bench_finish(game);
}

// Every third entity is removed, which leaves the rest out of order.
static void spawn_crowd(tw_world *world, bool y_sort, bool has_own_layers) {
    for (int i = 0; i < bench_size * 3 / 2; i++) {
        int layer = has_own_layers ? tw_random_int(tw_stream("layers"), 0, bench_size) : 0;
        tw_entity entity = tw_spawn(world, TW(tw_transform, .position = anywhere()),
                                    TW(tw_sprite, .y_sort = y_sort, .layer = layer));
        if (i % 3 == 0)
            tw_remove(world, entity);
    }
}

static void enter_plain(tw_world *world) {
    spawn_crowd(world, false, false);
}

static void sprites(int size) {
    draw_frames(enter_plain, NULL, size);
}
BENCH_SCALING(sprites, sprites, 2000);

static void enter_sorted(tw_world *world) {
    spawn_crowd(world, true, false);
}

static void y_sort(int size) {
    draw_frames(enter_sorted, NULL, size);
}
BENCH_SCALING(y_sort, y_sort, 2000);

static void enter_layers(tw_world *world) {
    spawn_crowd(world, false, true);
}

static void layers(int size) {
    draw_frames(enter_layers, NULL, size);
}
BENCH_SCALING(sprite_layers, layers, 400);

static void enter_chain(tw_world *world) {
    tw_entity link = tw_spawn(world, TW(tw_transform, .position = {160, 90}));
    for (int i = 0; i < bench_size; i++)
        link = tw_spawn(world, TW(tw_parent, link), TW(tw_sprite, .y_sort = true),
                        TW(tw_transform, .position = {1, 0}, .angle = 0.1f));
}

static void draw_links(const tw_world *world) {
    TW_EACH(world, (tw_entity, link), TW_WITH(tw_parent))
        tw_draw_circle(tw_drawn_transform(world, link).position, 1, TW_WHITE);
}

static void chain(int size) {
    draw_frames(enter_chain, draw_links, 2 * size);
}
BENCH_SCALING(drawn_chain, chain, 500);

static void draw_shapes(const tw_world *world) {
    (void)world;
    for (int i = 0; i < bench_size; i++) {
        tw_vec2 at = place_of(i);
        tw_draw_circle(at, 3, TW_WHITE);
        tw_draw_line(at, place_of(i + 7), 1, TW_WHITE);
        tw_draw_polygon((tw_vec2[]){at, {at.x + 9, at.y}, {at.x, at.y + 9}}, 3, TW_WHITE);
    }
}

static void shapes(int size) {
    draw_frames(NULL, draw_shapes, 3 * size);
}
BENCH_SCALING(shapes, shapes, 300);

// A skyline, half of whose corners are concave.
static void draw_skyline(const tw_world *world) {
    (void)world;
    tw_vec2 *points = tw_scratch(tw_vec2, bench_size + 2);
    for (int i = 0; i < bench_size; i++)
        points[i] = tw_xy(300 * (float)i / (float)bench_size, (float)(50 + i * 7 % 11));
    points[bench_size] = tw_xy(300, 170);
    points[bench_size + 1] = tw_xy(0, 170);
    tw_draw_polygon(points, bench_size + 2, TW_WHITE);
}

static void polygon(int size) {
    draw_frames(NULL, draw_skyline, 2 * size);
}
BENCH_SCALING(polygon, polygon, 300);

static void draw_labels(const tw_world *world) {
    (void)world;
    for (int i = 0; i < bench_size; i++)
        tw_draw_text(place_of(i), 12, TW_WHITE, i % 2 ? "%d" : "é%d", 1000 + i % 9000);
}

static void text(int size) {
    draw_frames(NULL, draw_labels, 4 * size);
}
BENCH_SCALING(drawn_text, text, 300);

static void enter_emitters(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        tw_spawn(world, TW(tw_transform, .position = anywhere()),
                 TW(tw_emitter, .burst = 10, .is_local = i % 2));
}

static void particles(int size) {
    draw_frames(enter_emitters, NULL, 10 * size);
}
BENCH_SCALING(drawn_particles, particles, 200);
