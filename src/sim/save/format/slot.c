#include "sim/save/format/slot.h"

#include "sim/behaviour/acts.h"
#include "sim/ecs/document.h"
#include "sim/game/scenes.h"
#include "sim/maps/refit.h"
#include "sim/reflect/losses.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include "sim/save/format/definitions.h"
#include "sim/save/format/profile.h"
#include <tickwork/sound.h>

enum {
    PLAYERS_OWN_COUNT = 2,
    STREAM_COST = 64,
    /// A result's message also has the file's name.
    ROOM_FOR_LOSSES = 170,
};

/// The components of the game's entity that are the player's, and no slot's. A NULL ends them.
typedef struct players_own {
    const tw_type *types[PLAYERS_OWN_COUNT + 1];
    tw_buffer values[PLAYERS_OWN_COUNT];
} players_own;

static players_own list_players_own(const tw_game *game) {
    return (players_own){.types = {TW_TYPE(tw_volumes), game->desc.saves.profile}};
}

void *tw_own_component(const tw_game *game, const tw_type *type) {
    const tw_scene *own = game->scenes.items[0];
    return type ? tw_get_type(tw_world_of(game, own), own->self.entity, type) : NULL;
}

/// "" if there are none.
static const char *tell_losses(const tw_losses *losses) {
    const char *summary = tw_losses_summary(losses, ROOM_FOR_LOSSES);
    return *summary ? tw_format("does not fit this version of the game: %s", summary) : "";
}

static bool migrate(tw_game *game, int saved_version) {
    const tw_saves_desc *desc = &game->desc.saves;
    if (!desc->migrate || saved_version == desc->version)
        return false;
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        if (game->scenes.items[i]->role != TW_ROLE_NONE) {
            desc->migrate(tw_begin_system(game, game->scenes.items[i], "migrate"), saved_version);
            tw_end_system(game);
        }
    }
    return true;
}

// ---- The profile -------------------------------------------------------------------------------

uint64_t tw_profile_hash(const tw_game *game) {
    const void *profile = tw_own_component(game, game->desc.saves.profile);
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_ALL, &game->store->heap);
    if (profile)
        tw_hash_values(&hasher, game->desc.saves.profile, profile, 1);
    return tw_hasher_flush(&hasher);
}

bool tw_put_profile(const tw_game *game, tw_buffer *out) {
    const tw_type *type = game->desc.saves.profile;
    bool is_readable = tw_write_lone_value((tw_value){type, tw_own_component(game, type)}, out);
    tw_buffer_write(out, game->saves->carried_profile.bytes, game->saves->carried_profile.size);
    return is_readable;
}

const char *tw_take_profile(tw_game *game, const tw_save_contents *saved, bool *is_carried) {
    const tw_type *type = game->desc.saves.profile;
    const tw_renames renames = tw_renames_since(&game->desc, saved->version);
    // No build of an older version will open what this one writes, so nothing is carried for those.
    tw_buffer *carried =
        saved->version == game->desc.saves.version ? &game->saves->carried_profile : NULL;
    tw_losses losses = {0};
    tw_collect_losses(&losses);
    const char *fault = tw_read_profile(&renames, saved->document, type,
                                        tw_own_component(game, type), carried, is_carried);
    if (fault) {
        game->saves->is_profile_locked = true;
        tw_log(TW_LOG_ERROR, "saves", "%s cannot be used, and is left as it is: %s",
               tw_save_file_name(NULL), fault);
    } else {
        migrate(game, saved->version);
    }
    tw_collect_losses(NULL);
    const char *message = tell_losses(&losses);
    tw_losses_free(&losses);
    return message;
}

// ---- Writing the game --------------------------------------------------------------------------

/// The memory of a scene and its world, even if that is closed.
static uint64_t scene_cost(const tw_game *game) {
    return 512 + 8 * (uint64_t)game->store->type_count;
}

static void put_streams(tw_document_writer *writer, const tw_streams *streams) {
    tw_buffer *out = &writer->body;
    tw_wire_put_fixed(out, streams->seed, 8);
    for (uint32_t i = 0; i < streams->all.count; i++) {
        const tw_named_stream *stream = streams->all.items[i];
        if (!tw_stream_is_used(streams, stream))
            continue;
        writer->memory += STREAM_COST;
        tw_wire_put(out, stream->is_cosmetic ? 2 : 1);
        tw_wire_put_fixed(out, stream->name, 8);
        tw_wire_put_fixed(out, stream->random.state, 8);
    }
    tw_wire_put(out, 0);
}

static bool is_games_component(const tw_type *type) {
    return type && type->is_component && strncmp(type->name, "tw_", 3) != 0;
}

bool tw_put_game(tw_game *game, tw_state_id resume_in, tw_buffer *out) {
    tw_document_writer writer = {0};
    // State may hold an id as a plain number, so every name goes along.
    for (uint32_t i = 0; i < game->context.names.texts.count; i++)
        tw_names_add(&writer.names, game->context.names.texts.items[i]);
    // So that a later version can tell a component that is new from one that no entity had.
    for (uint32_t i = 0; i < game->store->type_count; i++)
        if (is_games_component(game->store->types[i].type))
            tw_mention_type(&writer, game->store->types[i].type);
    tw_input_state input = *tw_input_get_state(game->input);
    input.rebound = (tw_rebound){0};

    tw_put_value(&writer, TW_FROM(tw_state_id, &resume_in));
    tw_put_value(&writer, TW_FROM(tw_progress, &game->progress));
    tw_put_value(&writer, TW_FROM(tw_input_state, &input));
    tw_wire_put(&writer.body, game->scenes.count);
    writer.memory += game->scenes.count * scene_cost(game);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        tw_put_value(&writer, TW_FROM(tw_scene, game->scenes.items[i]));
    put_streams(&writer, &game->streams);
    tw_put_store(&writer, game->store, list_players_own(game).types);
    tw_put_stray_ids(&writer);
    return tw_document_finish(&writer, out);
}

// ---- Reading it --------------------------------------------------------------------------------

static void take_scenes(tw_document_reader *reader, tw_game *game) {
    uint32_t count = tw_wire_take_count(&reader->in, UINT32_MAX);
    count = tw_document_charge(reader, count * scene_cost(game)) ? count : 0;
    for (uint32_t i = 0; i < count || i < game->scenes.count; i++) {
        tw_scene *scene = tw_scene_at(game, i);
        tw_store_world(game->store, i);
        if (i < count)
            tw_take_value(reader, TW_TYPE(tw_scene), scene);
        if (i >= count || scene->role == TW_ROLE_NONE)
            *scene = (tw_scene){.self.index = i};
    }
}

static void take_streams(tw_document_reader *reader, const tw_renames *renames,
                         tw_streams *streams) {
    tw_wire *in = &reader->in;
    tw_streams_restart(streams, tw_wire_take_fixed(in, 8));
    for (uint64_t kind, last = 0; (kind = tw_wire_take(in, 2)) != 0;) {
        uint64_t id = tw_wire_take_fixed(in, 8), state = tw_wire_take_fixed(in, 8);
        if (!tw_wire_require(in, id >= last, "its random streams are out of order") ||
            !tw_document_charge(reader, STREAM_COST))
            return;
        last = id;
        tw_names *names = &tw_context_current()->names;
        const char *name = tw_names_find(names, id);
        id = name ? tw_names_add(names, tw_name_today(renames, "stream", "", name)) : id;
        tw_streams_get(streams, id, kind == 2)->random.state = state;
    }
}

/// What a slot is loaded with, besides the state.
typedef struct arrival {
    tw_state_id resume_in;
    /// Components that the game's entity has now, and that did not exist when the slot was saved.
    TW_ARRAY(const tw_type *) new_types;
    tw_map stray_ids; ///< See save_definitions.h.
} arrival;

static int by_name(const void *a, const void *b, const void *user) {
    (void)user;
    return strcmp((*(const tw_type *const *)a)->name, (*(const tw_type *const *)b)->name);
}

static void find_new_types(const tw_game *game, const tw_document_reader *reader, arrival *with) {
    for (uint32_t i = 0; i < game->store->type_count; i++) {
        const tw_type *type = game->store->types[i].type;
        if (is_games_component(type) && tw_own_component(game, type) &&
            !tw_document_find(reader, type))
            *TW_PUSH(with->new_types) = type;
    }
    if (with->new_types.count > 0)
        tw_sort(with->new_types.items, (int)with->new_types.count, by_name, NULL);
}

/// False if the slot is damaged.
static bool take_state(tw_game *game, const tw_save_contents *saved, arrival *with,
                       tw_failure *failure) {
    const tw_renames renames = tw_renames_since(&game->desc, saved->version);
    tw_document_reader reader = tw_renaming_reader(&renames, saved->document);
    reader.placeholder = game->desc.saves.profile;
    tw_document_open(&reader);
    find_new_types(game, &reader, with);
    tw_store_empty(game->store);
    tw_take_value(&reader, TW_TYPE(tw_state_id), &with->resume_in);
    tw_take_value(&reader, TW_TYPE(tw_progress), &game->progress);
    tw_take_value(&reader, TW_TYPE(tw_input_state), tw_input_get_state(game->input));
    take_scenes(&reader, game);
    take_streams(&reader, &renames, &game->streams);
    tw_take_store(&reader, game->store);
    tw_take_stray_ids(&reader, &with->stray_ids);
    if (!tw_document_close(&reader))
        return tw_fail(failure, "is damaged at byte %zu of its document: %s",
                       saved->document.left - reader.in.left, reader.in.fault);
    tw_rename_event_readers(game, &renames);
    if (!tw_check_loaded_game(game, failure))
        return false;
    for (uint32_t i = 0; i < game->scenes.count; i++)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            tw_refit_tweens(tw_world_of(game, game->scenes.items[i]), &reader);
    return true;
}

/// What is down now must not be pressed anew, or the key that loads would load for ever.
static void keep_devices(tw_input_state *loaded, const tw_input_state *now) {
    loaded->rebound = now->rebound;
    for (int i = 0; i < now->button_count && loaded->button_count < TW_MAX_BUTTONS; i++) {
        tw_button_state button = now->buttons[i];
        if (!(button.flags & TW_BUTTON_HELD))
            continue;
        button.flags &= TW_BUTTON_HELD | TW_BUTTON_TAKEN;
        int at = 0;
        while (at < loaded->button_count &&
               (loaded->buttons[at].id != button.id || loaded->buttons[at].player != button.player))
            at++;
        if (at == loaded->button_count || !(loaded->buttons[at].flags & TW_BUTTON_HELD))
            loaded->buttons[at] = button;
        loaded->button_count += at == loaded->button_count;
    }
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        if (now->touches[i].held && !loaded->touches[i].held) {
            loaded->touches[i] = now->touches[i];
            loaded->taken_touches |= now->taken_touches & 1U << i;
        }
    }
}

static void give_game(tw_game *game, tw_value value) {
    const tw_scene *own = game->scenes.items[0];
    tw_add(tw_begin_system(game, own, "loading"), own->self.entity, value);
    tw_end_system(game);
}

/// Brings a sound slot up to this version of the game, if that can be done.
static tw_loading settle_in(tw_game *game, const arrival *with, int saved_version,
                            tw_failure *failure) {
    tw_state_id resume_in = with->resume_in;
    if (resume_in.hash && !tw_definition_find("state", resume_in.hash)) {
        tw_fail(failure, "resumes in the state \"%s\", which this game does not have",
                tw_name_of(resume_in));
        return TW_NOT_LOADED;
    }
    if (!tw_check_loaded_places(game, failure))
        return TW_NOT_LOADED;
    for (uint32_t i = 0; i < with->new_types.count; i++)
        give_game(game, (tw_value){with->new_types.items[i], NULL});
    bool has_changes = tw_refit_maps(game) || with->new_types.count > 0;
    has_changes |= migrate(game, saved_version);
    if (!tw_check_saved_definitions(game, &with->stray_ids, failure))
        return TW_NOT_LOADED;
    if (resume_in.hash && resume_in.hash != game->progress.state.hash) {
        game->progress.state_wish = (tw_wish){.is_made = true, .state = resume_in};
        has_changes = true;
    }
    return has_changes ? TW_LOADED_WITH_CHANGES : TW_LOADED_AS_SAVED;
}

/// False if one could not be read again.
static bool set_aside(const tw_game *game, players_own *own) {
    bool is_readable = true;
    for (int i = 0; own->types[i]; i++) {
        tw_value value = {own->types[i], tw_own_component(game, own->types[i])};
        is_readable &= !value.data || tw_write_lone_value(value, &own->values[i]);
    }
    return is_readable;
}

static void give_back(tw_game *game, const players_own *own) {
    for (int i = 0; i < PLAYERS_OWN_COUNT; i++) {
        tw_wire document = {own->values[i].bytes, own->values[i].size, NULL};
        if (document.left > 0)
            give_game(game, tw_read_lone_value(document, own->types[i]));
    }
}

/// Reads the slot and brings it up to date. After a success, `message` says what that has cost.
static tw_loading take_and_settle(tw_game *game, const tw_save_contents *saved,
                                  tw_failure *message) {
    arrival with = {0};
    tw_losses losses = {0};
    tw_collect_losses(&losses);
    tw_loading loading = take_state(game, saved, &with, message)
                             ? settle_in(game, &with, saved->version, message)
                             : TW_NOT_LOADED_DAMAGED;
    tw_collect_losses(NULL);
    if (loading >= TW_LOADED_AS_SAVED)
        tw_fail(message, "%s", tell_losses(&losses));
    tw_losses_free(&losses);
    tw_free(with.new_types.items);
    tw_map_free(&with.stray_ids);
    return loading;
}

tw_loading tw_take_game(tw_game *game, const tw_save_contents *saved, const tw_step_input *input,
                        tw_failure *failure) {
    tw_snapshot *before = tw_snapshot_create();
    tw_take_snapshot(game, before);
    players_own own = list_players_own(game);
    bool can_keep_own = set_aside(game, &own) ||
                        tw_fail(failure, "is not loaded, as the profile is too large to be kept");
    bool is_host_paused = game->progress.is_host_paused;
    tw_input_apply(game->input, input);
    const tw_input_state devices = *tw_input_get_state(game->input);

    tw_loading loading = can_keep_own ? take_and_settle(game, saved, failure) : TW_NOT_LOADED;
    if (loading >= TW_LOADED_AS_SAVED) {
        game->progress.is_host_paused = is_host_paused;
        keep_devices(tw_input_get_state(game->input), &devices);
        tw_input_resync(game->input);
        // The profile comes back only now, as it has been migrated once already.
        give_back(game, &own);
    } else {
        tw_put_back_snapshot(game, before);
    }
    for (int i = 0; i < PLAYERS_OWN_COUNT; i++)
        tw_buffer_free(&own.values[i]);
    tw_snapshot_destroy(before);
    return loading;
}
