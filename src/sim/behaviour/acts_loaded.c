// Checking the acts in a saved game. Running an act trusts its sizes and its details, and a damaged
// file may hold any.
#include "sim/behaviour/tweens.h"
#include <tickwork/sound.h>

static bool is_valid_leaf(tw_act_part *part) {
    // An event whose type the game no longer has is not sent.
    if (part->kind == TW_PART_EMIT && !tw_any_value(part->detail).type)
        part->kind = TW_PART_WAIT;
    if (part->progress > part->length)
        return false;
    switch (part->kind) {
    case TW_PART_TWEEN: return tw_is_tween(tw_any_value(part->detail));
    case TW_PART_CALL: return tw_any_as(part->detail, tw_callback_id) != NULL;
    case TW_PART_SOUND: return tw_any_as(part->detail, tw_sound_request) != NULL;
    default: return (unsigned)part->kind < TW_PART_SEQUENCE;
    }
}

static bool is_valid(tw_act_part *part, int room, int depth) {
    if (part->size < 1 || part->size > room || depth > TW_MAX_ACT_DEPTH || part->progress < 0 ||
        part->progress > INT64_MAX - TW_TICKS_PER_STEP)
        return false;
    if (part->kind != TW_PART_SEQUENCE && part->kind != TW_PART_GROUP)
        return part->size == 1 && is_valid_leaf(part);
    bool is_at_a_child = part->current == part->size - 1;
    for (int at = 1; at < part->size; at += part[at].size) {
        is_at_a_child |= part->current == at - 1;
        if (!is_valid(part + at, part->size - at, depth + 1))
            return false;
    }
    return is_at_a_child;
}

bool tw_check_loaded_act(tw_act_parts parts) {
    int count = tw_act_parts_count(parts);
    return count > 0 && is_valid(tw_act_parts_data(parts), count, 0);
}
