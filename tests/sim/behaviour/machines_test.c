// Entities' state machines: their hooks, overrides, refusals and timing.
#include "behaviour.h"

TW_TAG(Vulnerable);

typedef struct Smoke {
    tw_image_id image;
    int rate;
} Smoke;
TW_COMPONENT(Smoke, image, rate);

TW_LIST(Words, tw_string);
typedef struct Trigger {
    Words shots;
} Trigger;
TW_COMPONENT(Trigger, (Words, shots));

static void say_enter(tw_world *world, tw_entity entity, tw_machine_state_id from) {
    tw_info("%d enter from %s, smoke %d", (int)tw_time()->step, tw_name_of(from),
            tw_has(world, entity, Smoke));
}

static void say_exit(tw_world *world, tw_entity entity, tw_machine_state_id to) {
    tw_info("%d exit to %s, smoke %d", (int)tw_time()->step, tw_name_of(to),
            tw_has(world, entity, Smoke));
}

static void heat_up(tw_world *world, tw_entity entity) {
    if (tw_machine_time(world, entity, "Gun") >= 1)
        tw_change_machine(world, entity, "Gun", "Jammed");
}

static bool never(const tw_world *world, tw_entity entity, tw_machine_state_id from) {
    return false;
}

TW_MACHINE(Gun,
           (Ready, .next = {"Jammed", "Locked"}, .update = heat_up, .enter = say_enter,
            .exit = say_exit),
           (Jammed, .lasts = 0.5, .then = "Ready", .enter = say_enter, .exit = say_exit,
            TW_REMOVES(Trigger, Vulnerable),
            TW_ADDS(TW(Smoke, .image = tw_image("smoke.png"), .rate = 5))),
           (Locked, .guard = never), Melted);

TW_MACHINE(Fire, (Burning, TW_REMOVES(Vulnerable), TW_ADDS(TW(Smoke, .rate = 9))));

SCRIPT(jam) {
    if (step == 0) {
        tw_add(world, hero, TW(Trigger), TW(Vulnerable));
        Words_push(&tw_get(world, hero, Trigger)->shots, tw_string_make("pew"));
        tw_start_machine(world, hero, "Gun");
    }
    if (step == 170)
        tw_remove(world, hero);
}

static void a_state_overrides_components_and_restores_them_as_they_were(void **state) {
    play(jam);
    run_to(89);
    assert_true(tw_machine_in(WORLD, HERO, "Gun", "Jammed"));
    assert_near(tw_machine_time(WORLD, HERO, "Gun"), 29.0 / 60, 1e-12);
    assert_null(HEROS(Trigger));
    assert_null(HEROS(Vulnerable));
    assert_true(tw_is(HEROS(Smoke)->image, "smoke.png"));
    assert_contains(dump(), "\"Gun\"");
    assert_contains(dump(), "\"Jammed\"");
    run_to(90);
    assert_null(HEROS(Smoke));
    assert_non_null(HEROS(Vulnerable));
    assert_string_equal(tw_string_text(*Words_at(HEROS(Trigger)->shots, 0)), "pew");
}

static void hooks_run_in_order_until_the_entity_is_removed(void **state) {
    play(jam);
    run_to(200);
    assert_string_equal(said(), "0 enter from , smoke 0; "
                                "60 exit to Jammed, smoke 0; 60 enter from Ready, smoke 1; "
                                "90 exit to Ready, smoke 1; 90 enter from Jammed, smoke 0; "
                                "150 exit to Jammed, smoke 0; 150 enter from Ready, smoke 1; "
                                "170 exit to , smoke 1; ");
}

static const char *stop_order[2];

SCRIPT(share) {
    if (step == 0) {
        tw_add(world, hero, TW(Smoke, .rate = 1), TW(Vulnerable));
        tw_start_machine(world, hero, "Gun");
        tw_change_machine(world, hero, "Gun", "Jammed");
        tw_start_machine(world, hero, "Fire");
    } else {
        tw_stop_machine(world, hero, stop_order[step - 1]);
    }
}

static void two_machines_share_a_component_whichever_ends_first(void **state) {
    for (int gun = 0; gun < 2; gun++) {
        stop_order[gun] = "Gun";
        stop_order[1 - gun] = "Fire";
        play(share);
        run_to(1);
        assert_int_equal(HEROS(Smoke)->rate, gun == 0 ? 9 : 5);
        assert_null(HEROS(Vulnerable));
        run_to(2);
        assert_int_equal(HEROS(Smoke)->rate, 1);
        assert_non_null(HEROS(Vulnerable));
        assert_null(HEROS(Trigger));
        assert_int_equal(tw_machine_state(WORLD, HERO, "Gun").hash, 0);
    }
}

SCRIPT(insist) {
    tw_start_machine(world, hero, "Gun");
    assert_false(tw_change_machine(world, hero, "Gun", "Ready"));
    if (step == 40)
        tw_restart_machine_state(world, hero, "Gun");
}

static void the_current_state_is_entered_again_only_by_a_restart(void **state) {
    play(insist);
    run_to(70);
    assert_string_equal(
        said(),
        "0 enter from , smoke 0; 40 exit to Ready, smoke 0; 40 enter from Ready, smoke 0; ");
    assert_near(tw_machine_time(WORLD, HERO, "Gun"), 0.5, 0);
}

SCRIPT(blunder) {
    tw_start_machine(world, hero, "Gnu");
    tw_start_machine(world, hero, "Gun");
    assert_false(tw_change_machine(world, hero, "Gun", "Melted"));
    assert_false(tw_change_machine(world, hero, "Gun", "Locked"));
    assert_false(tw_change_machine(world, hero, "Gun", "Jamed"));
    assert_false(tw_change_machine(world, hero, "Fire", "Burning"));
}

static void refusals_and_mistakes_are_named_and_change_nothing(void **state) {
    play(blunder);
    assert_contains(said(), "no machine \"Gnu\"; the nearest is \"Gun\"");
    assert_contains(said(), "Gun of \"hero\" cannot go from Ready to Melted: it is not one");
    assert_contains(said(), "from Ready to Locked: its guard refuses");
    assert_contains(said(), "no state \"Jamed\"; the nearest is \"Jammed\"");
    assert_contains(said(), "\"hero\" has not started the machine Fire");
    assert_int_equal(logged.warnings, 2);
    assert_true(tw_machine_in(WORLD, HERO, "Gun", "Ready"));
}

static void to_ping(tw_world *world, tw_entity entity, tw_machine_state_id other) {
    tw_change_machine(world, entity, "Rally", "Ping");
}

static void to_pong(tw_world *world, tw_entity entity, tw_machine_state_id other) {
    tw_info("%d", (int)tw_time()->step);
    tw_change_machine(world, entity, "Rally", "Pong");
}

TW_MACHINE(Rally, (Ping, .enter = to_pong, .exit = to_ping), Pong);

SCRIPT(rally) {
    tw_start_machine(world, hero, "Rally");
}

static void requests_from_enter_and_exit_wait_for_the_next_step(void **state) {
    play(rally);
    run_to(5);
    assert_string_equal(said(), "0; 2; 4; ");
}

static void jam_gun(tw_world *world, tw_entity entity, tw_machine_state_id to) {
    tw_change_machine(world, entity, "Gun", "Jammed");
}

TW_MACHINE(Overdrive, (Surging, .lasts = 0.1, .then = "Surging", .exit = jam_gun));

SCRIPT(surge) {
    if (step == 0) {
        tw_start_machine(world, hero, "Gun");
        tw_start_machine(world, hero, "Overdrive");
    }
    if (step == 2 || step == 12)
        tw_set_paused(world, step == 2);
    if (step == 20)
        tw_remove(world, hero);
}

static void a_machine_pauses_with_its_scene_and_may_drive_another(void **state) {
    play(surge);
    run_to(21);
    assert_string_equal(said(), "0 enter from , smoke 0; "
                                "16 exit to Jammed, smoke 0; 16 enter from Ready, smoke 1; "
                                "20 exit to , smoke 1; ");
}

SCRIPT(twin) {
    jam(world, hero, step);
    if (step == 70) {
        tw_add(world, tw_clone(world, hero), TW(tw_name, "twin"));
        tw_remove(world, hero);
    }
}

static void a_clone_carries_on_in_the_state_and_gets_its_own_components_back(void **state) {
    play(twin);
    run_to(89);
    assert_int_equal(tw_count(WORLD, Trigger), 0);
    run_to(90);
    assert_string_equal(tw_string_text(*Words_at(tw_single(WORLD, Trigger)->shots, 0)), "pew");
}

TW_MACHINE(Glow, (Lit, TW_ADDS(TW(tw_sprite, .layer = 3))));

static bool has_sprite;

SCRIPT(glow) {
    if (step == 0 && !has_sprite)
        tw_drop(world, hero, tw_sprite);
    tw_start_machine(world, hero, "Glow");
}

static void an_overridden_cosmetic_component_stays_out_of_the_hash(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        has_sprite = i == 0;
        play(glow);
        run_to(2);
        assert_int_equal(HEROS(tw_sprite)->layer, 3);
        hashes[i] = tw_game_hash(game);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_state_overrides_components_and_restores_them_as_they_were),
        GAME_TEST(hooks_run_in_order_until_the_entity_is_removed),
        GAME_TEST(two_machines_share_a_component_whichever_ends_first),
        GAME_TEST(the_current_state_is_entered_again_only_by_a_restart),
        GAME_TEST(refusals_and_mistakes_are_named_and_change_nothing),
        GAME_TEST(requests_from_enter_and_exit_wait_for_the_next_step),
        GAME_TEST(a_machine_pauses_with_its_scene_and_may_drive_another),
        GAME_TEST(a_clone_carries_on_in_the_state_and_gets_its_own_components_back),
        GAME_TEST(an_overridden_cosmetic_component_stays_out_of_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
