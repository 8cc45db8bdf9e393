// Drawing a game: which worlds are shown and with which draw systems, and any transition. The
// canvas turns that into a draw list.
#include "sim/game/internal.h"
#include "sim/ui/interface.h"

/// The draw hooks of the components in the scene's world, then the scene's own list, then
/// observers'.
static const tw_draw_system *draw_systems_of(const tw_game *game, const tw_scene *scene) {
    const tw_draw_system *listed = tw_scene_desc_of(game, scene)->draw;
    int listed_count = 0;
    while (listed && listed[listed_count].draw)
        listed_count++;

    tw_draw_system *systems =
        tw_scratch(tw_draw_system, (int)game->active_types.count + listed_count + 2);
    tw_draw_system *next = systems;
    for (uint32_t i = 0; i < game->active_types.count; i++) {
        const tw_registered *entry = game->active_types.items[i];
        if (game->hides_views && entry->type == TW_TYPE(tw_interface))
            continue;
        if (entry->hooks.draw && tw_world_has_any(tw_world_of(game, scene), entry->type->index_))
            *next++ = (tw_draw_system){.name = entry->type->name, .draw = entry->hooks.draw};
    }
    for (int i = 0; i < listed_count; i++)
        *next++ = listed[i];
    if (game->observers.draw_count > 0)
        *next = (tw_draw_system){.name = "the inspector", .draw = tw_notify_draw_world};
    return systems;
}

static void add_stack(tw_game *game, const tw_scene *base) {
    for (const tw_scene *scene = base; scene; scene = tw_scene_above(game, scene)) {
        // Whatever a still world blends would replay its last step for ever.
        game->context.interpolation = game->frame_time.interpolation =
            scene->is_running ? game->context.step_interpolation : 1;
        tw_game_set_time(game, scene);
        tw_canvas_add_world(game->canvas, tw_world_of(game, scene), draw_systems_of(game, scene));
    }
}

static void add_stack_as(tw_game *game, tw_transition_role role) {
    uint32_t base = role == TW_OUTGOING ? game->progress.leaving : game->progress.current;
    tw_canvas_begin_stack(game->canvas, role);
    add_stack(game, game->scenes.items[base]);
}

static void add_transition(tw_game *game) {
    static const tw_vec2 directions[] = {
        [TW_SLIDE_LEFT] = {-1, 0},
        [TW_SLIDE_RIGHT] = {1, 0},
        [TW_SLIDE_UP] = {0, -1},
        [TW_SLIDE_DOWN] = {0, 1},
    };
    const tw_transition *transition = &game->progress.transition;
    float elapsed = (float)game->progress.transition_step - 1 + game->context.step_interpolation;
    float progress = tw_clamp(elapsed / tw_max((float)tw_steps(transition->seconds) - 1, 1), 0, 1);
    if (transition->kind == TW_FADE) {
        add_stack_as(game, progress < 0.5f ? TW_OUTGOING : TW_INCOMING);
        tw_canvas_fade(game->canvas, transition->color, 1 - tw_abs(2 * progress - 1));
        return;
    }
    add_stack_as(game, TW_OUTGOING);
    add_stack_as(game, TW_INCOMING);
    float smoothstep = progress * progress * (3 - 2 * progress);
    if (transition->kind == TW_CROSS_FADE)
        tw_canvas_cross_fade(game->canvas, progress);
    else
        tw_canvas_slide(game->canvas, directions[transition->kind], smoothstep);
}

const tw_draw_list *tw_game_draw(tw_game *game, int width, int height, float interpolation) {
    if (!tw_game_enter(game, __func__, TW_IN_DRAW))
        return NULL;
    float frames_own = game->frame_time.interpolation;
    game->context.step_interpolation = interpolation >= 0 ? tw_min(interpolation, 1) : 0;

    tw_canvas_begin(game->canvas, width, height);
    if (game->progress.leaving)
        add_transition(game);
    else
        add_stack(game, tw_current_scene(game));
    const tw_draw_list *list = tw_canvas_end(game->canvas);

    tw_game_set_time(game, tw_current_scene(game));
    game->frame_time.interpolation = frames_own;
    game->context.interpolation = game->context.step_interpolation = 1;
    tw_game_leave(game);
    return list;
}

void tw_game_hide_views(tw_game *game, bool on) {
    game->hides_views = on;
}
