// Checks a stored view. The rest of the folder follows a view's indices without looking, so one
// that comes from a save passes through here first.
#include "sim/ui/sharing.h"
#include <math.h>

static bool is_index_or_none(int index, int count) {
    return index >= TW_UI_NONE && index < count;
}

static bool is_kind(tw_widget_kind kind) {
    return (unsigned)kind <= TW_WIDGET_BINDING;
}

static bool validate_looks(const tw_ui_looks *looks, int spot_count, tw_failure *failure) {
    unsigned size = (unsigned)tw_ui_text_count(looks->text);
    if (size > 0 && tw_ui_text_data(looks->text)[size - 1] != 0)
        return tw_fail(failure, "the text has no terminator");
    size += size == 0; // An empty list reads as "".
    TW_EACH_IN(tw_ui_nodes, node, looks->nodes) {
        bool needs_spot = tw_ui_is_control(node->kind) || node->kind == TW_WIDGET_SCROLL;
        if (!is_kind(node->kind) || !is_index_or_none(node->spot, spot_count) ||
            (needs_spot && node->spot == TW_UI_NONE))
            return tw_fail(failure, "a node has a bad kind or spot");
        if ((unsigned)node->text >= size || (unsigned)node->detail >= size ||
            (unsigned)node->hint >= size || (unsigned)node->tooltip >= size ||
            !isfinite(node->text_size + node->wrap_width))
            return tw_fail(failure, "a node has a bad text offset or size");
    }
    return true;
}

static bool validate_machine(const tw_ui_machine *machine, int spot_count, tw_failure *failure) {
    for (int i = 0; i < TW_UI_MAX_GRIPS; i++) {
        const tw_ui_grip *grip = &machine->grips[i];
        if (grip->hold != TW_HOLD_NONE &&
            ((unsigned)grip->hold > TW_HOLD_SCROLL_BAR || grip->spot < 0 ||
             grip->spot >= spot_count || !is_index_or_none(grip->finger, TW_MAX_TOUCHES)))
            return tw_fail(failure, "grip %d has a bad hold, spot or finger", i);
    }
    if (!is_index_or_none(machine->hovered, spot_count) ||
        !is_index_or_none(machine->engaged, spot_count))
        return tw_fail(failure, "the hovered or engaged spot does not exist");
    if ((unsigned)machine->engaged_player >= TW_MAX_PLAYERS || machine->engaged_steps < 0 ||
        machine->caret < 0)
        return tw_fail(failure, "the engaged widget has a bad player, age or caret");
    return (is_index_or_none(machine->tip.spot, spot_count) && machine->tip.steps >= 0) ||
           tw_fail(failure, "the tooltip has a bad spot or age");
}

bool tw_ui_view_validate(const tw_ui_view *view, tw_failure *failure) {
    const tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    int count = tw_ui_spots_count(view->spots);
    for (int i = 0; i < count; i++)
        if (!is_kind(spots[i].kind) || !is_index_or_none(spots[i].list, i) ||
            !is_index_or_none(spots[i].player, TW_MAX_PLAYERS))
            return tw_fail(failure, "spot %d has a bad kind, list or player", i);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        int focus = view->focus[player];
        if (!is_index_or_none(focus, count) ||
            (focus != TW_UI_NONE && !tw_ui_can_focus(&spots[focus], player)))
            return tw_fail(failure, "player %d cannot have the focus on spot %d", player, focus);
    }
    tw_ui_machine first = tw_ui_first_machine(view);
    return validate_machine(&first, count, failure) && validate_looks(&view->looks, count, failure);
}

bool tw_ui_sharing_validate(const tw_ui_sharing *sharing, const tw_ui_view *view,
                            tw_failure *failure) {
    int count = tw_ui_spots_count(view->spots);
    if (tw_ui_accesses_count(sharing->access) != count ||
        tw_ui_masks_count(sharing->looks.hidden) != tw_ui_nodes_count(view->looks.nodes))
        return tw_fail(failure, "the owners are not those of this view's widgets");
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        int focus = view->focus[player];
        if (focus != TW_UI_NONE && (tw_ui_access_to(sharing, focus).barred >> player & 1))
            return tw_fail(failure, "player %d is barred from the focus, spot %d", player, focus);
    }
    for (int machine = 0; machine < TW_MAX_PLAYERS; machine++)
        if (!validate_machine(&sharing->machines[machine], count, failure))
            return false;
    return true;
}
