// Checking a game that has just been read from a slot. A file with a right checksum may still hold
// anything, so first comes what the engine's code trusts. Then comes what this version of the game
// may no longer have.
#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/save/format/contents.h"
#include <math.h>
#include <string.h>

/// An argument or a result whose type is gone would end its list early, or be emitted.
static void drop_empty(tw_any_list *list) {
    int kept = 0;
    TW_EACH_IN(tw_any_list, value, *list)
        if (tw_any_value(*value).type)
            tw_any_list_data(*list)[kept++] = *value;
    tw_any_list_resize(list, kept);
}

static void drop_empty_values(tw_game *game) {
    tw_progress *progress = tw_game_edit_progress(game);
    drop_empty(&progress->state_request.arguments);
    drop_empty(&progress->scene_request.arguments);
    TW_EACH_IN(tw_errands, change, progress->queued)
        drop_empty(&change->values);
    for (uint32_t i = 0; i < tw_scene_count(game); i++)
        if (tw_scene_record(game, i)->role != TW_ROLE_NONE)
            drop_empty(&tw_game_edit_scene(game, i)->arguments);
}

static bool check_components(tw_world *world, tw_failure *failure) {
    for (tw_archetype each = {.world = world}; tw_next_archetype(&each);) {
        for (uint32_t nth = 0; nth < each.type_count; nth++) {
            const tw_registered *entry = tw_archetype_type(&each, nth);
            for (uint32_t row = 0; entry->hooks.check_loaded && row < each.count; row++)
                if (tw_archetype_value(&each, nth, row) &&
                    !entry->hooks.check_loaded(world, each.entities[row]))
                    return tw_fail(failure, "is damaged: a %s in it makes no sense",
                                   entry->type->name);
        }
    }
    return true;
}

bool tw_check_loaded_game(tw_game *game, tw_failure *failure) {
    drop_empty_values(game);
    if (!tw_scenes_validate(game, NULL))
        return tw_fail(failure, "is damaged: its scenes do not fit together");
    if (!tw_input_state_is_valid(tw_input_get_state(tw_game_input(game))))
        return tw_fail(failure, "is damaged: its input makes no sense");
    tw_game_set_time(game, tw_current_scene(game));
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        if (!check_components(tw_world_of(game, scene), failure))
            return false;
    return true;
}

static bool check_known(const char *how, const char *kind, uint64_t id, tw_failure *failure) {
    return id == 0 || tw_definition_find(kind, id) ||
           tw_fail(failure, "%s the %s \"%s\", which this game does not have", how, kind,
                   tw_hash_to_name(id));
}

static bool check_change(const tw_change_request *change, tw_failure *failure) {
    return !change->is_made || (check_known("goes on to", "state", change->state.hash, failure) &&
                                check_known("goes on to", "scene", change->scene.hash, failure));
}

bool tw_check_loaded_places(const tw_game *game, tw_state_id resume_in, tw_failure *failure) {
    if (!check_known("resumes in", "state", resume_in.hash, failure))
        return false;
    const tw_progress *progress = tw_game_progress(game);
    for (uint32_t i = 0; i < tw_scene_count(game); i++)
        if (!check_known("is in", "scene", tw_scene_record(game, i)->id.hash, failure))
            return false;
    TW_EACH_IN(tw_errands, change, progress->queued)
        if (change->kind == TW_QUEUED_PRESENT &&
            !check_known("goes on to", "scene", change->scene.hash, failure))
            return false;
    return check_known("is in", "state", progress->state.hash, failure) &&
           check_change(&progress->state_request, failure) &&
           check_change(&progress->scene_request, failure);
}

typedef struct search {
    const tw_map *undefined;
    const char *kind; ///< Of the first definition that is missing; or NULL.
    uint64_t id;
} search;

static void look_for_missing(tw_leaf leaf, void *user) {
    search *found = user;
    const char *kind = leaf.type->definition_kind_;
    uint64_t id = kind ? *(const uint64_t *)leaf.data : 0;
    if (id != 0 && !found->kind && !tw_definition_find(kind, id) &&
        tw_map_get(found->undefined, id) == TW_MISSING)
        *found = (search){found->undefined, kind, id};
}

bool tw_check_loaded_definitions(tw_game *game, const tw_map *undefined, tw_failure *failure) {
    search found = {.undefined = undefined};
    tw_visit_leaves(game, look_for_missing, &found);
    return check_known("holds", found.kind, found.id, failure);
}
