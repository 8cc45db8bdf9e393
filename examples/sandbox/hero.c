// A character mover goes where it is told. Slopes, platforms and crates need no code here.
#include "sandbox.h"

typedef struct {
    tw_vec2 home;
    float facing;
    int coins;
} Hero;
TW_COMPONENT(Hero, home, facing, coins);
TW_TAG(Coin);

enum {
    RUN_SPEED = 150,
    JUMP_SPEED = 380,
    LATE_JUMP_STEPS = 6,
};

void spawn_hero(tw_world *world, tw_vec2 position) {
    tw_spawn(world, TW(tw_name, "hero"), TW(Hero, .home = position, .facing = 1),
             TW(tw_transform, .position = position), TW(tw_mover, .gravity_scale = 1.8f),
             TW(tw_collider, .shape = tw_rounded_box(16, 22, 6)), TW(Paint, .color = TW_ORANGE));
}

void spawn_coin(tw_world *world, tw_vec2 position) {
    tw_spawn(world, TW(Coin), TW(tw_transform, .position = position),
             TW(tw_collider, .shape = tw_circle(6), .is_sensor = true),
             TW(Paint, .color = TW_YELLOW));
}

void run_and_jump(tw_world *world) {
    float run = shared_axis("left", "right");
    TW_EACH(world, (tw_entity, entity), (Hero, hero), (tw_mover, mover)) {
        mover->velocity.x =
            tw_approach(mover->velocity.x, RUN_SPEED * run, 1500 * tw_time()->delta);
        mover->drops_through = anyone(tw_held, "down");
        hero->facing = run != 0 ? run : hero->facing;
        // A jump still works just after the ledge, and letting go early cuts it short.
        if (anyone(tw_pressed, "jump") && mover->air_steps < LATE_JUMP_STEPS &&
            mover->velocity.y >= 0)
            mover->velocity.y = -JUMP_SPEED;
        if (anyone(tw_released, "jump") && mover->velocity.y < 0)
            mover->velocity.y /= 2;
        if (anyone(tw_pressed, "back"))
            tw_teleport(world, entity, hero->home);
    }
}

void collect_coins(tw_world *world) {
    TW_READ(world, tw_contact_begin, touch)
        if (tw_is_between(world, touch, Hero, Coin) && tw_remove(world, touch->b))
            tw_get(world, touch->a, Hero)->coins++;
}

int coins_collected(const tw_world *world) {
    return tw_single(world, Hero)->coins;
}

void draw_faces(const tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const Hero, hero)) {
        tw_transform at = tw_drawn_transform(world, entity);
        for (int side = -1; side <= 1; side += 2) {
            tw_vec2 eye = tw_transform_point(at, tw_xy(2 * hero->facing + 3 * (float)side, -4));
            tw_draw_circle(eye, 2.8f, TW_WHITE);
            tw_draw_circle(tw_vec2_add(eye, tw_xy(hero->facing, 0)), 1.4f, INK);
        }
    }
}
