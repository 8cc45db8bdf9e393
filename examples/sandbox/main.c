// A yard full of physics to play with. Each toy has a file of its own.
//
//     drag          pick up and throw      left, right   drive the car
//     right click   set off a blast        A, D, W, S    run, jump and drop
#include "sandbox.h"

// There is one car and one hero, and everybody has a hand on their controls.
bool anyone(bool (*did)(int player, const char *action), const char *action) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (did(player, action))
            return true;
    return false;
}

float shared_axis(const char *negative, const char *positive) {
    float sum = 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        sum += tw_axis(player, negative, positive);
    return tw_clamp(sum, -1, 1);
}

static void enter(tw_world *world) {
    tw_set_max_players(TW_MAX_PLAYERS);
    spawn_yard(world);
    spawn_car(world, tw_xy(90, GROUND - 26));
    spawn_bridge(world, tw_xy(LEFT_BANK, GROUND + 3), tw_xy(RIGHT_BANK, GROUND + 3));
    spawn_stack(world, tw_xy(760, GROUND), 6);
    tw_add(world, spawn_ragdoll(world, tw_xy(890, GROUND - 120)), TW(tw_name, "doll"));
    spawn_islands(world);
    spawn_toolbar(world);
}

TW_SCENE(Yard, .enter = enter, .view = toolbar,
         .systems = TW_SYSTEMS(drag, blast, drive, run_and_jump, sail_ferry, float_in_water,
                               (collect_coins, .phase = TW_PHASE_AFTER_PHYSICS)),
         .draw = TW_DRAW_SYSTEMS((draw_sky, .layer = LAYER_SKY), (draw_land, .layer = LAYER_LAND),
                                 (draw_tiles, .layer = LAYER_LAND), draw_toys, draw_faces,
                                 (draw_water, .layer = LAYER_FRONT),
                                 (draw_hand, .layer = LAYER_FRONT),
                                 (draw_pointers, .layer = LAYER_FRONT)));
TW_STATE(Playing, .scene = "Yard");

int main(int argc, char **argv) {
    tw_game_desc game = {
        .title = "Sandbox",
        .state = "Playing",
        .screen = {.width = WIDTH, .height = HEIGHT},
        .actions =
            TW_ACTIONS(TW_ACTION("left", TW_KEY_A), TW_ACTION("right", TW_KEY_D),
                       TW_ACTION("down", TW_KEY_S), TW_ACTION("jump", TW_KEY_W, TW_KEY_SPACE),
                       TW_ACTION("forward", TW_KEY_RIGHT, TW_PAD_RIGHT_TRIGGER),
                       TW_ACTION("reverse", TW_KEY_LEFT, TW_PAD_LEFT_TRIGGER)),
    };
    return tw_run(&game, argc, argv);
}
