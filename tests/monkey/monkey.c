// The monkey's states and scenes, and the system that chooses its calls.
#include "monkey.h"
#include "base/hash.h"
#include <string.h>

enum {
    MOST_THINGS = 30, ///< In a world. Past this, one is removed for each call.
};

/// Bits of `Seen.swarm`.
enum {
    IS_CALM = 1,
    HAS_MAP = 2,
};

typedef struct Seen {
    uint64_t digest;
    uint64_t swarm;    ///< Seeds which calls are made, and how often.
    tw_entity earlier; ///< A thing from a while ago, which may be gone or in another world.
} Seen;
TW_COMPONENT(Seen, digest, swarm, earlier);

void see(uint64_t value) {
    Seen *seen = tw_shared(Seen);
    seen->digest = tw_hash_bytes(&value, sizeof value, seen->digest);
}

void see_number(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    see(bits);
}

void see_point(tw_vec2 point) {
    see_number((double)point.x);
    see_number((double)point.y);
}

void see_entity(tw_entity entity) {
    see((uint64_t)entity.index << 32 | entity.generation);
}

void see_all(tw_selection selection) {
    see((uint64_t)selection.count);
    for (int i = 0; i < selection.count; i++)
        see_entity(selection.entities[i]);
}

static tw_entity pick(tw_random *random, tw_selection things) {
    if (things.count == 0 || tw_random_chance(random, 0.03f))
        return tw_shared(Seen)->earlier;
    return things.entities[tw_random_int(random, 0, things.count - 1)];
}

static Arguments draw_arguments(tw_random *random, tw_selection things) {
    Arguments with;
    with.a = pick(random, things);
    with.b = pick(random, things);
    with.p = tw_random_in_rect(random, SCREEN);
    with.q = tw_random_in_circle(random, with.p, 60);
    with.x = tw_random_float(random, 0, 1);
    with.m = tw_random_int(random, 0, 999);
    with.n = tw_random_int(random, 0, 999);
    return with;
}

// Each run leaves out about half of the calls, as one call's work can hide another's fault. This is
// swarm testing (Groce and others, 2012).
static const Call *draw_call(tw_random *random) {
    static const Call *const areas[] = {entity_calls, behaviour_calls, physics_calls,
                                        map_calls,    structure_calls, cosmetic_calls};
    const Call *chosen = NULL;
    int total = 0;
    tw_random swarm = tw_random_make(tw_shared(Seen)->swarm);
    for (int i = 0; i < TW_COUNT(areas); i++)
        for (const Call *call = areas[i]; call->run; call++) {
            if (chosen && tw_random_chance(&swarm, 0.5f))
                continue;
            total += call->weight;
            if (tw_random_int(random, 1, total) <= call->weight)
                chosen = call;
        }
    return chosen;
}

static bool has_argument(const char *word) {
    return tw_argument(0) && strcmp(tw_argument(0), word) == 0;
}

static bool is_allowed(Effect effect) {
    return effect == ON_LOOKS ? !has_argument("plain")
                              : effect == ON_RULES || has_argument("stores");
}

static void make_calls(tw_world *world, int count) {
    tw_random *random = tw_stream("monkey");
    if (tw_shared(Seen)->swarm & IS_CALM && tw_random_chance(random, 0.8f))
        return;
    tw_selection things = TW_SELECT(world, TW_WITH(Thing));
    for (int i = 0; i < count; i++) {
        Arguments with = draw_arguments(random, things);
        const Call *call = draw_call(random);
        if (is_allowed(call->effect))
            call->run(world, with);
        if (things.count > MOST_THINGS)
            tw_remove(world, with.b);
        if (with.m < 20)
            tw_shared(Seen)->earlier = with.a;
    }
}

static void early(tw_world *world) {
    make_calls(world, 3);
}

static void late(tw_world *world) {
    make_calls(world, 2);
}

static void hook(tw_world *world) {
    make_calls(world, 1);
}

static void fill(tw_world *world) {
    tw_spawn(world, TW(tw_transform),
             TW(tw_collider, .shape = TW_LOOP({0, 0}, {0, 180}, {320, 180}, {320, 0})));
    if (tw_shared(Seen)->swarm & HAS_MAP)
        tw_spawn_map(world, tw_tilemap("Yard"));
    for (int i = 0; i < 10; i++) {
        tw_entity box = tw_spawn(world, TW(Thing), TW(tw_collider, .shape = tw_box(10, 10)),
                                 TW(tw_transform, .position = {20 + 9 * (float)i, 140}));
        if (i % 3)
            tw_add(world, box, TW(tw_body));
    }
    hook(world);
}

static void leave_soon(tw_world *world) {
    if (tw_beneath(world) && tw_random_chance(tw_stream("monkey"), 0.1f))
        tw_dismiss(world, TW(Note, 7, tw_string_make("done")));
}

static void unpause_soon(tw_world *world) {
    if (tw_is_paused_by(world, TW_PAUSE_PLAYER) && tw_random_chance(tw_stream("monkey"), 0.2f))
        tw_set_paused(world, false);
}

#define SYSTEMS                                                         \
    TW_SYSTEMS(early, leave_soon, (unpause_soon, .while_paused = true), \
               (read_events, .phase = TW_PHASE_AFTER_PHYSICS),          \
               (late, .phase = TW_PHASE_AFTER_PHYSICS))
TW_SCENE(Field, .enter = fill, .exit = hook, .suspend = hook, .resume = hook, .systems = SYSTEMS);
TW_SCENE(Room, .enter = fill, .view = menu, .systems = SYSTEMS);

static void resume_soon(tw_world *world) {
    if (tw_random_chance(tw_stream("monkey"), 0.2f))
        tw_change_state("Outside");
}

TW_STATE(Outside, .scene = "Field");
TW_STATE(Inside, .scene = "Room", .transition = {.kind = TW_CROSS_FADE, .seconds = 0.1f});
TW_STATE(Paused, .pauses = true, .view = menu, .update = resume_soon);

static void start(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Seen, .swarm = tw_random_bits(tw_stream("monkey"))));
}

const tw_game_desc monkey = {
    .title = "Monkey",
    .state = "Outside",
    .enter = start,
    .systems = TW_SYSTEMS((read_input, .while_paused = true)),
};
