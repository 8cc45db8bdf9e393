// How the costs of prefabs, machines, actions and the stock components grow with their entities.
#include "harness.h"

typedef struct {
    float heat;
} Gun;
TW_COMPONENT(Gun, heat);
TW_TAG(Jam);

static tw_entity turret(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(tw_transform), TW(Gun));
}
TW_PREFAB(Turret, turret);

/// Gives a case's entities their components, one at a time.
static void (*equip)(tw_world *world, tw_entity entity);

static void spawn_turrets(tw_world *world) {
    for (int i = 0; i < bench_size; i++) {
        tw_cell place = {i % 30, i / 30};
        equip(world, tw_spawn_prefab(world, "Turret",
                                     TW(tw_transform, .position = tw_cell_to_point(place, 20))));
    }
}

static tw_game *play(void (*equip_each)(tw_world *, tw_entity), const tw_system *systems) {
    static tw_scene_desc scene;
    scene = (tw_scene_desc){.enter = spawn_turrets, .systems = systems};
    equip = equip_each;
    tw_game *game = bench_game(&scene, NULL);
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = {10, 10}});
    for (int i = 0; i < 12; i++)
        tw_game_step(game);
    if (tw_game_error_count(game) > 0)
        bench_fail("the game gave errors");
    return game;
}

/// A case whose entities are equipped by the function of its name.
#define EQUIPPED(name, size)            \
    static void run_##name(int count) { \
        (void)count;                    \
        bench_finish(play(name, NULL)); \
    }                                   \
    BENCH_SCALING(name, run_##name, size)

TW_MACHINE(Trigger, (Ready, .lasts = 0.05, .then = "Jammed"),
           (Jammed, .lasts = 0.05, .then = "Ready", TW_REMOVES(Gun), TW_ADDS(TW(Jam))));

static void machines(tw_world *world, tw_entity entity) {
    tw_start_machine(world, entity, "Trigger");
}
EQUIPPED(machines, 1000);

static void tweens(tw_world *world, tw_entity entity) {
    tw_do_as(world, entity, "warm", tw_forever(tw_tween_by(Gun, heat, 1, 0.05, TW_LINEAR)));
    tw_do(world, entity, tw_move_by(tw_xy(5, 0), 0.1, TW_LINEAR), tw_act_remove());
}
EQUIPPED(tweens, 1000);

static void actions_of_one_entity(tw_world *world, tw_entity entity) {
    tw_do_as(world, tw_scene_entity(world), tw_format("cue %u", (unsigned)entity.index),
             tw_wait(0.02 * (entity.index % 20)));
}
EQUIPPED(actions_of_one_entity, 1000);

static void timers(tw_world *world, tw_entity entity) {
    tw_add(world, entity, TW(tw_timer, .seconds = 0.05f, .repeats = entity.index % 2),
           TW(tw_lifetime, .seconds = 0.15f), TW(tw_remove_off_screen));
}
EQUIPPED(timers, 2000);

static void spawners(tw_world *world, tw_entity entity) {
    tw_add(world, entity,
           TW(tw_spawner, .prefab = tw_prefab("Turret"), .interval = 0, .max_alive = 3));
}
EQUIPPED(spawners, 300);

static void steering(tw_world *world, tw_entity entity) {
    tw_vec2 beside = tw_vec2_add(tw_get(world, entity, tw_transform)->position, tw_xy(10, 10));
    tw_spawn(world, TW(tw_transform, .position = beside), TW(tw_obstacle, .radius = 2));
    tw_add(world, entity, TW(tw_velocity), TW(tw_steering), TW(tw_seek), TW(tw_wander),
           TW(tw_separate), TW(tw_avoid));
}
EQUIPPED(steering, 300);

static void follow(tw_world *world, tw_entity entity) {
    tw_spawn(world, TW(tw_camera), TW(tw_transform),
             TW(tw_follow, .targets = {entity}, .bounds = {0, 0, 1000, 1000}));
}
EQUIPPED(follow, 300);

static void touch(tw_world *world, tw_entity entity) {
    tw_add(world, entity, TW(tw_touchable), TW(tw_draggable));
}
EQUIPPED(touch, 2000);

static void particles(tw_world *world, tw_entity entity) {
    tw_add(world, entity, TW(tw_emitter, .rate = 60, .life = {0.05f, 0.1f}));
}
EQUIPPED(particles, 300);

static int turns_taken;

static int act(tw_world *world, tw_entity who) {
    tw_get(world, who, Gun)->heat++;
    return TW_ONE_TURN;
}

static void take_turns(tw_world *world) {
    turns_taken += tw_take_turns(world, act);
}

static void make_actor(tw_world *world, tw_entity entity) {
    tw_add(world, entity, TW(tw_actor, .speed = 1000 + (int)(entity.index * 7 % 500)));
}

static void turns(int size) {
    turns_taken = 0;
    bench_finish(play(make_actor, TW_SYSTEMS(take_turns)));
    if (turns_taken < 6 * size)
        bench_fail("too few turns were taken");
}
BENCH_SCALING(turns, turns, 300);
