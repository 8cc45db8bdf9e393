// Checking the whole of a game's state, for tests and fuzzers. Only they link this, and through it
// physics.
#include "sim/game/internal.h"
#include "sim/physics/world.h"

bool tw_game_validate(tw_game *game, tw_failure *failure) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return tw_fail(failure, "the game is in the middle of a step or a hook");
    bool is_valid = tw_store_validate(game->store, failure) && tw_scenes_validate(game, failure);
    for (const tw_scene *scene = tw_own_scene(game); is_valid && scene;
         scene = tw_next_scene(game, scene))
        is_valid = tw_physics_validate(tw_world_of(game, scene), failure);
    tw_game_leave(game);
    return is_valid;
}
