// A step and the draw list of a horde: 5,000 enemies chase a hero and keep apart, 1,000 shots fly
// at them, and each hit shows a number that rises and counts up for a second.
#include "bench.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"

enum {
    ENEMIES = 5000,
    SHOTS = 1000,
    LEAST_NUMBERS = 2000,
    WARM_UP = 300,
    ROUNDS = 301,
};

#define FIELD tw_xywh(0, 0, 1280, 720)
#define SPACING 12.0f
#define NUMBER_SECONDS 1.0

typedef struct {
    int health;
} Ghoul;
#define Ghoul_DEFAULTS (.health = 9000)
TW_COMPONENT(Ghoul, health);

TW_TAG(Hero);
TW_TAG(Bolt);

typedef struct {
    int shown;
} Damage;
TW_COMPONENT(Damage, shown);

// ---- The game ----------------------------------------------------------------------------------

static tw_vec2 anywhere(void) {
    return tw_random_in_rect(tw_stream("places"), FIELD);
}

static void spawn_ghoul(tw_world *world) {
    tw_spawn(world, TW(Ghoul), TW(tw_transform, .position = anywhere()), TW(tw_velocity),
             TW(tw_steering, .speed = 50, .acceleration = 400),
             TW(tw_seek, .target = tw_first(world, Hero)), TW(tw_separate, .radius = SPACING),
             TW(tw_sprite, .image = tw_image("horde.png"), .region = {0, 0, 8, 8}, .y_sort = true));
}

static void spawn_bolt(tw_world *world) {
    tw_vec2 from = anywhere();
    from.x = from.x < 640 ? 0 : 1280;
    tw_vec2 way = tw_normalize(tw_vec2_sub(tw_xy(640, 360), from));
    tw_spawn(world, TW(Bolt), TW(tw_transform, .position = from, .angle = tw_angle(way)),
             TW(tw_velocity, .linear = tw_vec2_scale(way, 640)), TW(tw_remove_off_screen),
             TW(tw_sprite, .image = tw_image("horde.png"), .region = {8, 0, 8, 2}, .layer = 1));
}

static void spawn_number(tw_world *world, tw_vec2 position, int damage) {
    tw_entity number = tw_spawn(world, TW(Damage, 100), TW(tw_transform, .position = position));
    tw_do(world, number,
          tw_group(tw_move_by(tw_xy(0, -20), NUMBER_SECONDS, TW_EASE_OUT_QUAD),
                   tw_tween(Damage, shown, damage, NUMBER_SECONDS, TW_LINEAR)),
          tw_act_remove());
}

static void gather(tw_world *world) {
    tw_spawn(world, TW(Hero), TW(tw_transform), TW(tw_sprite, .size = {12, 12}, .layer = 1));
    for (int i = 0; i < ENEMIES; i++)
        spawn_ghoul(world);
    for (int i = 0; i < SHOTS; i++)
        spawn_bolt(world);
}

static void run_in_circles(tw_world *world) {
    tw_vec2 around = tw_direction(TW_TAU * tw_cycle(8));
    TW_EACH(world, TW_WITH(Hero), (tw_transform, at))
        at->position = tw_vec2_add_scaled(tw_xy(640, 360), around, 120);
}

/// Whatever goes is replaced at once.
static void strike(tw_world *world) {
    tw_crowd ghouls = tw_crowd_of(world, Ghoul, SPACING);
    TW_EACH(world, (tw_entity, bolt), TW_WITH(Bolt), (const tw_transform, at)) {
        const tw_crowd_member *hit = tw_crowd_nearest(&ghouls, at->position, 5, (tw_entity){0});
        if (!hit)
            continue;
        int damage = tw_random_int(tw_stream("damage"), 200, 999);
        spawn_number(world, hit->position, damage);
        tw_remove(world, bolt);
        spawn_bolt(world);
        if ((tw_get(world, hit->entity, Ghoul)->health -= damage) <= 0 &&
            tw_remove(world, hit->entity))
            spawn_ghoul(world);
    }
}

static void reload(tw_world *world) {
    for (int count = tw_count(world, Bolt); count < SHOTS; count++)
        spawn_bolt(world);
}

static void draw_numbers(const tw_world *world) {
    tw_pen_align(TW_ALIGN_CENTER);
    TW_EACH(world, (tw_entity, entity), (const Damage, damage))
        tw_draw_text(tw_drawn_transform(world, entity).position, 12, TW_YELLOW, "%d",
                     damage->shown);
}

static bool load_sheet(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    (void)user;
    *pixels = tw_pixels_make(16, 8);
    return pixels->rgba || tw_fail(failure, "no memory for %s", name);
}

// ---- The case ----------------------------------------------------------------------------------

static void check_frame(const tw_world *world, const tw_draw_list *list) {
    const uint32_t least_digits = 3 * LEAST_NUMBERS;
    if (tw_count(world, Ghoul) != ENEMIES || tw_count(world, Bolt) < SHOTS ||
        tw_count(world, Damage) < LEAST_NUMBERS)
        bench_fail("horde: there are too few enemies, shots or numbers");
    if (list->quad_count < ENEMIES + SHOTS + least_digits)
        bench_fail("horde: not all of it was drawn");
}

/// Scattered at random, nearly half would have a neighbour within half of the spacing, and the
/// mean distance from the middle would be 390.
static void check_horde(const tw_world *world) {
    int crowded = 0;
    float distances = 0;
    TW_EACH(world, TW_WITH(Ghoul), (const tw_transform, at)) {
        int near = 0;
        TW_EACH(world, TW_WITH(Ghoul), (const tw_transform, other))
            near += tw_distance(at->position, other->position) < SPACING / 2;
        crowded += near > 1;
        distances += tw_distance(at->position, tw_xy(640, 360));
    }
    if (crowded > ENEMIES / 20 || distances / ENEMIES > 330)
        bench_fail("horde: the enemies did not close in and keep apart");
}

static int shown_by(const tw_world *world, tw_entity number) {
    const Damage *damage = tw_get(world, number, Damage);
    return damage ? damage->shown : 0;
}

bench_result bench_horde(void) {
    const tw_scene_desc scene = {.enter = gather,
                                 .systems = TW_SYSTEMS(run_in_circles, reload, strike),
                                 .draw = TW_DRAW_SYSTEMS((draw_numbers, .layer = 2))};
    tw_game *game = bench_game(&scene, &(tw_host){.load_image = load_sheet});
    const tw_world *world = tw_game_scene(game);
    double times[ROUNDS];
    for (int round = -WARM_UP; round < ROUNDS; round++) {
        tw_entity number = tw_first(world, Damage);
        int shown = shown_by(world, number);
        double start = bench_cpu_ns();
        tw_game_step(game);
        const tw_draw_list *list = tw_game_draw(game, 1280, 720, 0.5f);
        if (round < 0)
            continue;
        times[round] = (bench_cpu_ns() - start) / 1e6;
        check_frame(world, list);
        if (shown_by(world, number) == shown)
            bench_fail("horde: a number did not change");
    }
    check_horde(world);
    if (tw_game_error_count(game) > 0)
        bench_fail("horde: the game logged an error");
    tw_game_destroy(game);
    return (bench_result){bench_median(times, ROUNDS), QUARTER_FRAME_MS, "ms/step and draw list",
                          "the budget"};
}
