// Which views run, in which worlds, and which of them get input. sim/ui lays each one out.
#include "sim/game/internal.h"
#include "sim/ui/interface.h"

typedef void view_visitor(tw_world *holder, const tw_ui_source *source, tw_ui_routing *routing);

static void visit_view(tw_game *game, const tw_scene *holder, const tw_scene *subject,
                       tw_ui_source source, view_visitor *visit, tw_ui_routing *routing) {
    tw_world *world = tw_world_of(game, holder);
    if (!source.view && !tw_world_has_any(world, TW_TYPE(tw_interface)->index_))
        return;
    const char *name = source.layer == TW_UI_STATE && source.view ? tw_name_of(game->progress.state)
                                                                  : "a scene's view";
    source.world = tw_begin_system(game, subject, name);
    visit(world, &source, routing);
    tw_end_system(game);
}

/// From the top of the stack down. Returns whether a text field is being edited.
static bool visit_views(tw_game *game, view_visitor *visit) {
    tw_scene *base = tw_current_scene(game), *scene;
    int depth = tw_stack_depth(game, &scene);
    tw_ui_routing routing = {0};
    for (; depth > 0; depth--, scene = game->scenes.items[scene->beneath]) {
        tw_ui_source of_state = {.layer = TW_UI_STATE, .owner = game->progress.state};
        if (depth == game->progress.state_depth)
            of_state.view = tw_state_desc_of(game->progress.state)->view;
        visit_view(game, scene, base, of_state, visit, &routing);

        tw_ui_source own = {.layer = TW_UI_SCENE, .view = tw_scene_desc_of(game, scene)->view};
        visit_view(game, scene, scene, own, visit, &routing);
        routing.is_covered = true;
    }
    return routing.typing != 0;
}

void tw_give_views_input(tw_game *game) {
    game->running.was_typing = visit_views(game, tw_ui_respond);
}

unsigned tw_game_typing_players(const tw_game *game) {
    tw_current before = tw_make_current((tw_game *)game); // Only to read its lists.
    unsigned players = 0;
    for (const tw_scene *scene = tw_current_scene(game); scene; scene = tw_scene_above(game, scene))
        players |= tw_ui_typing_players(tw_world_of(game, scene));
    tw_swap_current(before);
    return players;
}

void tw_show_views(tw_game *game) {
    bool is_typing = visit_views(game, tw_ui_show);
    if (is_typing != game->running.was_typing)
        tw_set_text_input(is_typing);
}
