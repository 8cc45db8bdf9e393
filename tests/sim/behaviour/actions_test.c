// Acts on entities: their timing, tweens, keys and callbacks.
#include "base/memory.h"
#include "behaviour.h"

typedef struct Gun {
    int ammo;
    tw_vec2 muzzle;
} Gun;
TW_STRUCT(Gun, ammo, muzzle);

typedef struct Ship {
    Gun guns[2];
    uint8_t shield;
    int8_t trim;
    double fuel;
    bool is_docked;
} Ship;
TW_COMPONENT(Ship, (Gun, guns), shield, trim, fuel, is_docked);

typedef struct Dial {
    float angle;
} Dial;
TW_COMPONENT(Dial, angle);

typedef struct Hail {
    tw_string text;
} Hail;
TW_EVENT(Hail, text);

static void tick(tw_world *world, tw_entity entity) {
    tw_info("%d", (int)tw_time()->step);
}
TW_CALLBACK(tick);

static void nudge(tw_world *world, tw_entity entity) {
    tw_get(world, entity, tw_transform)->angle += 1;
}
TW_CALLBACK(nudge);

SCRIPT(expire) {
    if (step == 10)
        tw_do(world, hero, tw_wait(1.5), tw_act_remove(), tw_act_sound(tw_sound("pop"), .pan = -1),
              tw_wait(0.01), tw_call("tick"));
}

static void an_entity_is_removed_on_time_and_its_actions_end_with_it(void **state) {
    play(expire);
    run_to(99);
    assert_false(tw_is_none(HERO));
    run_to(100);
    assert_true(tw_is_none(HERO));
    run_to(110);
    assert_string_equal(said(), "pop 1 1 -1 at 100; ");
}

SCRIPT(wait_in_pieces) {
    if (step != 0)
        return;
    tw_do(world, hero, tw_wait(0.1f), tw_call("tick"));
    tw_do(world, hero, tw_wait(0.25), tw_call("tick"));
    tw_do(world, hero, tw_repeat(10, tw_wait(0.025)), tw_call("tick"));
    tw_do(world, hero, tw_group(tw_wait(0.01), tw_wait(0.26), tw_wait(0.1)), tw_wait(0.24),
          tw_call("tick"));
    tw_do(world, hero, tw_repeat(11, tw_wait(1.0 / 11)), tw_call("tick"));
    tw_do(world, hero, tw_repeat(0, tw_wait(9)), tw_wait(-1), tw_wait(2.3f), tw_call("tick"));
}

static void parts_lose_no_time_between_them(void **state) {
    play(wait_in_pieces);
    run_to(140);
    assert_string_equal(said(), "6; 15; 15; 30; 60; 138; ");
    assert_false(tw_is_doing(WORLD, HERO, NULL));
}

SCRIPT(wait_side_by_side) {
    if (step == 0)
        tw_do(world, hero,
              tw_group(tw_sequence(tw_wait(0.25), tw_call("tick"), tw_wait(0.5), tw_call("tick")),
                       tw_sequence(tw_wait(0.5), tw_call("tick"))),
              tw_wait(0.25), tw_call("tick"));
}

static void a_sequence_in_a_group_runs_in_order_beside_the_rest(void **state) {
    play(wait_side_by_side);
    run_to(70);
    assert_string_equal(said(), "15; 30; 45; 60; ");
}

SCRIPT(beat) {
    if (step == 0)
        tw_do(world, hero, tw_forever(tw_wait(0.025), tw_call("nudge")));
}

static void a_repeat_does_not_drift_in_an_hour(void **state) {
    play(beat);
    run_steps(game, 3600 * 60 - 1);
    assert_near(HEROS(tw_transform)->angle, 3600 * 40 - 1, 0);
    run_steps(game, 1);
    assert_near(HEROS(tw_transform)->angle, 3600 * 40, 0);
}

SCRIPT(transform) {
    if (step == 0)
        tw_do(world, hero,
              tw_group(tw_move_to(tw_xy(100.1f, -40), 1, TW_EASE_IN_QUAD),
                       tw_rotate_to(0.3f, 1, TW_EASE_OUT_ELASTIC),
                       tw_scale_to(tw_xy(3, 0.7f), 1, TW_LINEAR), tw_fade_to(0.1f, 1, TW_LINEAR)),
              tw_rotate_by(2, 0, TW_LINEAR));
}

static void tweens_follow_their_easing_and_end_exactly_on_target(void **state) {
    play(transform);
    run_to(30);
    assert_vec2_near(HEROS(tw_transform)->position, 25.025, -10, 1e-5);
    assert_vec2_near(HEROS(tw_transform)->scale, 2, 0.85, 1e-6);
    assert_near(HEROS(tw_sprite)->tint.a, 0.55, 1e-6);
    run_to(60);
    assert_vec2_near(HEROS(tw_transform)->position, 100.1f, -40, 0);
    assert_near(HEROS(tw_transform)->angle, 0.3f + 2, 0);
    assert_near(HEROS(tw_sprite)->tint.a, 0.1f, 0);
}

SCRIPT(overlap) {
    if (step == 0)
        tw_do(world, hero, tw_repeat(3, tw_move_by(tw_xy(10, 0), 0.33, TW_EASE_OUT_BACK)));
    if (step == 7)
        tw_do(world, hero, tw_move_by(tw_xy(5, 8), 0.5, TW_EASE_IN_OUT_SINE));
    if (step == 20)
        tw_get(world, hero, tw_transform)->position.y += 100;
}

static void relative_moves_add_up_with_each_other_and_with_systems(void **state) {
    play(overlap);
    run_to(60);
    assert_vec2_near(HEROS(tw_transform)->position, 35, 108, 2e-5);
}

SCRIPT(fields) {
    if (step != 0)
        return;
    tw_add(world, hero, TW(Ship, .shield = 200, .trim = -100));
    tw_do(world, hero,
          tw_group(tw_tween(Ship, guns[1].ammo, -9, 1, TW_LINEAR),
                   tw_tween(Ship, guns[0].muzzle, tw_xy(6, 12), 1, TW_LINEAR),
                   tw_tween_by(Ship, shield, 100, 1, TW_LINEAR),
                   tw_tween_by(Ship, trim, -60, 1, TW_LINEAR),
                   tw_tween(Ship, fuel, 0.1, 1, TW_LINEAR),
                   tw_tween(tw_sprite, tint, tw_rgba(0, 1, 4, 1), 1, TW_LINEAR)));
}

static void any_numeric_field_tweens_and_integers_stay_in_range(void **state) {
    play(fields);
    run_to(20);
    assert_int_equal(HEROS(Ship)->guns[1].ammo, -3);
    assert_int_equal(HEROS(Ship)->shield, 233);
    assert_contains(dump(), "\"guns[1].ammo\"");
    assert_vec2_near(HEROS(Ship)->guns[0].muzzle, 2, 4, 1e-6);
    assert_near(HEROS(tw_sprite)->tint.b, 2, 1e-6);
    run_to(60);
    assert_int_equal(HEROS(Ship)->guns[0].ammo, 0);
    assert_int_equal(HEROS(Ship)->shield, 255);
    assert_int_equal(HEROS(Ship)->trim, -128);
    assert_near(HEROS(Ship)->fuel, 0.1, 0);
    assert_string_equal(said(), "");
}

SCRIPT(many_fields) {
    if (step != 0)
        return;
    tw_add(world, hero, TW(Ship));
#define TO_SIXTY(T, field) tw_tween(T, field, 60, 1, TW_LINEAR)
    tw_do(world, hero,
          tw_group(TO_SIXTY(Ship, guns[0].ammo), TO_SIXTY(Ship, guns[0].muzzle.x),
                   TO_SIXTY(Ship, guns[0].muzzle.y), TO_SIXTY(Ship, guns[1].ammo),
                   TO_SIXTY(Ship, guns[1].muzzle.x), TO_SIXTY(Ship, guns[1].muzzle.y),
                   TO_SIXTY(Ship, shield), TO_SIXTY(Ship, trim), TO_SIXTY(Ship, fuel),
                   TO_SIXTY(tw_transform, angle), TO_SIXTY(Dial, angle)));
    tw_add(world, hero, TW(Dial));
}

static void many_tweens_at_once_each_find_their_own_field(void **state) {
    play(many_fields);
    run_to(30);
    const Ship *ship = HEROS(Ship);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ship->guns[i].ammo, 30);
        assert_vec2_near(ship->guns[i].muzzle, 30, 30, 0);
    }
    assert_true(ship->shield == 30 && ship->trim == 30 && ship->fuel == 30);
    assert_near(HEROS(Dial)->angle, 30, 0);
}

SCRIPT(keys) {
    if (step == 0) {
        tw_do_as(world, hero, "walk", tw_move_by(tw_xy(60, 0), 1, TW_LINEAR));
        tw_do_as(world, hero, "alarm", tw_wait(0.5), tw_call("tick"));
    }
    if (step == 11) {
        tw_cancel(world, hero, "walk");
        tw_do_as(world, hero, "alarm", tw_wait(0.5), tw_call("tick"));
    }
}

static void a_key_cancels_or_replaces_only_its_own_action(void **state) {
    play(keys);
    run_to(10);
    assert_true(tw_is_doing(WORLD, HERO, "walk"));
    run_to(40);
    assert_false(tw_is_doing(WORLD, HERO, "walk"));
    assert_true(tw_is_doing(WORLD, HERO, "alarm"));
    run_to(60);
    assert_near(HEROS(tw_transform)->position.x, 10, 1e-5);
    assert_string_equal(said(), "41; ");
}

SCRIPT(spin_in_place) {
    if (step == 0) {
        tw_do(world, hero, tw_forever(tw_call("nudge"), tw_wait(0)));
        tw_do(world, hero, tw_repeat(25000, tw_repeat(1, tw_wait(0))), tw_call("tick"));
        tw_do(world, hero, tw_forever(tw_repeat(INT32_MAX, tw_wait(1e-10))));
    }
}

static void repeats_that_take_no_time_do_not_hang(void **state) {
    play(spin_in_place);
    run_to(5);
    assert_near(HEROS(tw_transform)->angle, 5, 0);
    assert_string_equal(said(), "3; ");
}

static void start_over(tw_world *world, tw_entity entity) {
    tick(world, entity);
    tw_cancel(world, entity, NULL);
    for (int i = 0; i < 20; i++)
        tw_do(world, entity, tw_wait(9));
    tw_do(world, entity, tw_call("start_over"), tw_call("nudge"));
}
TW_CALLBACK(start_over);

static void vanish(tw_world *world, tw_entity entity) {
    tw_remove(world, entity);
}
TW_CALLBACK(vanish);

SCRIPT(meddle) {
    if (step == 0) {
        tw_do(world, hero, tw_call("start_over"), tw_call("nudge"));
        tw_do(world, hero, tw_call("nudge"));
        tw_do(world, tw_spawn(world, TW(Ship)), tw_group(tw_call("vanish"), tw_call("tick")));
    }
}

static void callbacks_may_start_cancel_and_remove(void **state) {
    play(meddle);
    run_to(3);
    assert_string_equal(said(), "1; 2; 3; ");
    assert_near(HEROS(tw_transform)->angle, 0, 0);
    assert_int_equal(tw_count(WORLD, Ship), 0);
}

SCRIPT(hail) {
    if (step == 0)
        tw_do(world, hero,
              tw_repeat(2, tw_wait(0.1), tw_act_emit(TW(Hail, .text = tw_string_make("ahoy")))));
    if (step > 0)
        TW_READ(world, Hail, heard)
            tw_info("%s %d", tw_string_text(heard->text), step);
    if (step == 8 || step == 18)
        tw_set_paused(world, step == 8);
}

static void events_keep_their_containers_and_actions_pause_with_the_scene(void **state) {
    play(hail);
    run_to(30);
    assert_string_equal(said(), "ahoy 7; ahoy 23; ");
}

static float retouch;

SCRIPT(fade) {
    if (step == 0) {
        tw_get(world, hero, tw_sprite)->tint.a = retouch;
        tw_do(world, hero, tw_fade_to(retouch / 2, 1, TW_LINEAR));
    }
}

static void a_fade_keeps_cosmetic_values_out_of_the_hash(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        retouch = i == 0 ? 1 : 0.5f;
        play(fade);
        run_to(30);
        assert_near(HEROS(tw_sprite)->tint.a, retouch * 0.75f, 0);
        hashes[i] = tw_game_hash(game);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

SCRIPT(churn) {
    tw_do(world, tw_spawn(world, TW(tw_transform)), tw_move_by(tw_xy(1, 1), 0.5, TW_LINEAR),
          tw_act_remove());
    tw_do_as(world, hero, "aim", tw_rotate_to(1, 1, TW_LINEAR));
}

static void steady_actions_allocate_nothing(void **state) {
    play(churn);
    run_steps(game, 100);
    uint64_t before = tw_allocation_count();
    run_steps(game, 100);
    assert_int_equal(tw_allocation_count(), before);
}

SCRIPT(blunder) {
    if (step != 0)
        return;
    tw_do(world, (tw_entity){0}, tw_wait(1));
    tw_do(world, hero, tw_call("tock"), (tw_act){0},
          tw_tween(Ship, is_docked, true, 0.1, TW_LINEAR),
          tw_tween_field(TW(Ship), "guns[2].ammo", false, 0, TW_LINEAR),
          tw_tween(Ship, fuel, 1, 0.1, TW_LINEAR), tw_call("tick"));
}

static void mistakes_are_named_and_the_time_still_passes(void **state) {
    play(blunder);
    run_to(12);
    assert_contains(said(), "cannot start an action");
    assert_contains(said(), "no callback \"tock\"; the nearest is \"tick\"");
    assert_contains(said(), "cannot tween Ship.is_docked");
    assert_contains(said(), "cannot tween Ship.guns[2].ammo");
    assert_contains(said(), "the Ship of \"hero\", which has none; 12; ");
    assert_int_equal(logged.errors, 5);
}

TW_TAG(Flag);
typedef struct Mast {
    Flag flags[2];
    float height;
} Mast;
TW_COMPONENT(Mast, (Flag, flags), height);

SCRIPT(raise_a_flag) {
    if (step == 0)
        tw_do(world, hero, tw_tween_field(TW(Mast), "flags[1]", false, 0, TW_LINEAR));
}

static void an_element_of_an_array_of_tags_cannot_be_tweened(void **state) {
    play(raise_a_flag);
    run_to(1);
    assert_contains(said(), "cannot tween Mast.flags[1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_entity_is_removed_on_time_and_its_actions_end_with_it),
        GAME_TEST(parts_lose_no_time_between_them),
        GAME_TEST(a_sequence_in_a_group_runs_in_order_beside_the_rest),
        GAME_TEST(a_repeat_does_not_drift_in_an_hour),
        GAME_TEST(tweens_follow_their_easing_and_end_exactly_on_target),
        GAME_TEST(relative_moves_add_up_with_each_other_and_with_systems),
        GAME_TEST(any_numeric_field_tweens_and_integers_stay_in_range),
        GAME_TEST(many_tweens_at_once_each_find_their_own_field),
        GAME_TEST(a_key_cancels_or_replaces_only_its_own_action),
        GAME_TEST(repeats_that_take_no_time_do_not_hang),
        GAME_TEST(callbacks_may_start_cancel_and_remove),
        GAME_TEST(events_keep_their_containers_and_actions_pause_with_the_scene),
        GAME_TEST(a_fade_keeps_cosmetic_values_out_of_the_hash),
        GAME_TEST(steady_actions_allocate_nothing),
        GAME_TEST(mistakes_are_named_and_the_time_still_passes),
        GAME_TEST(an_element_of_an_array_of_tags_cannot_be_tweened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
