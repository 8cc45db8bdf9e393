// The scenes that race PixiJS and Rapier, as an ordinary game: `-- sprites` or `-- drum`. Their
// twins are in sprites.js and drum.js, with the same numbers.
#include <stdio.h>
#include <string.h>
#include <tickwork/tickwork.h>

// ---- Sprites -----------------------------------------------------------------------------------

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SPRITES = 50000,
    MOVING_STEPS = 80, ///< Then they stand still, for the pictures to be compared.
};

typedef struct {
    tw_vec2 stride;
} Bouncing;
TW_COMPONENT(Bouncing, stride);

/// Park and Miller's generator, which JavaScript's doubles can follow exactly.
static int below(uint64_t *seed, int limit) {
    *seed = *seed * 48271 % INT32_MAX;
    return (int)(*seed % (uint64_t)limit);
}

static void scatter(tw_world *world) {
    uint64_t seed = 1;
    for (int i = 0; i < SPRITES; i++) {
        float x = (float)below(&seed, WIDTH), y = (float)below(&seed, HEIGHT);
        float across = (float)(below(&seed, 4) * 2 - 3), down = (float)(below(&seed, 4) * 2 - 3);
        tw_color tint = tw_hex((uint32_t)below(&seed, 1 << 24));
        tw_spawn(
            world, TW(Bouncing, {across, down}), TW(tw_transform, .position = {x, y}),
            TW(tw_sprite, .image = tw_image("hero.png"), .region = {8, 8, 8, 8}, .tint = tint));
    }
}

static void bounce(tw_world *world) {
    if (tw_time()->step > MOVING_STEPS)
        return;
    TW_EACH(world, (Bouncing, it), (tw_transform, at)) {
        at->position = tw_vec2_add(at->position, it->stride);
        if (at->position.x < 0 || at->position.x > WIDTH)
            it->stride.x = -it->stride.x;
        if (at->position.y < 0 || at->position.y > HEIGHT)
            it->stride.y = -it->stride.y;
    }
}

// ---- The drum ----------------------------------------------------------------------------------

enum {
    DRUM_REACH = 20, ///< From its middle to that of a wall, in metres.
    ROWS = 40,
    COLUMNS = 50,
};

static void fill_drum(tw_world *world) {
    tw_spawn(world,
             TW(tw_physics, .gravity = {0, 10}, .pixels_per_meter = 1, .never_sleeps = true));
    tw_entity drum =
        tw_spawn(world, TW(tw_transform), TW(tw_body, .kind = TW_KINEMATIC, .spin = 0.5f));
    for (int side = 0; side < 4; side++) {
        float angle = (float)side * TW_PI / 2;
        tw_vec2 middle = tw_vec2_scale(tw_direction(angle), DRUM_REACH);
        tw_spawn(world, TW(tw_transform, .position = middle, .angle = angle),
                 TW(tw_collider, .shape = tw_box(2, 2 * DRUM_REACH + 2)), TW(tw_parent, drum));
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            tw_vec2 at = {((float)column - 24.5f) * 0.7f + (float)(row % 2) * 0.2f,
                          18 - (float)row * 0.7f};
            tw_shape shape = (row + column) % 2 ? tw_circle(0.25f) : tw_box(0.5f, 0.5f);
            tw_spawn(world, TW(tw_transform, .position = at), TW(tw_body),
                     TW(tw_collider, .shape = shape));
        }
    }
}

static void survey_drum(tw_world *world) {
    int inside = 0;
    float speed = 0, y = 0;
    TW_EACH(world, (const tw_body, body), (const tw_transform, at)) {
        if (body->kind != TW_DYNAMIC)
            continue;
        inside += tw_length(at->position) < DRUM_REACH * 1.5f;
        speed += tw_length(body->velocity) / (ROWS * COLUMNS);
        y += at->position.y / (ROWS * COLUMNS);
    }
    printf("{\"inside\": %d, \"speed\": %g, \"y\": %g}\n", inside, (double)speed, (double)y);
}

int main(int argc, char **argv) {
    const tw_scene_desc sprites = {.enter = scatter, .systems = TW_SYSTEMS(bounce)};
    const tw_scene_desc drum = {.enter = fill_drum, .exit = survey_drum};
    bool is_drum = strcmp(argv[argc - 1], "drum") == 0;
    return tw_run(&(tw_game_desc){.title = "Races",
                                  .screen = {.width = WIDTH, .height = HEIGHT},
                                  .scene = is_drum ? &drum : &sprites},
                  argc, argv);
}
