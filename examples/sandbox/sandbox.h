#pragma once

#include <tickwork/tickwork.h>

// The yard is one screen, so the world's pixels are the screen's.
enum {
    WIDTH = 960,
    HEIGHT = 540,
    GROUND = 460,
    LEFT_BANK = 370,
    RIGHT_BANK = 590,
    GRAVITY = 640,
};

enum {
    LAYER_SKY = -2,
    LAYER_LAND = -1,
    LAYER_TOYS = 0,
    LAYER_FRONT = 1,
};

#define INK tw_hex(0x2b2d42)
#define GRASS tw_hex(0x7bc950)
#define EARTH tw_hex(0x8a5a44)
#define WOOD tw_hex(0xe0a458)

// Every collider that has this is drawn in its colour.
typedef struct {
    tw_color color;
    int layer;
} Paint;
TW_COSMETIC(Paint, color, layer);

// main.c
bool anyone(bool (*did)(int player, const char *action), const char *action);
float shared_axis(const char *negative, const char *positive);

// yard.c
void spawn_yard(tw_world *world);
void float_in_water(tw_world *world);
void draw_sky(const tw_world *world);
void draw_land(const tw_world *world);
void draw_toys(const tw_world *world);
void draw_water(const tw_world *world);

// hand.c
void drag(tw_world *world);
void blast(tw_world *world);
void draw_hand(const tw_world *world);
void draw_pointers(const tw_world *world);

// stack.c
tw_entity spawn_toy(tw_world *world, tw_shape shape, tw_vec2 position, tw_color color);
tw_entity spawn_ball(tw_world *world, tw_vec2 position);
void spawn_stack(tw_world *world, tw_vec2 base, int rows);

// bridge.c
void spawn_bridge(tw_world *world, tw_vec2 from, tw_vec2 to);

// car.c
void spawn_car(tw_world *world, tw_vec2 position);
void drive(tw_world *world);

// ragdoll.c
tw_entity spawn_ragdoll(tw_world *world, tw_vec2 hips);

// islands.c
void spawn_islands(tw_world *world);
void sail_ferry(tw_world *world);
void draw_tiles(const tw_world *world);

// hero.c
void spawn_hero(tw_world *world, tw_vec2 position);
void spawn_coin(tw_world *world, tw_vec2 position);
void run_and_jump(tw_world *world);
void collect_coins(tw_world *world);
int coins_collected(const tw_world *world);
void draw_faces(const tw_world *world);

// toolbar.c
void spawn_toolbar(tw_world *world);
void toolbar(tw_world *world);
