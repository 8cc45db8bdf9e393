// Lists the widgets that a world shows, for tests and for tools that play a game.
#include "sim/ui/sharing.h"

/// Offline every player counts, present or not.
static bool takes_input(const tw_ui_shared_view *shared, const tw_ui_node *node, int machine) {
    if (!tw_ui_is_control(node->kind) || shared->view->is_covered)
        return false;
    const tw_ui_spot *spot = tw_ui_spots_at(shared->view->spots, node->spot);
    unsigned players = tw_ui_players_at(shared, machine) &
                       ~(unsigned)tw_ui_access_to(&shared->sharing, node->spot).barred;
    bool is_strangers = shared->is_online && spot->player != TW_ANY_PLAYER &&
                        tw_ui_machine_of(shared, spot->player) != machine;
    return spot->is_usable && players && !is_strangers;
}

int tw_shown_widgets(const tw_world *world, const tw_shown_widget **widgets) {
    const tw_interface *shown = tw_single(world, tw_interface);
    int room = 1, count = 0;
    for (int layer = 0; shown && layer < TW_UI_LAYER_COUNT; layer++)
        room += tw_ui_nodes_count(shown->layers[layer].looks.nodes);
    tw_shown_widget *list = tw_scratch(tw_shown_widget, room);
    int machine = tw_viewing_machine();
    tw_ui_shared_view shared;
    for (tw_ui_layer layer = 0; list && layer < TW_UI_LAYER_COUNT; layer++) {
        if (!tw_ui_open_view(world, layer, &shared))
            break;
        const tw_ui_view *view = shared.view;
        const char *text = tw_ui_text_data(view->looks.text);
        TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes) {
            tw_rect rect = tw_ui_overlap(node->rect, node->clip);
            if (tw_ui_is_container(node->kind) || node->kind == TW_WIDGET_SPACER ||
                !(rect.width > 0 && rect.height > 0) || !tw_ui_shows_node(&shared, node, machine))
                continue;
            list[count++] = (tw_shown_widget){
                .kind = node->kind,
                .label = node->is_plain ? tw_format("%s", text + node->text)
                                        : tw_markup_to_text(text + node->text),
                .detail = tw_format("%s", tw_ui_detail(view, node, machine)),
                .rect = rect,
                .value = node->value,
                .takes_input = takes_input(&shared, node, machine),
                .focused_by = tw_ui_focused_by(&shared, node->spot),
            };
        }
    }
    *widgets = list;
    return count;
}
