// The whole game as a slot's document, and loading one: reading it, checking it, and bringing it up
// to this version of the game. docs/formats.md lists the document's parts.
//
// The volumes and the profile belong to the player, and to no slot. A slot holds their defaults,
// and a load leaves them as they were.
#include "sim/behaviour/acts.h"
#include "sim/ecs/store.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/maps/linking.h"
#include "sim/save/format/contents.h"
#include "sim/save/renames/renames.h"
#include <string.h>

// Bytes of memory, towards a document's limit.
enum {
    STREAM_COST = 64,
    UNDEFINED_ID_COST = 64,
};

void *tw_own_component(const tw_game *game, const tw_type *type) {
    const tw_scene *own = tw_own_scene(game);
    return type ? tw_get_type(tw_world_of(game, own), own->self.entity, type) : NULL;
}

// ---- Writing -----------------------------------------------------------------------------------

/// The memory of a scene and its world, even if that is closed.
static uint64_t scene_cost(const tw_game *game) {
    return 512 + 8 * (uint64_t)tw_store_type_count(tw_game_store(game));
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

/// The type at this index of the store, if it is a component that the game describes; else NULL.
static const tw_type *games_component_at(const tw_store *store, uint32_t index) {
    const tw_type *type = tw_store_type(store, index)->type;
    return type && type->is_component && strncmp(type->name, "tw_", 3) != 0 ? type : NULL;
}

static bool put_game(tw_game *game, tw_state_id resume_in, bool is_exact, tw_buffer *out) {
    const tw_store *store = tw_game_store(game);
    const tw_names *names = tw_game_names(game);
    tw_document_writer writer = {0};
    // State may hold an id as a plain number, so every name goes along.
    for (uint32_t i = 0; i < names->texts.count; i++)
        tw_names_add(&writer.names, names->texts.items[i]);
    // So that a later version can tell a component that is new from one that no entity had.
    for (uint32_t i = 0; i < tw_store_type_count(store); i++)
        if (games_component_at(store, i))
            tw_mention_type(&writer, games_component_at(store, i));
    tw_input_state input = *tw_input_get_state(tw_game_input(game));
    if (!is_exact)
        tw_input_state_for_slot(&input);
    const tw_type input_type = tw_input_state_type(&input);

    tw_put_value(&writer, TW_FROM(tw_state_id, &resume_in));
    tw_put_value(&writer, TW_FROM(tw_progress, tw_game_progress(game)));
    tw_put_value(&writer, (tw_value){&input_type, &input});
    tw_wire_put(&writer.body, tw_scene_count(game));
    writer.memory += tw_scene_count(game) * scene_cost(game);
    for (uint32_t i = 0; i < tw_scene_count(game); i++)
        tw_put_value(&writer, TW_FROM(tw_scene, tw_scene_record(game, i)));
    put_streams(&writer, tw_game_streams(game));
    const tw_type *profile = tw_game_description(game)->saves.profile;
    tw_put_store(&writer, store,
                 (const tw_type *[]){is_exact ? NULL : TW_TYPE(tw_volumes), profile, NULL});
    writer.memory += (uint64_t)writer.undefined_ids.count * UNDEFINED_ID_COST;
    for (uint32_t i = 0; i < writer.undefined_ids.count; i++)
        tw_wire_put_fixed(&writer.body, writer.undefined_ids.items[i], 8);
    return tw_document_finish(&writer, out);
}

bool tw_put_game(tw_game *game, tw_state_id resume_in, tw_buffer *out) {
    return put_game(game, resume_in, false, out);
}

bool tw_put_exact_game(tw_game *game, tw_buffer *out) {
    return put_game(game, (tw_state_id){0}, true, out);
}

// ---- Reading -----------------------------------------------------------------------------------

static void take_scenes(tw_document_reader *reader, tw_game *game) {
    uint32_t count = tw_wire_take_count(&reader->in, UINT32_MAX);
    count = tw_document_charge(reader, count * scene_cost(game)) ? count : 0;
    for (uint32_t i = 0; i < count || i < tw_scene_count(game); i++) {
        tw_scene *scene = tw_game_edit_scene(game, i);
        tw_store_world(tw_game_store(game), i);
        if (i < count)
            tw_take_value(reader, TW_TYPE(tw_scene), scene);
        if (i >= count || scene->role == TW_ROLE_NONE)
            *scene = (tw_scene){.self.index = i};
    }
}

static void take_streams(tw_document_reader *reader, const tw_renames *renames,
                         tw_context *context) {
    tw_wire *in = &reader->in;
    tw_streams_restart(context->streams, tw_wire_take_fixed(in, 8));
    for (uint64_t kind, last = 0; (kind = tw_wire_take(in, 2)) != 0;) {
        uint64_t id = tw_wire_take_fixed(in, 8), state = tw_wire_take_fixed(in, 8);
        if (!tw_wire_require(in, id >= last, "its random streams are out of order") ||
            !tw_document_charge(reader, STREAM_COST))
            return;
        last = id;
        tw_names *names = &context->names;
        const char *name = tw_names_find(names, id);
        id = name ? tw_names_add(names, tw_name_today(renames, "stream", "", name)) : id;
        tw_streams_get(context->streams, id, kind == 2)->random.state = state;
    }
}

static void take_undefined_ids(tw_document_reader *reader, tw_map *ids) {
    while (reader->in.left >= 8 && tw_document_charge(reader, UNDEFINED_ID_COST)) {
        uint64_t id = tw_wire_take_fixed(&reader->in, 8);
        if (tw_wire_require(&reader->in, id != 0, "something follows its end"))
            tw_map_put(ids, id, 0);
    }
}

/// What reading a slot finds besides the state, for `bring_up_to_date`.
typedef struct findings {
    tw_state_id resume_in;
    /// Components that the game's entity has now, and that did not exist when the slot was saved.
    TW_ARRAY(const tw_type *) new_types;
    tw_map undefined_ids; ///< See `tw_check_loaded_definitions`.
} findings;

static int by_name(const void *a, const void *b, const void *user) {
    (void)user;
    return strcmp((*(const tw_type *const *)a)->name, (*(const tw_type *const *)b)->name);
}

static void find_new_types(const tw_game *game, const tw_document_reader *reader, findings *found) {
    for (uint32_t i = 0; i < tw_store_type_count(tw_game_store(game)); i++) {
        const tw_type *type = games_component_at(tw_game_store(game), i);
        if (tw_own_component(game, type) && !tw_document_find(reader, type))
            *TW_PUSH(found->new_types) = type;
    }
    tw_sort(found->new_types.items, (int)found->new_types.count, by_name, NULL);
}

/// False if the slot is damaged.
static bool take_state(tw_game *game, const tw_save_contents *saved, findings *found,
                       tw_failure *failure) {
    tw_store *store = tw_game_store(game);
    const tw_renames renames = tw_renames_since(tw_game_description(game), saved->version);
    tw_document_reader reader = tw_renaming_reader(&renames, saved->document);
    reader.placeholder = tw_game_description(game)->saves.profile;
    tw_document_open(&reader);
    find_new_types(game, &reader, found);
    tw_store_empty(store);
    tw_take_value(&reader, TW_TYPE(tw_state_id), &found->resume_in);
    tw_take_value(&reader, TW_TYPE(tw_progress), tw_game_edit_progress(game));
    tw_take_value(&reader, TW_TYPE(tw_input_state), tw_input_get_state(tw_game_input(game)));
    take_scenes(&reader, game);
    take_streams(&reader, &renames, tw_game_context(game));
    tw_take_store(&reader, store);
    take_undefined_ids(&reader, &found->undefined_ids);
    if (!tw_document_close(&reader))
        return tw_fail(failure, "is damaged at byte %zu of its document: %s",
                       saved->document.left - reader.in.left, reader.in.fault);
    tw_rename_event_readers(store, &renames);
    if (!tw_check_loaded_game(game, failure))
        return false;
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        tw_remap_loaded_tweens(tw_world_of(game, scene), &reader);
    return true;
}

// ---- Bringing it up to date --------------------------------------------------------------------

bool tw_migrate(tw_game *game, int saved_version) {
    const tw_saves_desc *desc = &tw_game_description(game)->saves;
    if (!desc->migrate || saved_version == desc->version)
        return false;
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene)) {
        desc->migrate(tw_begin_system(game, scene, "migrate"), saved_version);
        tw_end_system(game);
    }
    return true;
}

static void add_own_component(tw_game *game, tw_value value) {
    const tw_scene *own = tw_own_scene(game);
    tw_add(tw_begin_system(game, own, "loading"), own->self.entity, value);
    tw_end_system(game);
}

/// For a slot that is not damaged. It is refused if it needs what this version no longer has.
static tw_loading bring_up_to_date(tw_game *game, const findings *found, int saved_version,
                                   tw_failure *failure) {
    tw_state_id resume_in = found->resume_in;
    if (!tw_check_loaded_places(game, resume_in, failure))
        return TW_NOT_LOADED;
    for (uint32_t i = 0; i < found->new_types.count; i++)
        add_own_component(game, (tw_value){found->new_types.items[i], NULL});
    bool has_changes = tw_reconcile_any_maps(game) || found->new_types.count > 0;
    has_changes |= tw_migrate(game, saved_version);
    if (!tw_check_loaded_definitions(game, &found->undefined_ids, failure))
        return TW_NOT_LOADED;
    if (resume_in.hash && resume_in.hash != tw_game_progress(game)->state.hash) {
        tw_game_edit_progress(game)->state_request =
            (tw_change_request){.is_made = true, .state = resume_in};
        has_changes = true;
    }
    return has_changes ? TW_LOADED_WITH_CHANGES : TW_LOADED_AS_SAVED;
}

tw_loading tw_take_exact_game(tw_game *game, const tw_save_contents *saved, tw_failure *message) {
    findings found = {0};
    tw_losses losses = {0};
    tw_collect_losses(&losses);
    tw_loading loading = take_state(game, saved, &found, message)
                             ? bring_up_to_date(game, &found, saved->version, message)
                             : TW_NOT_LOADED_DAMAGED;
    tw_collect_losses(NULL);
    if (loading >= TW_LOADED_AS_SAVED)
        tw_fail(message, "%s", tw_describe_losses(&losses));
    tw_names_free(&losses);
    tw_free(found.new_types.items);
    tw_map_free(&found.undefined_ids);
    return loading;
}

// ---- Loading, and what that leaves as it was ---------------------------------------------------

/// The load empties the heap, so a component waits as a document. False if it is too large.
static bool set_aside(const tw_game *game, const tw_type *type, tw_buffer *document) {
    tw_value value = {type, tw_own_component(game, type)};
    return !value.data || tw_put_single_value(value, document);
}

static void put_back(tw_game *game, const tw_type *type, const tw_buffer *document) {
    tw_document_reader reader = {.in = {document->bytes, document->size, NULL}};
    if (document->size > 0)
        add_own_component(game, (tw_value){type, tw_take_single_value(&reader, type)});
}

tw_loading tw_take_game(tw_game *game, const tw_save_contents *saved, const tw_step_input *input,
                        tw_failure *failure) {
    tw_snapshot *before = tw_snapshot_create();
    tw_take_snapshot(game, before);
    const tw_type *profile_type = tw_game_description(game)->saves.profile;
    tw_buffer volumes = {0}, profile = {0};
    bool can_keep_own = (set_aside(game, TW_TYPE(tw_volumes), &volumes) &&
                         set_aside(game, profile_type, &profile)) ||
                        tw_fail(failure, "is not loaded, as the profile is too large to be kept");
    bool is_host_paused = tw_game_progress(game)->is_host_paused;
    tw_input_state *state = tw_input_get_state(tw_game_input(game));
    tw_input_apply(tw_game_input(game), input);
    const tw_input_state devices = *state;

    tw_loading loading = can_keep_own ? tw_take_exact_game(game, saved, failure) : TW_NOT_LOADED;
    if (loading >= TW_LOADED_AS_SAVED) {
        tw_game_edit_progress(game)->is_host_paused = is_host_paused;
        tw_input_state_keep_devices(state, &devices);
        tw_input_resync(tw_game_input(game));
        put_back(game, TW_TYPE(tw_volumes), &volumes);
        put_back(game, profile_type, &profile); // Only now, as it has been migrated once already.
    } else {
        tw_put_back_snapshot(game, before);
    }
    tw_buffer_free(&volumes);
    tw_buffer_free(&profile);
    tw_snapshot_destroy(before);
    return loading;
}
