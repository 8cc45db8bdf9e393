// Calls on states, scenes, subscenes, players, slots and settings.
#include "monkey.h"

static tw_change any_change(Arguments with) {
    return (tw_change){.transition = {(tw_transition_kind)(with.m % 8), with.x / 4,
                                      .old_scene_runs = with.m % 3 == 0},
                       .keep = with.n % 3 != 0,
                       .key = with.n / 3 % 2};
}

static const char *any_scene(Arguments with) {
    return with.m % 5 ? "Field" : "Room";
}

static void change_scene(tw_world *world, Arguments with) {
    tw_change change = any_change(with);
    change.with = TW_VALUES(TW(tw_timer, .key = with.m));
    tw_change_scene_with(any_scene(with), change);
}

static void change_state(tw_world *world, Arguments with) {
    static const char *const states[] = {"Outside", "Inside", "Paused"};
    see(tw_change_state_with(ONE_OF(states, with.n / 6), any_change(with)));
}

static void end_something(tw_world *world, Arguments with) {
    if (with.x < 0.2f)
        tw_restart_scene();
    else if (with.x < 0.4f)
        tw_restart_state();
    else if (with.x < 0.8f)
        tw_discard_scene(any_scene(with), with.n % 2);
    else
        tw_discard_dormant_scenes();
}

static void cover(tw_world *world, Arguments with) {
    if (with.n % 2)
        tw_present(any_scene(with), TW(tw_timer, .seconds = 0.05f));
    else
        tw_set_paused(world, true);
}

static void preload(tw_world *world, Arguments with) {
    tw_preload(world, "hum.wav", "sky.png");
    see_number((double)tw_preload_progress(world));
}

static void use_slots(tw_world *world, Arguments with) {
    const char *slot = with.m % 2 ? "one" : "two";
    if (with.x < 0.6f)
        tw_save(slot, .label = "a label", .resume_in = with.n % 4 ? NULL : "Paused");
    else if (with.x < 0.8f)
        tw_load(slot);
    else
        tw_delete_slot(slot);
    see((uint64_t)tw_slot_count());
}

static void change_settings(tw_world *world, Arguments with) {
    tw_rebind(0, "jump", TW_BINDING_KEY, with.n % 2 ? TW_KEY_Q : TW_KEY_SPACE);
    if (with.m % 3 == 0)
        tw_reset_bindings(0);
    tw_set_vsync(with.m % 2);
    see(tw_vsync());
    tw_set_max_players(1 + with.n % 3);
    tw_remove_player(1 + with.m % 2);
}

const Call structure_calls[] = {CALL(change_scene, 2),
                                CALL(change_state, 2),
                                CALL(end_something, 1),
                                CALL(cover, 2),
                                CALL(preload, 2),
                                CALL(use_slots, 8, ON_STORAGE),
                                CALL(change_settings, 5, ON_STORAGE),
                                {0}};
