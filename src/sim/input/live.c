// Applies each queued event to the live devices: keys, fingers, pads and their bindings.
#include "sim/input/internal.h"
#include <string.h>

const tw_pad *tw_live_latest_pad(const tw_live *live, unsigned players) {
    const tw_pad *latest = NULL;
    for (const tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (pad->player >= 0 && players >> pad->player & 1 &&
            (!latest || pad->used_at > latest->used_at))
            latest = pad;
    return latest;
}

const tw_pad *tw_live_pad_of(const tw_live *live, int player) {
    return tw_live_latest_pad(live, 1U << player);
}

bool tw_live_is_seated(const tw_live *live, int player) {
    const tw_live_player *who = &live->players[player];
    return who->has_keys || who->is_posted || who->is_awaited || tw_live_pad_of(live, player);
}

static bool is_key_of(const tw_live *live, int player, tw_control key) {
    for (int action = 0; action < live->actions->count; action++)
        for (int slot = TW_BINDING_KEY; slot < TW_BINDING_PAD; slot++)
            if (live->bindings.controls[player][action][slot] == key)
                return true;
    return false;
}

static void set_key(tw_live *live, tw_control key, bool is_down) {
    if (live->keys[key].is_down == is_down)
        return;
    live->keys[key] = (tw_live_key){.is_down = is_down};
    live->is_first_removed &= !(is_down && tw_is_mouse_button(key));
    for (int player = 0; is_down && player < live->max_players; player++) {
        if (live->max_players == 1 || is_key_of(live, player, key)) {
            live->players[player].has_keys = true;
            live->players[player].uses_pad = false;
        }
    }
}

static void set_finger(tw_live *live, const tw_input_event *event) {
    live->is_first_removed &= event->kind != TW_INPUT_FINGER_DOWN;
    tw_live_finger *finger = NULL;
    for (int i = 0; i < TW_MAX_TOUCHES && !finger; i++)
        if (live->fingers[i].is_down && live->fingers[i].device == event->device)
            finger = &live->fingers[i];
    for (int i = 0; i < TW_MAX_TOUCHES && !finger && event->kind == TW_INPUT_FINGER_DOWN; i++)
        if (!live->fingers[i].is_down)
            finger = &live->fingers[i];
    if (finger)
        *finger = (tw_live_finger){event->device, event->xy, event->kind != TW_INPUT_FINGER_UP};
}

static tw_pad *find_pad(tw_live *live, uint64_t device) {
    for (int i = 0; i < live->pad_count; i++)
        if (live->pads[i].device == device)
            return &live->pads[i];
    return NULL;
}

static void remove_pad(tw_live *live, uint64_t device) {
    tw_pad *pad = find_pad(live, device);
    if (!pad)
        return;
    tw_pad gone = *pad;
    *pad = live->pads[--live->pad_count];
    tw_seats_note_unplugged(live, &gone);
}

static void use_pad(tw_live *live, const tw_input_event *event) {
    tw_pad *pad = find_pad(live, event->device);
    if (!pad && live->pad_count == TW_MAX_PADS) {
        tw_log_once(TW_LOG_WARNING, "input", "only %d pads can be used at once", TW_MAX_PADS);
        return;
    }
    if (!pad) {
        pad = &live->pads[live->pad_count++];
        *pad = (tw_pad){.device = event->device, .player = tw_seats_first_owner(live)};
    }
    float xyz[3] = {event->xy.x, event->xy.y, event->z};
    switch (event->kind) {
    case TW_INPUT_CONTROL: pad->raw[event->control - TW_PAD_SOUTH] = event->value; break;
    case TW_INPUT_LEFT_STICK: tw_pad_set_stick(pad, TW_PAD_LEFT_STICK_LEFT, event->xy); break;
    case TW_INPUT_RIGHT_STICK: tw_pad_set_stick(pad, TW_PAD_RIGHT_STICK_LEFT, event->xy); break;
    case TW_INPUT_ACCELERATION: memcpy(pad->motion.acceleration, xyz, sizeof xyz); return;
    case TW_INPUT_SPIN: memcpy(pad->motion.spin, xyz, sizeof xyz); return;
    default: return;
    }
    tw_pad_activity activity = tw_pad_update(pad, live->dead_zones);
    if (pad->player < 0)
        tw_seats_join(live, pad, activity);
    if (activity != TW_PAD_QUIET && pad->player >= 0) {
        pad->used_at = ++live->pad_presses;
        live->players[pad->player].uses_pad = true;
    }
}

static void release_keys(tw_live *live) {
    memset(live->keys, 0, sizeof live->keys);
    for (int i = 0; i < TW_MAX_TOUCHES; i++)
        live->fingers[i].is_down = false;
}

static void release_devices(tw_live *live) {
    release_keys(live);
    for (int i = 0; i < live->pad_count; i++)
        tw_pad_release(&live->pads[i]);
}

// ---- Bindings ----------------------------------------------------------------------------------

/// The key just chosen at a "press a key" prompt is still down, and must not fire its new action.
static void mute(tw_live *live, int player, tw_control control) {
    if (!tw_is_pad_control(control)) {
        live->keys[control].is_muted = live->keys[control].is_down;
        return;
    }
    int i = (int)control - TW_PAD_SOUTH;
    for (tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (pad->player == player)
            pad->is_muted[i] = pad->strengths[i] > 0;
}

/// Changes nothing, and returns false, if too many slots would differ from the description.
static bool adopt_bindings(tw_live *live, const tw_bindings *wanted) {
    tw_rebound rebound = {0};
    int count = live->actions->count;
    for (tw_slot at = {0}; at.player < TW_MAX_PLAYERS; tw_next_slot(&at, count)) {
        tw_control control = tw_bound_control(wanted, at);
        if (control != tw_bound_control(&live->actions->bindings, at) &&
            !tw_rebound_put(&rebound, at, control))
            return false;
    }
    for (tw_slot at = {0}; at.player < TW_MAX_PLAYERS; tw_next_slot(&at, count))
        if (tw_bound_control(wanted, at) != tw_bound_control(&live->bindings, at))
            mute(live, at.player, tw_bound_control(wanted, at));
    live->bindings = *wanted;
    live->rebound = rebound;
    return true;
}

static void rebind(tw_live *live, tw_slot slot, tw_control control) {
    tw_bindings wanted = live->bindings;
    tw_bindings_assign(&wanted, live->actions, slot, control);
    if (!adopt_bindings(live, &wanted))
        tw_log_once(TW_LOG_WARNING, "input", "\"%s\" was not rebound: at most %d slots can be",
                    live->actions->names[slot.action], TW_MAX_REBOUND);
}

static void reset_bindings(tw_live *live, int player) {
    tw_bindings wanted = live->bindings;
    tw_bindings_reset(&wanted, live->actions, player);
    if (!adopt_bindings(live, &wanted))
        tw_log_once(TW_LOG_WARNING, "input",
                    "player %d's bindings were not reset: at most %d slots can be rebound", player,
                    TW_MAX_REBOUND);
}

void tw_live_restore_bindings(tw_live *live, const tw_rebound *chosen) {
    tw_bindings as_chosen = live->actions->bindings;
    tw_slot slot;
    tw_control control;
    for (int i = 0; tw_rebound_at(chosen, i, &slot, &control); i++)
        as_chosen.controls[slot.player][slot.action][slot.index] = (uint16_t)control;
    tw_bindings wanted = as_chosen;
    tw_bindings_make_way(&wanted, live->actions, chosen);
    // With no room to note the slots that give way, it is still better to keep what was chosen.
    if (!adopt_bindings(live, &wanted))
        adopt_bindings(live, &as_chosen);
}

// ---- Events ------------------------------------------------------------------------------------

void tw_live_apply(tw_live *live, const tw_checked_event *checked) {
    const tw_input_event *event = &checked->event;
    switch (event->kind) {
    case TW_INPUT_CONTROL:
        if (tw_is_pad_control(event->control))
            use_pad(live, event);
        else
            set_key(live, event->control, event->value >= 0.5f);
        break;
    case TW_INPUT_ACTION:
        live->players[event->player].posted[checked->action] = tw_to_strength(event->value);
        live->players[event->player].is_posted |= event->value > 0;
        break;
    case TW_INPUT_RELEASE_ALL:
        release_devices(live);
        for (int i = 0; i < TW_MAX_PLAYERS; i++)
            memset(live->players[i].posted, 0, sizeof live->players[i].posted);
        break;
    case TW_INPUT_RELEASE_KEYS: release_keys(live); break;
    case TW_INPUT_POINTER:
        live->pointer = event->xy;
        live->has_pointer = true;
        break;
    case TW_INPUT_WHEEL:
    case TW_INPUT_TEXT: break;
    case TW_INPUT_FINGER_DOWN:
    case TW_INPUT_FINGER_MOVE:
    case TW_INPUT_FINGER_UP: set_finger(live, event); break;
    case TW_INPUT_PAD_ADDED:
    case TW_INPUT_LEFT_STICK:
    case TW_INPUT_RIGHT_STICK:
    case TW_INPUT_ACCELERATION:
    case TW_INPUT_SPIN: use_pad(live, event); break;
    case TW_INPUT_PAD_REMOVED: remove_pad(live, event->device); break;
    case TW_INPUT_VIEWPORT: live->viewport.size = event->xy; break;
    case TW_INPUT_FOCUS:
        live->viewport.has_focus = event->on;
        if (!event->on)
            release_devices(live);
        break;
    case TW_INPUT_FULLSCREEN: live->viewport.is_fullscreen = event->on; break;
    case TW_INPUT_REBIND:
        rebind(live, (tw_slot){event->player, checked->action, event->slot}, event->control);
        break;
    case TW_INPUT_RESET_BINDINGS: reset_bindings(live, event->player); break;
    case TW_INPUT_DEAD_ZONES:
        live->dead_zones = (tw_dead_zones){event->xy.x, event->xy.y};
        for (int i = 0; i < live->pad_count; i++)
            tw_pad_update(&live->pads[i], live->dead_zones);
        break;
    case TW_INPUT_MAX_PLAYERS: tw_seats_set_count(live, event->player); break;
    case TW_INPUT_REMOVE_PLAYER: tw_seats_remove_player(live, event->player); break;
    }
    if (live->is_first_removed && tw_live_is_seated(live, 0))
        live->is_first_removed = false;
}
