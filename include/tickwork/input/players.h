/// Who is playing. Player 0 always is, and while there is room for no other, the keyboard and every
/// pad are theirs.
///
/// With room for more, a player joins by pressing one of their keys, or a button on a free pad.
/// That pad goes to the first player who has used no device, or else to the first without a pad.
/// Unplugging it makes them leave, unless they also use the keyboard. When it is plugged in again
/// and touched, it is theirs again; it never goes to another player who has had a device.
#pragma once

#include <tickwork/base/macros.h>

TW_BEGIN_C

enum {
    TW_MAX_PLAYERS = 8
};

typedef struct tw_player_state {
    bool is_present;
    bool joined, left; ///< In this step. The press that joins is seen in the same step.
    bool has_pad;
    bool uses_pad; ///< Their last press was on a pad, so prompts should show its buttons.
} tw_player_state;

tw_player_state tw_player(int player);

/// How many are present. Their numbers may have gaps.
int tw_player_count(void);

/// Whether the player sits at this machine, as everyone does offline. It is for drawing and frame
/// hooks: machines would disagree in a step, so there it logs an error and returns false.
bool tw_is_local_player(int player);

/// Requests, which a later step sees as input. The limit starts at 1, or high enough for every
/// `TW_ACTION_FOR`; lowering it makes those above it leave. Removing a player frees their pad,
/// plugged in or not, and releases what they hold; a new press joins again.
void tw_set_max_players(int count);
void tw_remove_player(int player);

TW_END_C
