// Setting the value at a path, as a walk or an inspector asks, and undoing edits that were only
// tried.
#include "sim/paths/edits.h"

#include "base/wire.h"
#include "sim/ecs/history.h"
#include "sim/reflect/registry.h"
#include <string.h>

/// Returns `data`, having noted what it holds in `undo`, which may be NULL.
static void *back_up(tw_undo *undo, void *data, size_t size) {
    for (uint8_t *bytes = data, *at = bytes; undo && at < bytes + size; at++)
        *TW_PUSH(*undo) = (tw_old_byte){at, *at};
    return data;
}

static bool set_text(const tw_place *place, const char *text, tw_undo *undo, tw_failure *failure) {
    uint32_t room = place->array_length;
    if (room && strlen(text) >= room)
        return tw_fail(failure, "the text is too long for a field of %u bytes", (unsigned)room - 1);
    if (place->data && room)
        tw_copy_text(back_up(undo, place->data, room), room, text, strlen(text));
    else if (place->data)
        *(tw_string *)back_up(undo, place->data, sizeof(tw_string)) = tw_string_make("%s", text);
    return true;
}

static bool set_scalar(tw_game *game, tw_place *place, const tw_token *token, tw_undo *undo,
                       tw_failure *failure) {
    const tw_type *type = place->type;
    tw_scalar value, stored;
    if (!tw_read_literal(game, type, token, &value, failure))
        return false;
    if (!tw_scalar_store(type, value, &stored))
        return tw_fail(failure, "%s does not fit in a %s", token->text, type->name);
    if (!place->data)
        return true;
    if (type->kind == TW_KIND_ENTITY && tw_is_none(value.entity) && !tw_token_is_none(token)) {
        place->is_absent = !tw_fail(&place->why_absent, "there is no entity \"%s\"", token->text);
        return true;
    }
    // An asset is found by the name behind its id.
    if (type->kind == TW_KIND_ID && value.natural)
        tw_names_add(&tw_game_context(game)->names, token->text);
    memcpy(back_up(undo, place->data, type->size), &stored, type->size);
    return true;
}

bool tw_edit(tw_game *game, const char **at, tw_place *place, tw_undo *undo, tw_failure *failure) {
    tw_token token;
    if (!tw_path_find(game, at, place, failure))
        return false;
    if (place->is_computed || tw_registry_at(place->component->index_)->hooks.is_private)
        return tw_fail(failure, "%s can be read, but not set",
                       place->machine       ? "a machine's state"
                       : place->is_computed ? "a size"
                                            : place->component->name);
    tw_scan_sign(at, "=");
    if (!tw_scan_word(at, "a value", &token, failure))
        return false;
    return tw_place_is_text(place) ? set_text(place, token.text, undo, failure)
                                   : set_scalar(game, place, &token, undo, failure);
}

void tw_undo_edits(tw_undo *undo) {
    while (undo->count > 0) {
        tw_old_byte old = undo->items[--undo->count];
        *old.at = old.value;
    }
}

void tw_apply_edit(tw_game *game, const char *text) {
    tw_place place;
    tw_failure failure;
    if (!tw_edit(game, &text, &place, NULL, &failure) || place.is_absent)
        tw_mistake("game", "an edit is skipped: %s",
                   place.is_absent ? place.why_absent.text : failure.text);
    else if (place.component == TW_TYPE(tw_transform))
        tw_forget_transform(place.world, place.entity);
}
