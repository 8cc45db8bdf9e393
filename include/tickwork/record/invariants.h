/// What must always hold in a game. Walks, soaks and `tickwork explore` check it after every step;
/// a game that a person plays does not, and pays nothing.
///
///     TW_INVARIANT(lives_are_never_negative) {
///         TW_EACH(world, (const Ship, ship))
///             if (ship->lives < 0)
///                 return false;
///         return true;
///     }
#pragma once

#include <tickwork/game.h>

TW_BEGIN_C

/// Declares an invariant by name, in any file. Its body gets `const tw_world *world` and returns
/// whether all is well. It is asked about each open world in turn: the game's, the scenes' and the
/// subscenes'. It can read what a frame hook can, and must change nothing.
#define TW_INVARIANT(name)                                              \
    static bool tw_holds_##name(const tw_world *world);                 \
    TW_NAME_("invariant", tw_invariant_, name, tw_holds_##name, #name); \
    static bool tw_holds_##name(TW_MAYBE_UNUSED_ const tw_world *world)

/// Fails if there is a NaN anywhere in the state, and says where; or else if an invariant is
/// broken, and names the first in the order of their names. Call it between steps.
bool tw_game_check_invariants(tw_game *game, tw_failure *failure);

typedef struct tw_invariant_ {
    bool (*holds)(const tw_world *world);
    const char *name;
} tw_invariant_;

TW_END_C
