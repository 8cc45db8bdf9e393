// A slot with a right checksum may still hold anything. These are what the engine's code trusts.
#include "sim/game/scenes.h"
#include "sim/reflect/registry.h"
#include "sim/save/format/slot.h"
#include <limits.h>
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

static bool is_transition(tw_transition transition) {
    return (unsigned)transition.kind <= TW_SLIDE_DOWN;
}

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

static bool are_scenes_sound(const tw_game *game) {
    const tw_progress *progress = &game->progress;
    int current = count_stack(game, progress->current, TW_ROLE_CURRENT);
    int leaving = progress->leaving ? count_stack(game, progress->leaving, TW_ROLE_LEAVING) : 0;
    if (current < 0 || leaving < 0 || count_stack(game, 0, TW_ROLE_GAME) != 1)
        return false;
    int unplaced = -1 - current - leaving;
    for (uint32_t i = 0; i < game->store->worlds.count; i++) {
        const tw_world *world = game->store->worlds.items[i];
        tw_scene *scene = i < game->scenes.count ? game->scenes.items[i] : NULL;
        if (world->is_open != (scene && scene->role != TW_ROLE_NONE))
            return false;
        if (!world->is_open)
            continue;
        if (scene->self.index != i || !tw_same(scene->self.entity, world->own) ||
            scene->presenter.index >= game->scenes.count)
            return false;
        unplaced += count_stack(game, i, TW_ROLE_DORMANT) != 1;
        drop_empty(&scene->arguments);
    }
    return unplaced == 0;
}

static bool is_progress_sound(tw_game *game) {
    tw_progress *progress = &game->progress;
    drop_empty(&progress->state_wish.arguments);
    drop_empty(&progress->scene_wish.arguments);
    TW_EACH_IN(tw_errands, errand, progress->errands) {
        if (errand->world.index >= game->scenes.count ||
            (errand->kind == TW_ERRAND_DISMISS &&
             tw_same(game->scenes.items[errand->world.index]->self.entity, errand->world.entity) &&
             !has_role(game, errand->world.index, TW_ROLE_SUBSCENE)))
            return false;
        drop_empty(&errand->values);
    }
    return is_transition(progress->transition) && is_transition(progress->state_wish.transition) &&
           is_transition(progress->scene_wish.transition) && progress->transition_step >= 0 &&
           progress->transition_step < INT_MAX && progress->state_depth >= 0 &&
           progress->state_depth <= (int)game->scenes.count;
}

static bool is_input_sound(const tw_input_state *input) {
    if (input->button_count < 0 || input->button_count > TW_MAX_BUTTONS ||
        !memchr(input->text, 0, sizeof input->text) ||
        !isfinite(input->viewport.size.x + input->viewport.size.y))
        return false;
    for (int i = 0; i < input->button_count; i++) {
        tw_button_state button = input->buttons[i];
        if (button.id == 0 || button.player >= TW_MAX_PLAYERS || button.steps > INT32_MAX ||
            button.strength > TW_FULL_STRENGTH)
            return false;
    }
    return true;
}

static bool check_components(tw_world *world, tw_failure *failure) {
    for (uint32_t t = 0; t < world->tables.count; t++) {
        const tw_table *table = world->tables.items[t];
        for (uint32_t c = 0; c < table->column_count; c++) {
            tw_column column = table->columns[c];
            const tw_registered *entry = &world->store->types[column.type];
            for (uint32_t row = 0; entry->hooks.check_loaded && row < table->count; row++)
                if (tw_table_value(table, column, row) &&
                    !entry->hooks.check_loaded(world, table->entities[row]))
                    return tw_fail(failure, "is damaged: a %s in it makes no sense",
                                   entry->type->name);
        }
    }
    return true;
}

bool tw_check_loaded_game(tw_game *game, tw_failure *failure) {
    if (!are_scenes_sound(game) || !is_progress_sound(game))
        return tw_fail(failure, "is damaged: its scenes do not fit together");
    if (!is_input_sound(tw_input_get_state(game->input)))
        return tw_fail(failure, "is damaged: its input makes no sense");
    tw_game_set_time(game, tw_current_scene(game));
    for (uint32_t i = 0; i < game->scenes.count; i++)
        if (!check_components(game->store->worlds.items[i], failure))
            return false;
    return true;
}

// ---- What the game may no longer have ----------------------------------------------------------

static bool check_known(const char *how, const char *kind, uint64_t id, tw_failure *failure) {
    return id == 0 || tw_definition_find(kind, id) ||
           tw_fail(failure, "%s the %s \"%s\", which this game does not have", how, kind,
                   tw_hash_to_name(id));
}

static bool check_wish(const tw_wish *wish, tw_failure *failure) {
    return !wish->is_made || (check_known("goes on to", "state", wish->state.hash, failure) &&
                              check_known("goes on to", "scene", wish->scene.hash, failure));
}

bool tw_check_loaded_places(const tw_game *game, tw_failure *failure) {
    const tw_progress *progress = &game->progress;
    for (uint32_t i = 0; i < game->scenes.count; i++)
        if (!check_known("is in", "scene", game->scenes.items[i]->id.hash, failure))
            return false;
    TW_EACH_IN(tw_errands, errand, progress->errands)
        if (errand->kind == TW_ERRAND_PRESENT &&
            !check_known("goes on to", "scene", errand->scene.hash, failure))
            return false;
    return check_known("is in", "state", progress->state.hash, failure) &&
           check_wish(&progress->state_wish, failure) && check_wish(&progress->scene_wish, failure);
}
