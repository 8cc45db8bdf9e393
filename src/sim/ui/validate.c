// A view trusts its own indices, and a slot's file may hold any. One that does not hold together
// starts empty, and is declared again in the next step.
#include "sim/ui/view.h"
#include <math.h>

static bool is_below(int index, int count) {
    return index >= TW_UI_NONE && index < count;
}

static bool is_kind(tw_widget_kind kind) {
    return (unsigned)kind <= TW_WIDGET_BINDING;
}

static bool are_spots_sound(const tw_ui_view *view) {
    const tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    int count = tw_ui_spots_count(view->spots);
    for (int i = 0; i < count; i++)
        if (!is_kind(spots[i].kind) || !is_below(spots[i].list, i) ||
            !is_below(spots[i].player, TW_MAX_PLAYERS))
            return false;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (!is_below(view->focus[player], count))
            return false;
    for (int i = 0; i < TW_UI_MAX_GRIPS; i++) {
        const tw_ui_grip *grip = &view->grips[i];
        if ((unsigned)grip->hold > TW_HOLD_SCROLL_BAR ||
            (grip->hold != TW_HOLD_NONE &&
             (grip->spot < 0 || grip->spot >= count || !is_below(grip->finger, TW_MAX_TOUCHES))))
            return false;
    }
    return is_below(view->hovered, count) && is_below(view->engaged, count) &&
           is_below(view->engaged_player, TW_MAX_PLAYERS) && view->engaged_steps >= 0 &&
           view->caret >= 0;
}

static bool are_looks_sound(const tw_ui_view *view) {
    const tw_ui_looks *looks = &view->looks;
    int spots = tw_ui_spots_count(view->spots);
    unsigned size = (unsigned)tw_ui_text_count(looks->text);
    if (size > 0 && tw_ui_text_data(looks->text)[size - 1] != 0)
        return false;
    size += size == 0; // An empty list reads as "".
    TW_EACH_IN(tw_ui_nodes, node, looks->nodes)
        if (!is_kind(node->kind) || !is_below(node->spot, spots) ||
            (tw_ui_is_control(node->kind) && node->spot == TW_UI_NONE) ||
            (unsigned)node->text >= size || (unsigned)node->detail >= size ||
            (unsigned)node->hint >= size || (unsigned)node->tooltip >= size ||
            !isfinite(node->text_size + node->wrap_width))
            return false;
    return is_below(looks->tip_spot, spots) && looks->tip_steps >= 0;
}

bool tw_ui_check_loaded(tw_world *world, tw_entity entity) {
    tw_interface *interface = tw_get(world, entity, tw_interface);
    for (int i = 0; i < TW_UI_LAYER_COUNT; i++) {
        tw_ui_view *view = &interface->layers[i];
        if (!are_spots_sound(view) || !are_looks_sound(view))
            tw_ui_reset(view, view->owner);
    }
    return true;
}
