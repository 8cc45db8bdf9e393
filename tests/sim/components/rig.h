// A game whose every step runs under the sync test, so state outside the snapshot fails the test.
#pragma once

#include "sim/draw/lists.h"
#include <tickwork/components.h>
#include <tickwork/record.h>

TW_MAYBE_UNUSED_ static tw_entity it, other;

static inline const tw_world *world_now(void) {
    tw_game_select(scene.game);
    return tw_game_scene(scene.game);
}

#define the(T) tw_get(world_now(), it, T)

static inline tw_vec2 position_of(tw_entity entity) {
    return tw_world_transform(world_now(), entity).position;
}

static inline void steps(int count) {
    tw_sync_test *test = tw_sync_test_create(scene.game, 2);
    tw_failure failure;
    bool holds = true;
    while (holds && count-- > 0)
        holds = tw_sync_test_step(test, &failure);
    tw_sync_test_destroy(test);
    if (!holds)
        fail_msg("%s", failure.text);
}

#define post(...) tw_game_post(scene.game, &(tw_input_event){__VA_ARGS__})
#define point_at(x, y) post(.kind = TW_INPUT_POINTER, .xy = {x, y})
#define set_control(which, down) post(.kind = TW_INPUT_CONTROL, .control = (which), .value = (down))
#define finger(what, id, x, y) post(.kind = TW_INPUT_FINGER_##what, .device = (id), .xy = {x, y})

static inline int quad_count(const tw_draw_list *list) {
    int count = 0;
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next)
        count += (int)chunk->count;
    return count;
}

static inline int end_cleanly(void **state) {
    end_scene(state);
    if (scene.log.errors + scene.log.warnings > 0)
        print_error("%s", scene.log.text);
    return scene.log.errors + scene.log.warnings > 0 ? -1 : 0;
}

/// A test that must log nothing. One that expects a message uses `scene_test`.
#define clean_test(test) cmocka_unit_test_teardown(test, end_cleanly)
