// The inspector's entity search. It goes by archetypes, so most words cost nothing per entity.
#include "host/dev/inspector/fields.h"

#include "base/utf8.h"
#include "sim/ecs/archetypes.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 8
};

typedef struct query {
    char words[MOST_WORDS][sizeof(tw_name) + 1];
    int count;
} query;

tw_world *tw_world_with(const tw_game *game, tw_entity entity) {
    return tw_world_holding(tw_game_store(game), entity);
}

tw_component_group tw_component_group_of(const tw_registered *entry) {
    const char *name = entry->type->name;
    if (strncmp(name, "tw_", 3) != 0)
        return TW_GROUP_GAME;
    if (entry->hooks.is_private || strcmp(name, "tw_last_transform") == 0)
        return TW_GROUP_INTERNAL;
    bool is_transform = entry->type == TW_TYPE(tw_transform) || entry->type == TW_TYPE(tw_parent);
    return is_transform ? TW_GROUP_TRANSFORM : TW_GROUP_STOCK;
}

static const char *telling_component(const tw_world *world, tw_entity entity) {
    static const int ranks[] = {[TW_GROUP_GAME] = 4,
                                [TW_GROUP_STOCK] = 3,
                                [TW_GROUP_TRANSFORM] = 2,
                                [TW_GROUP_INTERNAL] = 1};
    const char *best = "entity";
    int best_rank = 0;
    tw_archetype archetype = tw_archetype_of(world, entity);
    for (uint32_t i = 0; i < archetype.type_count; i++) {
        const tw_registered *entry = tw_archetype_type(&archetype, i);
        int rank = ranks[tw_component_group_of(entry)];
        if (rank > best_rank && tw_archetype_value(&archetype, i, 0)) {
            best = entry->type->name;
            best_rank = rank;
        }
    }
    return best;
}

tw_entity_title tw_title_of(const tw_game *game, tw_entity entity) {
    const tw_world *world = tw_world_with(game, entity);
    assert(world);
    const tw_name *name = tw_get(world, entity, tw_name);
    tw_entity_title title = {.is_named = name && name->text[0]};
    const char *text = title.is_named ? name->text
                       : world->own.index == entity.index
                           ? tw_name_of_scene(tw_scene_record(game, world->index))
                           : telling_component(world, entity);
    (void)snprintf(title.name, sizeof title.name, "%.*s", (int)sizeof(tw_name), text);
    (void)snprintf(title.handle, sizeof title.handle, "#%" PRIu32 "v%" PRIu32, entity.index,
                   entity.generation);
    return title;
}

static query split(const char *text) {
    query all = {0};
    for (text += strspn(text, " "); *text && all.count < MOST_WORDS; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        for (size_t i = 0; i < length && i < sizeof(tw_name); i++)
            all.words[all.count][i] = tw_lower(text[i]);
        all.count++;
        text += length;
    }
    return all;
}

/// `text` need not end within `room`.
static bool contains(const char *text, size_t room, const char *word) {
    for (size_t start = 0; start < room && text[start]; start++) {
        size_t i = 0;
        while (word[i] && start + i < room && tw_lower(text[start + i]) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

/// Whether `word` is in a type's name: among the optional types if `is_optional`, or else the rest.
/// Given a `row`, only the types of that entity count.
static bool has_type_named(const tw_archetype *archetype, bool is_optional, const uint32_t *row,
                           const char *word) {
    for (uint32_t i = 0; i < archetype->type_count; i++)
        if (tw_archetype_is_optional(archetype, i) == is_optional &&
            (!row || tw_archetype_value(archetype, i, *row)) &&
            contains(tw_archetype_type(archetype, i)->type->name, SIZE_MAX, word))
            return true;
    return false;
}

static void add_matches(tw_entity_search *search, const tw_entity *entities, uint32_t count) {
    uint32_t skipped =
        search->first > search->match_count ? search->first - search->match_count : 0;
    for (uint32_t i = skipped; i < count && search->found_count < search->room; i++)
        search->found[search->found_count++] = entities[i];
    search->match_count += count;
}

static bool row_matches(const tw_archetype *archetype, const tw_name *names, uint32_t row,
                        const char *word) {
    // A handle is such as "#12" or "#12v1".
    return (*word == '#' &&
            (uint32_t)strtoul(word + 1, NULL, 10) == archetype->entities[row].index) ||
           (names && contains(names[row].text, sizeof names->text, word)) ||
           has_type_named(archetype, true, &row, word);
}

static void search_archetype(const tw_game *game, const tw_archetype *archetype, const query *all,
                             tw_entity_search *search) {
    query left = {0}; // The words that the archetype does not match for all of its entities.
    const char *scene = tw_name_of_scene(tw_scene_record(game, archetype->world->index));
    for (int i = 0; i < all->count; i++)
        if (!tw_same_letters(scene, all->words[i]) &&
            !has_type_named(archetype, false, NULL, all->words[i]))
            memcpy(left.words[left.count++], all->words[i], sizeof *left.words);
    if (left.count == 0) {
        add_matches(search, archetype->entities, archetype->count);
        return;
    }
    const tw_name *names = tw_archetype_values(archetype, tw_name);
    bool may_match =
        names || left.words[0][0] == '#' || has_type_named(archetype, true, NULL, left.words[0]);
    for (uint32_t row = 0; may_match && row < archetype->count; row++) {
        int matched = 0;
        while (matched < left.count && row_matches(archetype, names, row, left.words[matched]))
            matched++;
        if (matched == left.count)
            add_matches(search, &archetype->entities[row], 1);
    }
}

/// Those with names come first, as they are the ones that a person looks for.
static void search_world(const tw_game *game, const tw_world *world, const query *all,
                         tw_entity_search *search) {
    for (int wants_names = 1; wants_names >= 0; wants_names--)
        for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
            if ((tw_archetype_values(&each, tw_name) != NULL) == wants_names)
                search_archetype(game, &each, all, search);
}

void tw_search_entities(const tw_game *game, tw_entity_search *search) {
    query all = split(search->words);
    search->found_count = search->match_count = 0;
    for (int i = 0; tw_world_in_reach(game, i); i++)
        search_world(game, tw_world_in_reach(game, i), &all, search);
    for (uint32_t i = 1; i < tw_scene_count(game); i++) {
        const tw_scene *base = tw_scene_record(game, i);
        bool is_out_of_reach = base->role == TW_ROLE_DORMANT || base->role == TW_ROLE_LEAVING;
        for (const tw_scene *scene = base; is_out_of_reach && scene;
             scene = tw_scene_above(game, scene))
            search_world(game, tw_world_of(game, scene), &all, search);
    }
}
