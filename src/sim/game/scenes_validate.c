// Checking that a game's scene records and pending changes fit together. The step trusts them, so a
// load checks them.
#include "sim/game/internal.h"
#include <limits.h>

static bool has_role(const tw_game *game, uint32_t index, tw_role role) {
    return index < game->scenes.count && game->scenes.items[index]->role == role;
}

/// How many worlds the stack on `base` has, or -1 if it is no stack.
static int count_stack(const tw_game *game, uint32_t base, tw_role role) {
    uint32_t beneath = 0;
    int count = 0;
    // Each names the one that led to it, so none can come twice.
    for (uint32_t at = base; count == 0 || at != 0; count++) {
        if (!has_role(game, at, count == 0 ? role : TW_ROLE_SUBSCENE) ||
            game->scenes.items[at]->beneath != beneath)
            return -1;
        beneath = at;
        at = game->scenes.items[at]->above;
    }
    return count;
}

static bool validate_records(const tw_game *game, tw_failure *failure) {
    const tw_progress *progress = &game->progress;
    int current = count_stack(game, progress->current, TW_ROLE_CURRENT);
    int leaving = progress->leaving ? count_stack(game, progress->leaving, TW_ROLE_LEAVING) : 0;
    if (current < 0 || leaving < 0 || count_stack(game, 0, TW_ROLE_GAME) != 1)
        return tw_fail(failure, "a stack of scenes is not linked both ways");

    int in_play_count = 0;
    const tw_world *world;
    for (uint32_t i = 0; (world = tw_store_world_at(game->store, i)); i++) {
        const tw_scene *scene = i < game->scenes.count ? game->scenes.items[i] : NULL;
        if (world->is_open != (scene && scene->role != TW_ROLE_NONE))
            return tw_fail(failure, "only one of world %u and its record is open", (unsigned)i);
        if (!world->is_open)
            continue;
        if (scene->self.index != i || !tw_same(scene->self.entity, world->own) ||
            scene->presenter.index >= game->scenes.count)
            return tw_fail(failure, "the record of world %u names a wrong world", (unsigned)i);
        in_play_count += count_stack(game, i, TW_ROLE_DORMANT) != 1;
    }
    return in_play_count == 1 + current + leaving ||
           tw_fail(failure, "a scene is neither dormant nor in a stack");
}

static bool is_possible(const tw_game *game, const tw_queued_change *change) {
    const tw_world_ref world = change->world;
    if (world.index >= game->scenes.count)
        return false;
    bool is_there = tw_same(game->scenes.items[world.index]->self.entity, world.entity);
    return change->kind != TW_QUEUED_DISMISS || !is_there ||
           has_role(game, world.index, TW_ROLE_SUBSCENE);
}

static bool is_transition(tw_transition transition) {
    return (unsigned)transition.kind <= TW_SLIDE_DOWN;
}

static bool validate_progress(const tw_game *game, tw_failure *failure) {
    const tw_progress *progress = &game->progress;
    TW_EACH_IN(tw_errands, change, progress->queued)
        if (!is_possible(game, change))
            return tw_fail(failure, "a queued change names a wrong world");
    if (!is_transition(progress->transition) ||
        !is_transition(progress->state_request.transition) ||
        !is_transition(progress->scene_request.transition) || progress->transition_step < 0 ||
        progress->transition_step == INT_MAX)
        return tw_fail(failure, "a transition's kind or step is out of range");
    return (progress->state_depth >= 0 && progress->state_depth <= (int)game->scenes.count) ||
           tw_fail(failure, "the state's depth is out of range");
}

bool tw_scenes_validate(const tw_game *game, tw_failure *failure) {
    return validate_records(game, failure) && validate_progress(game, failure);
}
