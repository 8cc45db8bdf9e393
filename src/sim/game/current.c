// Making a game current, by setting every module's pointer to its own part of that game.
#include "sim/game/current.h"

#include "sim/game/internal.h"
#include "sim/time/clock.h"
#include "sim/ui/interface.h"

_Thread_local tw_game *tw_thread_game;

tw_current tw_swap_current(tw_current next) {
    const tw_current before = {
        .context = tw_context_swap(next.context),
        .time = tw_thread_time,
        .frame_time = tw_thread_frame_time,
        .heap = tw_thread_heap,
        .losses = tw_thread_losses,
        .requests = tw_thread_requests,
        .input = tw_thread_input,
        .assets = tw_thread_assets,
        .typesetter = tw_thread_typesetter,
        .canvas = tw_thread_canvas,
        .theme = tw_thread_theme,
        .game = tw_thread_game,
    };
    tw_thread_time = next.time;
    tw_thread_frame_time = next.frame_time;
    tw_thread_heap = next.heap;
    tw_thread_losses = next.losses;
    tw_thread_requests = next.requests;
    tw_thread_input = next.input;
    tw_thread_assets = next.assets;
    tw_thread_typesetter = next.typesetter;
    tw_thread_canvas = next.canvas;
    tw_thread_theme = next.theme;
    tw_thread_game = next.game;
    return before;
}

tw_current tw_make_current(tw_game *game) {
    if (!game)
        return tw_swap_current((tw_current){0});
    return tw_swap_current((tw_current){
        .game = game,
        .context = &game->context,
        .time = &game->time,
        .frame_time = &game->frame_time,
        .heap = tw_store_heap(game->store),
        .requests = &game->requests,
        .input = game->input,
        .assets = game->assets,
        .typesetter = game->typesetter,
        .canvas = game->canvas,
        .theme = game->desc.theme,
    });
}
