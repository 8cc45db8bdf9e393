// Lists the widgets that a world shows, for tests and for tools that play a game.
#include "sim/ui/view.h"

int tw_shown_widgets(const tw_world *world, const tw_shown_widget **widgets) {
    const tw_interface *shown = tw_single(world, tw_interface);
    int room = 1, count = 0;
    for (int layer = 0; shown && layer < TW_UI_LAYER_COUNT; layer++)
        room += tw_ui_nodes_count(shown->layers[layer].looks.nodes);
    tw_shown_widget *list = tw_scratch(tw_shown_widget, room);
    for (int layer = 0; shown && list && layer < TW_UI_LAYER_COUNT; layer++) {
        const tw_ui_view *view = &shown->layers[layer];
        const char *text = tw_ui_text_data(view->looks.text);
        TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes) {
            tw_rect rect = tw_ui_overlap(node->rect, node->clip);
            if (tw_ui_is_container(node->kind) || node->kind == TW_WIDGET_SPACER ||
                !(rect.width > 0 && rect.height > 0))
                continue;
            list[count++] = (tw_shown_widget){
                .kind = node->kind,
                .label = node->is_plain ? tw_format("%s", text + node->text)
                                        : tw_markup_to_text(text + node->text),
                .detail = tw_format("%s", text + node->detail),
                .rect = rect,
                .value = node->value,
                .takes_input = tw_ui_is_control(node->kind) && !view->is_covered &&
                               tw_ui_spots_at(view->spots, node->spot)->is_usable,
                .focused_by = tw_ui_focused_by(view, node->spot),
            };
        }
    }
    *widgets = list;
    return count;
}
