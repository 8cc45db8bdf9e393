// Which player each pad belongs to. A seat is a player's number. It remembers the pads that were
// unplugged from it, so that each comes back to its own player and to nobody else.
#include "sim/input/internal.h"
#include <assert.h>
#include <string.h>

int tw_seats_first_owner(const tw_live *live) {
    return live->max_players == 1 ? 0 : -1;
}

static void forget_at(tw_live_player *seat, int index) {
    assert(index >= 0 && index < seat->unplugged_count);
    seat->unplugged_count--;
    memmove(seat->unplugged + index, seat->unplugged + index + 1,
            (size_t)(seat->unplugged_count - index) * sizeof *seat->unplugged);
}

static int index_among_unplugged(const tw_live_player *seat, uint64_t device) {
    for (int i = 0; i < seat->unplugged_count; i++)
        if (seat->unplugged[i] == device)
            return i;
    return -1;
}

/// The player who had this pad when it was unplugged, or -1.
static int former_owner(const tw_live *live, uint64_t device) {
    for (int player = 0; player < live->max_players; player++)
        if (index_among_unplugged(&live->players[player], device) >= 0)
            return player;
    return -1;
}

void tw_seats_note_unplugged(tw_live *live, const tw_pad *pad) {
    if (pad->player < 0 || tw_live_pad_of(live, pad->player))
        return;
    tw_live_player *seat = &live->players[pad->player];
    seat->uses_pad = false;
    // A lone player has every pad on the desk, which says nothing of whose each will be.
    if (live->max_players == 1)
        return;
    if (seat->unplugged_count == TW_COUNT(seat->unplugged))
        forget_at(seat, 0);
    seat->unplugged[seat->unplugged_count++] = pad->device;
}

/// Whether one of the player's own pads is plugged in again, and has yet to be touched.
static bool is_about_to_return(const tw_live *live, int player) {
    for (const tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (index_among_unplugged(&live->players[player], pad->device) >= 0)
            return true;
    return false;
}

/// A new pad may stand in for one that is gone, as when a battery is flat.
static int seat_for_new_pad(const tw_live *live) {
    for (int player = 0; player < live->max_players; player++)
        if (live->players[player].awaits_pad && !is_about_to_return(live, player))
            return player;
    for (int player = 0; player < live->max_players; player++)
        if (!tw_live_is_seated(live, player) && !is_about_to_return(live, player))
            return player;
    for (int player = 0; player < live->max_players; player++)
        if (!tw_live_pad_of(live, player) && !is_about_to_return(live, player))
            return player;
    return -1;
}

static int unused_seat(const tw_live *live) {
    for (int player = 0; player < live->max_players; player++)
        if (!tw_live_is_seated(live, player) && live->players[player].unplugged_count == 0)
            return player;
    return -1;
}

void tw_seats_join(tw_live *live, tw_pad *pad, tw_pad_activity activity) {
    int owner = former_owner(live, pad->device);
    if (owner >= 0 && !tw_live_pad_of(live, owner) && activity != TW_PAD_QUIET)
        pad->player = owner;
    // A stick takes no new seat, or a worn pad lying on the table would.
    else if (activity == TW_PAD_BUTTON_PRESSED)
        pad->player = owner >= 0 ? unused_seat(live) : seat_for_new_pad(live);
    if (pad->player < 0)
        return;
    live->players[pad->player].is_awaited = live->players[pad->player].awaits_pad = false;
    if (owner >= 0)
        forget_at(&live->players[owner], index_among_unplugged(&live->players[owner], pad->device));
}

static void free_pads_of(tw_live *live, int player) {
    live->players[player].uses_pad = false;
    for (tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (pad->player == player) {
            tw_pad_release(pad);
            pad->player = tw_seats_first_owner(live);
        }
}

void tw_seats_remove_player(tw_live *live, int player) {
    live->players[player] = (tw_live_player){0};
    live->is_first_removed |= player == 0;
    free_pads_of(live, player);
}

void tw_seats_set_count(tw_live *live, int count) {
    bool was_alone = live->max_players == 1;
    const tw_pad *in_hand = live->players[0].uses_pad ? tw_live_pad_of(live, 0) : NULL;
    live->max_players = count;
    for (int player = count; player < TW_MAX_PLAYERS; player++)
        tw_seats_remove_player(live, player);
    if (count == 1)
        live->players[0].unplugged_count = 0;
    for (tw_pad *pad = live->pads; pad < live->pads + live->pad_count; pad++)
        if (count == 1 || (was_alone && pad != in_hand))
            pad->player = tw_seats_first_owner(live);
}

void tw_seats_keep_for(tw_live *live, const tw_player_state players[TW_MAX_PLAYERS], int count) {
    if (count < 1 || count > TW_MAX_PLAYERS)
        count = live->max_players;
    for (int player = count; player < TW_MAX_PLAYERS; player++)
        if (players[player].is_present)
            count = player + 1;
    if (count != live->max_players)
        tw_seats_set_count(live, count);

    bool is_pad_wanted = false;
    for (int player = 0; player < count; player++) {
        live->players[player].awaits_pad = count > 1 && players[player].is_present &&
                                           players[player].has_pad && !tw_live_pad_of(live, player);
        is_pad_wanted |= live->players[player].awaits_pad;
    }
    for (int player = 0; player < count; player++) {
        // The pad that chose "Continue" was player 0's in the title, whoever held it.
        if (is_pad_wanted && !players[player].has_pad && tw_live_pad_of(live, player))
            free_pads_of(live, player);
        live->players[player].is_awaited =
            player > 0 && players[player].is_present && !tw_live_pad_of(live, player);
    }
}
