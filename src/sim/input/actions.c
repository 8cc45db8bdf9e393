// Building the table of actions, axes and default bindings from a game's description, and finding
// names in it.
#include "sim/input/actions.h"
#include "base/context.h"
#include "base/hash.h"
#include <string.h>

static const tw_action_desc defaults[] = {
    TW_ACTION("left", TW_KEY_A, TW_KEY_LEFT, TW_PAD_LEFT, TW_PAD_LEFT_STICK_LEFT),
    TW_ACTION("right", TW_KEY_D, TW_KEY_RIGHT, TW_PAD_RIGHT, TW_PAD_LEFT_STICK_RIGHT),
    TW_ACTION("up", TW_KEY_W, TW_KEY_UP, TW_PAD_UP, TW_PAD_LEFT_STICK_UP),
    TW_ACTION("down", TW_KEY_S, TW_KEY_DOWN, TW_PAD_DOWN, TW_PAD_LEFT_STICK_DOWN),
    TW_ACTION("jump", TW_KEY_SPACE, TW_KEY_Z, TW_PAD_SOUTH),
    TW_ACTION("fire", TW_KEY_X, TW_KEY_J, TW_MOUSE_LEFT, TW_PAD_WEST, TW_PAD_RIGHT_TRIGGER),
    TW_ACTION("confirm", TW_KEY_RETURN, TW_KEY_SPACE, TW_KEY_NUM_ENTER, TW_PAD_SOUTH),
    TW_ACTION("back", TW_KEY_ESCAPE, TW_KEY_BACKSPACE, TW_PAD_EAST),
    TW_ACTION("pause", TW_KEY_ESCAPE, TW_KEY_P, TW_PAD_START),
    TW_AXIS("horizontal", "left", "right"),
    TW_AXIS("vertical", "up", "down"),
    {0},
};

int tw_action_index(const tw_action_table *table, uint64_t id) {
    for (int i = 0; i < table->count; i++)
        if (table->ids[i] == id)
            return i;
    return -1;
}

static int axis_index(const tw_action_table *table, const char *name) {
    for (int i = 0; i < table->axis_count; i++)
        if (strcmp(table->axes[i].name, name) == 0)
            return i;
    return -1;
}

static const char *nearest_action(const tw_action_table *table, const char *name) {
    tw_nearest nearest = {.wanted = name};
    for (int i = 0; i < table->count; i++)
        tw_nearest_offer(&nearest, table->names[i]);
    return nearest.name;
}

int tw_action_named(const tw_action_table *table, const char *name) {
    name = name ? name : "";
    int index = tw_action_index(table, tw_hash_name(name));
    if (index < 0 && axis_index(table, name) >= 0)
        tw_mistake("input", "\"%s\" is an axis, not an action; read it with tw_named_axis", name);
    else if (index < 0)
        tw_mistake("input", "there is no action \"%s\"; the nearest is \"%s\"", name,
                   nearest_action(table, name));
    return index;
}

const tw_axis_actions *tw_axis_named(const tw_action_table *table, const char *name) {
    name = name ? name : "";
    int index = axis_index(table, name);
    if (index >= 0)
        return &table->axes[index];
    tw_nearest nearest = {.wanted = name};
    for (int i = 0; i < table->axis_count; i++)
        tw_nearest_offer(&nearest, table->axes[i].name);
    tw_mistake("input", "there is no axis \"%s\"; the nearest is \"%s\"", name, nearest.name);
    return NULL;
}

bool tw_check_index(const char *what, int index, int count) {
    if (index >= 0 && index < count)
        return true;
    tw_mistake("input", "there is no %s %d; they go from 0 to %d", what, index, count - 1);
    return false;
}

bool tw_check_player(int player) {
    return tw_check_index("player", player, TW_MAX_PLAYERS);
}

static bool is_axis(const tw_action_desc *desc) {
    return desc->negative || desc->positive;
}

/// Puts the controls of `desc` in zeroed slots, keys first and then the pad's.
static bool sort_into_slots(const tw_action_desc *desc, uint16_t slots[TW_MAX_BINDINGS],
                            tw_failure *failure) {
    int counts[2] = {0};
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        tw_control control = desc->controls[i];
        if (control == TW_NO_CONTROL)
            continue;
        if (!tw_is_control(control))
            return tw_fail(failure, "action \"%s\" is bound to %d, which is not a tw_control",
                           desc->name, (int)control);
        bool is_pad = tw_is_pad_control(control);
        if (counts[is_pad] == TW_SLOTS_PER_DEVICE)
            return tw_fail(failure, "action \"%s\" has more than %d %s", desc->name,
                           TW_SLOTS_PER_DEVICE, is_pad ? "pad controls" : "keys and mouse buttons");
        slots[(is_pad ? TW_BINDING_PAD : TW_BINDING_KEY) + counts[is_pad]++] = (uint16_t)control;
    }
    return true;
}

static bool add_action(tw_action_table *table, const tw_action_desc *desc, tw_failure *failure) {
    if (desc->player < 0 || desc->player >= TW_MAX_PLAYERS)
        return tw_fail(failure, "action \"%s\" is for player %d, but they go from 0 to %d",
                       desc->name, desc->player, TW_MAX_PLAYERS - 1);
    uint16_t slots[TW_MAX_BINDINGS] = {0};
    if (!sort_into_slots(desc, slots, failure))
        return false;

    uint64_t id = tw_hash_name(desc->name);
    int action = tw_action_index(table, id);
    if (action < 0) {
        if (table->count == TW_MAX_ACTIONS)
            return tw_fail(failure, "action \"%s\" is one too many: a game has at most %d",
                           desc->name, TW_MAX_ACTIONS);
        action = table->count++;
        table->ids[action] = id;
        table->names[action] = desc->name;
    }
    if (desc->player >= table->player_count)
        table->player_count = desc->player + 1;

    bool unbinds = !slots[TW_BINDING_KEY] && !slots[TW_BINDING_PAD];
    const size_t size = TW_SLOTS_PER_DEVICE * sizeof *slots;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        uint16_t *bound = table->bindings.controls[player][action];
        bool is_named = player == desc->player;
        if (is_named && (slots[TW_BINDING_KEY] || unbinds))
            memcpy(bound + TW_BINDING_KEY, slots + TW_BINDING_KEY, size);
        if ((is_named || !desc->is_for_one_player) && (slots[TW_BINDING_PAD] || unbinds))
            memcpy(bound + TW_BINDING_PAD, slots + TW_BINDING_PAD, size);
    }
    return true;
}

static bool add_axis(tw_action_table *table, const tw_action_desc *desc, tw_failure *failure) {
    const char *names[2] = {desc->negative ? desc->negative : "",
                            desc->positive ? desc->positive : ""};
    int ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = tw_action_index(table, tw_hash_name(names[i]));
        if (ends[i] < 0)
            return tw_fail(failure, "axis \"%s\": there is no action \"%s\"; the nearest is \"%s\"",
                           desc->name, names[i], nearest_action(table, names[i]));
    }
    int index = axis_index(table, desc->name);
    if (index < 0 && table->axis_count == TW_MAX_ACTIONS)
        return tw_fail(failure, "axis \"%s\" is one too many: a game has at most %d", desc->name,
                       TW_MAX_ACTIONS);
    if (index < 0)
        index = table->axis_count++;
    table->axes[index] = (tw_axis_actions){desc->name, ends[0], ends[1]};
    return true;
}

/// The order in a list does not matter: one player's bindings win over everyone's, and an axis may
/// come before its actions.
static bool add_all(tw_action_table *table, const tw_action_desc *list, tw_failure *failure) {
    for (const tw_action_desc *desc = list; desc->name; desc++)
        if (!is_axis(desc) && !desc->is_for_one_player && !add_action(table, desc, failure))
            return false;
    for (const tw_action_desc *desc = list; desc->name; desc++)
        if (!is_axis(desc) && desc->is_for_one_player && !add_action(table, desc, failure))
            return false;
    for (const tw_action_desc *desc = list; desc->name; desc++)
        if (is_axis(desc) && !add_axis(table, desc, failure))
            return false;
    return true;
}

static void take_key_from_first_player(tw_action_table *table, tw_control key) {
    for (int action = 0; action < table->count; action++) {
        uint16_t *keys = table->bindings.controls[0][action] + TW_BINDING_KEY;
        int kept = 0;
        for (int i = 0; i < TW_SLOTS_PER_DEVICE; i++)
            if (keys[i] != key)
                keys[kept++] = keys[i];
        while (kept < TW_SLOTS_PER_DEVICE)
            keys[kept++] = TW_NO_CONTROL;
    }
}

bool tw_action_table_fill(tw_action_table *table, const tw_action_desc *actions,
                          tw_failure *failure) {
    add_all(table, defaults, NULL);
    if (!actions)
        return true;
    for (const tw_action_desc *desc = actions; desc->name; desc++)
        for (int i = 0; desc->player > 0 && i < TW_MAX_BINDINGS; i++)
            take_key_from_first_player(table, desc->controls[i]);
    return add_all(table, actions, failure);
}
