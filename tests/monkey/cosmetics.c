// Calls that change only how the game looks and sounds.
#include "monkey.h"

TW_LIST(Trail, tw_vec2);

typedef struct Streak {
    Trail trail;
} Streak;
TW_COSMETIC(Streak, (Trail, trail));

static void dress(tw_world *world, Arguments with) {
    Trail trail = {0};
    Trail_push(&trail, tw_random_direction(tw_cosmetic_stream("streaks")));
    const tw_value looks[] = {
        TW(tw_sprite, .size = {8, 8}, .layer = with.m % 3, .y_sort = with.m % 2),
        TW(tw_blink),
        TW(tw_emitter, .rate = 30, .life = {0.1f, 0.2f}, .is_local = with.m % 2),
        TW(tw_parallax, .drift = {9, 0}),
        TW(tw_button_looks),
        TW(tw_tile_sprite, .map = tw_tilemap("Yard"), .gid = 1),
        TW(tw_shake, .strength = 3),
        TW(tw_sound_source, .sound = tw_sound("hum.wav")),
        TW(tw_music, .sound = tw_sound("tune.ogg")),
        TW(tw_listener),
        TW(Streak, trail),
    };
    tw_value look = ONE_OF(looks, with.n);
    tw_add(world, with.a, look);
    if (with.x < 0.4f)
        tw_drop_type(world, with.b, look.type);
}

static void dress_all(tw_world *world, Arguments with) {
    if (with.n % 2)
        tw_add_all(world, TW_SELECT(world, TW_WITH(tw_body)), TW(tw_sprite, .size = {9, 9}));
    else
        tw_drop_all(world, TW_SELECT(world, TW_WITH(Thing)), tw_sprite);
}

static void make_a_fuss(tw_world *world, Arguments with) {
    tw_burst(world, with.p, 3, .life = {0.1f, 0.2f});
    tw_show_physics(world, with.n % 2);
    tw_shake_camera(world, with.a, 4);
    tw_play_sound_at(with.p, tw_sound("bang.wav"));
}

const Call cosmetic_calls[] = {
    CALL(dress, 70, ON_LOOKS), CALL(dress_all, 5, ON_LOOKS), CALL(make_a_fuss, 10, ON_LOOKS), {0}};
