// Checking a game's description before it starts: that its numbers are in range, and that its
// states, scenes and systems agree with each other.
#include "sim/game/internal.h"
#include <string.h>

/// `name` may be NULL.
static bool check_name(const char *owner, const char *kind, const char *name, tw_failure *failure) {
    if (!name || tw_definition_find(kind, tw_name_hash(name)))
        return true;
    const char *nearest = tw_definition_nearest(kind, name);
    return tw_fail(failure, "%s names the %s \"%s\", which is not declared%s", owner, kind, name,
                   nearest ? tw_format("; the nearest is \"%s\"", nearest) : "");
}

const tw_system *tw_find_system(const tw_system *list, const char *name) {
    for (; list && list->run; list++)
        if (list->name && strcmp(list->name, name) == 0)
            return list;
    return NULL;
}

static bool check_after(const tw_system *system, const char *name, const tw_system *list,
                        const tw_system *games, tw_failure *failure) {
    const tw_system *own = tw_find_system(list, name);
    const tw_system *other = own ? own : tw_find_system(games, name);
    if (!other) {
        tw_mistake("game",
                   "%s is to run after \"%s\", which is in neither its own list nor the game's",
                   system->name, name);
        return true;
    }
    if (other->phase < system->phase || (other->phase == system->phase && (!own || own < system)))
        return true;
    return tw_fail(failure, "%s is to run after %s, but is %s", system->name, name,
                   other->phase > system->phase ? "in an earlier phase" : "listed before it");
}

static bool check_systems(const tw_system *list, const tw_system *games, tw_failure *failure) {
    for (const tw_system *system = list; system && system->run; system++) {
        if (!system->name || (unsigned)system->phase > TW_PHASE_FINISH)
            return tw_fail(failure, "system %d of a list has no name, or no such phase",
                           (int)(system - list));
        for (int i = 0; i < TW_COUNT(system->states); i++)
            if (!check_name(system->name, "state", system->states[i], failure))
                return false;
        for (int i = 0; i < TW_COUNT(system->after) && system->after[i]; i++)
            if (!check_after(system, system->after[i], list, games, failure))
                return false;
    }
    return true;
}

static bool check_state(tw_state_id id, tw_failure *failure) {
    const tw_state_desc *state = tw_state_desc_of(id);
    const char *owner = tw_format("the state %s", tw_name_of(id));
    for (int i = 0; i < TW_COUNT(state->next); i++)
        if (!check_name(owner, "state", state->next[i], failure))
            return false;
    if ((unsigned)state->transition.kind > TW_SLIDE_DOWN)
        return tw_fail(failure, "%s has no such kind of transition", owner);
    return check_name(owner, "scene", state->scene, failure);
}

static bool check_structure(const tw_game_desc *desc, tw_failure *failure) {
    if (!desc->scene && !desc->state)
        return tw_fail(failure, "the game's description has no .scene and no .state");
    if (!check_name("the game", "state", desc->state, failure) ||
        !check_systems(desc->systems, NULL, failure) ||
        (desc->scene && !check_systems(desc->scene->systems, desc->systems, failure)))
        return false;
    for (int i = 0; i < tw_definition_count("scene"); i++) {
        const tw_scene_desc *scene = tw_definition_find("scene", tw_definition_at("scene", i));
        if (!check_systems(scene->systems, desc->systems, failure))
            return false;
    }
    for (int i = 0; i < tw_definition_count("state"); i++)
        if (!check_state((tw_state_id){tw_definition_at("state", i)}, failure))
            return false;
    return true;
}

bool tw_check_game_desc(const tw_game_desc *desc, tw_failure *failure) {
    if (desc->steps_per_second < 1 || desc->steps_per_second > TW_MAX_STEPS_PER_SECOND)
        return tw_fail(failure, ".steps_per_second is %d, and must be from 1 to %d",
                       desc->steps_per_second, TW_MAX_STEPS_PER_SECOND);
    if (!(desc->max_frame_time > 0 && desc->max_frame_time <= TW_MAX_FRAME_SECONDS))
        return tw_fail(failure, ".max_frame_time is %g, and must be above 0 and at most %d",
                       desc->max_frame_time, TW_MAX_FRAME_SECONDS);
    if (desc->saves.profile && !desc->saves.profile->is_component)
        return tw_fail(failure, ".saves.profile is %s, which is not described with TW_COMPONENT",
                       desc->saves.profile->name);
    if (desc->saves.version < 0)
        return tw_fail(failure, ".saves.version is %d, and must be 0 or more", desc->saves.version);
    return tw_settings_check(&desc->settings, failure) && tw_registry_check(failure) &&
           check_structure(desc, failure);
}
