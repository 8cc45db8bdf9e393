// A scene for experiments. Unless a test says otherwise it is in metres, with a gravity of 10. Its
// steps run under the sync test, so state outside the snapshot fails the test, and physics' records
// are validated after each.
#pragma once

#include "sim/physics/state.h"
#include "sim/physics/world.h"
#include "support/game.h"
#include <math.h>
#include <tickwork/physics.h>
#include <tickwork/record.h>

typedef struct Noted {
    tw_entity a, b, collider_a, collider_b;
    tw_vec2 point, normal;
    float speed, impulse;
    int step;
} Noted;
TW_STRUCT(Noted, a, b, collider_a, collider_b, point, normal, speed, impulse, step);
TW_LIST(Notes, Noted);

/// Every event so far.
typedef struct Notebook {
    Notes begins, ends, hits;
    int breaks;
} Notebook;
TW_COMPONENT(Notebook, (Notes, begins), (Notes, ends), (Notes, hits), breaks);

static struct {
    tw_game *game;
    kept_log log;
    void (*enter)(tw_world *world);
    void (*update)(tw_world *world);
    void (*react)(tw_world *world);
} lab;

TW_MAYBE_UNUSED_ static tw_entity it, other, third, ground, settings;

static inline bool at_step(int step) {
    return tw_time()->step == (uint64_t)step;
}

static inline void note(Notes *notes, const tw_contact *c) {
    Notes_push(notes, (Noted){c->a, c->b, c->collider_a, c->collider_b, c->point, c->normal,
                              c->speed, c->impulse, (int)tw_time()->step});
}

static inline void lab_enter(tw_world *world) {
    tw_spawn(world, TW(Notebook));
    settings = tw_spawn(world, TW(tw_physics, .gravity = {0, 10}, .pixels_per_meter = 1));
    lab.enter(world);
}

static inline void lab_update(tw_world *world) {
    if (lab.update)
        lab.update(world);
}

static inline void lab_react(tw_world *world) {
    if (lab.react)
        lab.react(world);
}

static inline void take_notes(tw_world *world) {
    Notebook *book = tw_single(world, Notebook);
    TW_READ(world, tw_contact_begin, contact)
        note(&book->begins, contact);
    TW_READ(world, tw_contact_end, contact)
        note(&book->ends, contact);
    TW_READ(world, tw_contact_hit, contact)
        note(&book->hits, contact);
    TW_READ(world, tw_joint_broke, broken)
        book->breaks++;
}

static inline void start_at_rate(void (*enter)(tw_world *), void (*update)(tw_world *), int rate) {
    static const tw_system systems[] = {
        {"update", lab_update, .phase = TW_PHASE_UPDATE},
        {"react", lab_react, .phase = TW_PHASE_AFTER_PHYSICS},
        {"take_notes", take_notes, .phase = TW_PHASE_AFTER_PHYSICS},
        {0},
    };
    static const tw_scene_desc scene = {.enter = lab_enter, .systems = systems};
    tw_game_destroy(lab.game);
    lab.enter = enter;
    lab.update = update;
    lab.game = make_game(
        (tw_game_desc){.scene = &scene, .steps_per_second = rate, .log = keep_in(&lab.log)}, 1);
}

static inline void start(void (*enter)(tw_world *), void (*update)(tw_world *)) {
    start_at_rate(enter, update, 60);
}

static inline const tw_world *now(void) {
    tw_game_select(lab.game);
    return tw_game_scene(lab.game);
}

static inline void assert_valid(const tw_world *world) {
    tw_failure failure;
    if (!tw_physics_validate(world, &failure))
        fail_msg("step %d: %s", (int)tw_time()->step, failure.text);
}

static inline void steps(int count) {
    tw_sync_test *test = tw_sync_test_create(lab.game, 2);
    tw_failure failure;
    bool holds = true;
    while (holds && count-- > 0)
        holds = tw_sync_test_step(test, &failure) && tw_physics_validate(now(), &failure);
    tw_sync_test_destroy(test);
    if (!holds)
        fail_msg("%s", failure.text);
}

static inline tw_vec2 place_of(tw_entity entity) {
    return tw_world_transform(now(), entity).position;
}

static inline float angle_of(tw_entity entity) {
    return tw_world_transform(now(), entity).angle;
}

#define body_of(entity) tw_get(now(), entity, tw_body)
#define joint_of(entity) tw_get(now(), entity, tw_joint)
#define count_of(list) Notes_count(tw_single(now(), Notebook)->list)
#define noted(list, index) (*Notes_at(tw_single(now(), Notebook)->list, index))

static inline bool involves(Noted event, tw_entity entity) {
    return tw_same(event.a, entity) || tw_same(event.b, entity);
}

static inline int count_like(Notes notes, Noted like) {
    int count = 0;
    TW_EACH_IN(Notes, event, notes)
        count += (tw_same(event->collider_a, like.collider_a) &&
                  tw_same(event->collider_b, like.collider_b)) ||
                 (tw_same(event->collider_a, like.collider_b) &&
                  tw_same(event->collider_b, like.collider_a));
    return count;
}

/// Once everything is removed: there were over `least` begins, each has its end, and no record is
/// left.
static inline void assert_all_has_ended(int least) {
    const Notebook *book = tw_single(now(), Notebook);
    assert_true(Notes_count(book->begins) > least);
    assert_int_equal(Notes_count(book->begins), Notes_count(book->ends));
    TW_EACH_IN(Notes, event, book->begins)
        assert_int_equal(count_like(book->begins, *event), count_like(book->ends, *event));
    const tw_physics_state *left = tw_single(now(), tw_physics_state);
    assert_int_equal(left->body_count + left->collider_count + left->sensor_count, 0);
}

// ---- Things to put in it -----------------------------------------------------------------------

#define AT(x, y) TW(tw_transform, .position = {x, y})

static inline tw_entity add_body(tw_world *world, float x, float y, tw_shape shape) {
    return tw_spawn(world, AT(x, y), TW(tw_body), TW(tw_collider, .shape = shape));
}

static inline tw_entity add_wall(tw_world *world, float x, float y, tw_shape shape) {
    return tw_spawn(world, AT(x, y), TW(tw_collider, .shape = shape));
}

/// Its top is at y = 0.
static inline void add_ground(tw_world *world) {
    ground = add_wall(world, 0, 1, tw_box(400, 2));
}

static inline void no_gravity(tw_world *world) {
    tw_get(world, settings, tw_physics)->gravity = tw_xy(0, 0);
}

/// Goes back to the default settings, in pixels.
static inline void use_pixels(tw_world *world) {
    tw_add(world, settings, TW(tw_physics));
    tw_physics_refresh(world);
}

static inline int close_lab(void **state) {
    tw_game_destroy(lab.game);
    lab.game = NULL;
    lab.react = NULL;
    return 0;
}

static inline int close_quiet_lab(void **state) {
    close_lab(state);
    if (lab.log.errors + lab.log.warnings > 0)
        print_error("%s", lab.log.text);
    return lab.log.errors + lab.log.warnings > 0 ? -1 : 0;
}

/// A test that must log nothing, and one that may.
#define lab_test(test) cmocka_unit_test_teardown(test, close_quiet_lab)
#define noisy_lab_test(test) cmocka_unit_test_teardown(test, close_lab)
