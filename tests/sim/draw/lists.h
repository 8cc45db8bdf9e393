// Reading a draw list as the GPU would.
#pragma once

#include "scene.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"

static inline const tw_draw_list *draw_at(float interpolation) {
    const tw_draw_list *list = tw_game_draw(scene.game, 320, 180, interpolation);
    tw_failure failure;
    if (list && !tw_draw_list_validate(list, &failure))
        fail_msg("%s", failure.text);
    return list;
}

static inline tw_quad quad_at(const tw_draw_list *list, uint32_t index) {
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next) {
        if (index < chunk->count)
            return chunk->quads[index];
        index -= chunk->count;
    }
    fail_msg("the list has too few quads");
    return (tw_quad){0};
}

static inline tw_vec2 center_of(const tw_draw_list *list, uint32_t index) {
    tw_quad quad = quad_at(list, index);
    return tw_vec2_lerp(quad.b, quad.c, 0.5f);
}
