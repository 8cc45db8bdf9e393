// Calls on prefabs, machines, actions, turns, and the stock components that rules may read.
#include "monkey.h"

typedef struct Glow {
    float heat;
    tw_string why;
} Glow;
TW_COMPONENT(Glow, heat, why);

static tw_entity spark(tw_world *world, const tw_value *given) {
    tw_entity made =
        tw_spawn_given(world, given, TW(Thing), TW(tw_transform), TW(tw_lifetime, .seconds = 0.3f));
    tw_spawn(world, TW(tw_parent, made), TW(tw_transform));
    return made;
}
TW_PREFAB(Spark, spark);

static void report(tw_world *world, tw_entity entity) {
    see_entity(entity);
}
TW_CALLBACK(report);

TW_MACHINE(Stove, (Cold, .update = report),
           (Hot, .lasts = 0.1, .then = "Out", TW_ADDS(TW(Glow, 9, tw_string_make("lit")))),
           (Out, .lasts = 0.1, .then = "Cold", TW_REMOVES(tw_velocity, tw_collider)));

TW_CLIP(flap, .first = {0, 0, 8, 8}, .count = 3, .frame_seconds = 0.04f, .events = {{1, "beat"}});
TW_CLIP(drop, .first = {0, 8, 8, 8}, .count = 2, .mode = TW_CLIP_ONCE);

static void build(tw_world *world, Arguments with) {
    if (with.n % 4)
        see_entity(tw_spawn_prefab(world, "Spark", TW(tw_transform, .position = with.p)));
    else if (with.m % 2)
        see_entity(tw_spawn_prefab_id(world, tw_prefab("Spark"), TW(Glow)));
    else
        tw_spawn_button(world, TW(Thing), TW(tw_transform, .position = with.p),
                        TW(tw_sprite, .size = {90, 90}),
                        TW(tw_on_click, tw_any_make(TW(Note, .number = 1))));
}

static void run_machine(tw_world *world, Arguments with) {
    tw_start_machine(world, with.a, "Stove");
    see(tw_change_machine(world, with.a, "Stove", with.n % 2 ? "Hot" : "Out"));
    see_number(tw_machine_time(world, with.b, "Stove"));
    if (with.m % 2)
        tw_stop_machine(world, with.b, "Stove");
    else
        tw_restart_machine_state(world, with.b, "Stove");
}

static void act(tw_world *world, Arguments with) {
    const tw_act acts[] = {
        tw_group(tw_move_to(with.p, 0.3, TW_EASE_OUT_QUAD), tw_rotate_by(with.x, 0.2, TW_LINEAR)),
        tw_repeat(3, tw_call("report"), tw_act_emit(TW(Note, 2, tw_string_make("act"))),
                  tw_wait(0.03)),
        tw_forever(tw_move_by(tw_xy(4, 0), 0.1, TW_LINEAR),
                   tw_move_by(tw_xy(-4, 0), 0.1, TW_LINEAR)),
        tw_sequence(tw_scale_to(tw_xy(2, 2), 0.1, TW_LINEAR), tw_act_remove()),
        tw_sequence(tw_tween(Glow, heat, with.x, 0.2, TW_LINEAR), tw_rotate_to(0, 0.1, TW_LINEAR)),
        tw_sequence(tw_fade_to(0.5f, 0.1, TW_LINEAR), tw_call("report")),
    };
    tw_do_as(world, with.a, with.m % 2 ? "key" : NULL, ONE_OF(acts, with.n));
    see(tw_is_doing(world, with.b, "key"));
    if (with.x < 0.3f)
        tw_cancel(world, with.b, with.m % 2 ? "key" : NULL);
    tw_run_callback(world, with.b, tw_callback("report"));
}

static void animate(tw_world *world, Arguments with) {
    tw_play_clip(world, with.a, with.n % 2 ? "flap" : "drop");
    if (with.m % 3 == 0)
        tw_restart_clip(world, with.b, "flap");
}

static void equip(tw_world *world, Arguments with) {
    const tw_value values[] = {
        TW(tw_age),
        TW(tw_lifetime, .seconds = with.x),
        TW(tw_timer, .seconds = with.x / 4, .repeats = with.m % 2, .key = with.m),
        TW(tw_remove_off_screen, .grace = 0.2f),
        TW(tw_spawner, .prefab = tw_prefab("Spark"), .with = tw_any_make(TW(Glow)),
           .interval = 0.05f, .area = {0, 0, 20, 20}, .max_alive = 2),
        TW(tw_spin),
        TW(tw_keep_inside, SCREEN, with.x),
        TW(tw_obstacle),
        TW(tw_at_pointer, .while_held = true),
        TW(tw_touchable, .size = {120, 90}),
        TW(tw_draggable, .fling = 1),
        TW(tw_actor, .speed = with.m % 300),
    };
    tw_value value = ONE_OF(values, with.n);
    tw_add(world, with.a, value);
    if (with.x < 0.3f)
        tw_drop_type(world, with.b, value.type);
}

static void steer(tw_world *world, Arguments with) {
    const tw_value urges[] = {TW(tw_seek, .target = with.b),
                              TW(tw_flee, .target = with.b),
                              TW(tw_arrive, .point = with.q),
                              TW(tw_wander),
                              TW(tw_separate, .radius = 60),
                              TW(tw_avoid),
                              TW(tw_seek_pointer),
                              TW(tw_thrust, .player = with.m % 2)};
    tw_add(world, with.a, TW(tw_velocity, .damping = 1, .face_speed = with.x), TW(tw_steering),
           ONE_OF(urges, with.n));
}

static void film(tw_world *world, Arguments with) {
    tw_spawn(world, TW(Thing), TW(tw_transform),
             TW(tw_camera, .viewport = {with.x / 2, 0, 0.5f, 1}, .order = with.m % 2),
             with.n % 2 ? TW(tw_follow, .targets = {with.a, with.b}, .fits = true)
                        : TW(tw_pan_zoom));
    see_entity(tw_camera_at(world, with.p));
    see_point(tw_screen_to_world(world, with.a, with.p));
    see_entity(tw_touchable_at(world, with.p));
}

static int take_turn(tw_world *world, tw_entity who) {
    see_entity(who);
    return TW_ONE_TURN;
}

static void take_turns(tw_world *world, Arguments with) {
    see((uint64_t)tw_take_turns(world, take_turn));
    see_entity(tw_whose_turn(world));
}

const Call behaviour_calls[] = {CALL(build, 10),   CALL(run_machine, 20), CALL(act, 25),
                                CALL(animate, 10), CALL(equip, 50),       CALL(steer, 20),
                                CALL(film, 6),     CALL(take_turns, 10),  {0}};
