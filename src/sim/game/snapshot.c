// The game as a value. Each part of the state stands once in each of three functions here, which
// take a snapshot, read one, and hash.
#include "sim/game/internal.h"
#include "sim/reflect/values.h"
#include <assert.h>

struct tw_snapshot {
    tw_buffer state;
    tw_names names; ///< So that another game can find the images that the state's ids stand for.
};

tw_snapshot *tw_snapshot_create(void) {
    return TW_NEW(tw_snapshot);
}

void tw_snapshot_destroy(tw_snapshot *snapshot) {
    if (!snapshot)
        return;
    tw_buffer_free(&snapshot->state);
    tw_names_free(&snapshot->names);
    tw_free(snapshot);
}

size_t tw_snapshot_size(const tw_snapshot *snapshot) {
    return snapshot->state.capacity;
}

static void add_names(tw_names *to, const tw_names *from) {
    for (uint32_t i = 0; i < from->texts.count; i++)
        tw_names_add(to, from->texts.items[i]);
}

static void save_adopted(const tw_adopted *adopted, tw_buffer *buffer) {
    TW_SAVE(buffer, *adopted);
    tw_buffer_write(buffer, adopted->arguments.bytes, adopted->arguments.size);
}

static void load_adopted(tw_adopted *adopted, tw_reader *reader) {
    tw_buffer arguments = adopted->arguments;
    TW_LOAD(reader, *adopted);
    arguments.size = 0;
    tw_buffer_write(&arguments, reader->next, adopted->arguments.size);
    reader->next += arguments.size;
    adopted->arguments = arguments;
}

void tw_take_snapshot(const tw_game *game, tw_snapshot *snapshot) {
    assert(game->saves); // A copy is only read.
    tw_buffer *buffer = &snapshot->state;
    buffer->size = 0;
    TW_SAVE(buffer, game->progress);
    TW_SAVE(buffer, game->scenes.count);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        TW_SAVE(buffer, *game->scenes.items[i]);
    tw_input_state_save(tw_input_get_state(game->input), buffer);
    // No hash covers this, as none covers the assets that it chooses among.
    TW_SAVE(buffer, game->assets->generation);
    TW_SAVE(buffer, game->known_settings);
    TW_SAVE(buffer, game->steps_set_back);
    save_adopted(&game->adopted, buffer);
    tw_streams_save(&game->streams, buffer);
    tw_store_save(game->store, buffer);
    game->layers->saves.snapshot(game->saves, buffer); // Last, as a copy does not read it.
    add_names(&snapshot->names, &game->context.names);
}

void tw_game_snapshot(const tw_game *game, tw_snapshot *snapshot) {
    if (game->context.activity == TW_IN_STEP)
        tw_mistake("game", "tw_game_snapshot cannot be called in the middle of a step");
    else
        tw_take_snapshot(game, snapshot);
}

void tw_read_snapshot(tw_game *game, const tw_snapshot *snapshot) {
    tw_reader reader = {snapshot->state.bytes};
    TW_LOAD(&reader, game->progress);
    uint32_t scene_count;
    TW_LOAD(&reader, scene_count);
    for (uint32_t i = 0; i < scene_count; i++)
        TW_LOAD(&reader, *tw_game_edit_scene(game, i));
    for (uint32_t i = scene_count; i < game->scenes.count; i++)
        *game->scenes.items[i] = (tw_scene){.self.index = i};
    tw_input_state_load(tw_input_get_state(game->input), &reader);
    TW_LOAD(&reader, game->assets->generation);
    TW_LOAD(&reader, game->known_settings);
    TW_LOAD(&reader, game->steps_set_back);
    load_adopted(&game->adopted, &reader);
    tw_streams_load(&game->streams, &reader);
    tw_store_load(game->store, &reader);
    if (game->saves)
        game->layers->saves.restore(game->saves, &reader);
    add_names(&game->context.names, &snapshot->names);
}

void tw_put_back_snapshot(tw_game *game, const tw_snapshot *snapshot) {
    tw_read_snapshot(game, snapshot);
    tw_input_resync(game->input);
    tw_game_set_time(game, tw_current_scene(game));
}

// The heap saves only the blocks that are marked as kept, and a step marks them last of all.
void tw_take_unfinished_snapshot(tw_game *game, tw_snapshot *snapshot) {
    tw_heap_mark_all(tw_store_heap(game->store), true);
    tw_take_snapshot(game, snapshot);
    tw_heap_mark_all(tw_store_heap(game->store), false);
}

void tw_put_back_unfinished_snapshot(tw_game *game, const tw_snapshot *snapshot) {
    tw_put_back_snapshot(game, snapshot);
    tw_heap_sweep(tw_store_heap(game->store));
}

void tw_game_restore(tw_game *game, const tw_snapshot *snapshot) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    if (snapshot->state.size == 0)
        tw_mistake("game", "cannot restore a snapshot that was never taken");
    else
        tw_put_back_snapshot(game, snapshot);
    tw_game_leave(game);
}

static void hash_streams(const tw_streams *streams, tw_hasher *hasher) {
    tw_hasher_add64(hasher, streams->seed);
    for (uint32_t i = 0; i < streams->all.count; i++) {
        const tw_named_stream *stream = streams->all.items[i];
        if (tw_stream_is_used(streams, stream) &&
            (hasher->scope == TW_HASH_ALL || !stream->is_cosmetic)) {
            tw_hasher_add64(hasher, stream->name);
            tw_hasher_add64(hasher, stream->random.state);
        }
    }
}

uint64_t tw_game_hash_of(const tw_game *game, tw_hash_scope scope) {
    tw_hasher hasher;
    tw_hasher_start(&hasher, scope, tw_store_heap(game->store));
    tw_hash_values(&hasher, TW_TYPE(tw_progress), &game->progress, 1);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        if (game->scenes.items[i]->role != TW_ROLE_NONE)
            tw_hash_values(&hasher, TW_TYPE(tw_scene), game->scenes.items[i], 1);
    const tw_input_state *input = tw_input_get_state(game->input);
    const tw_type input_type = tw_input_state_type(input);
    tw_hash_values(&hasher, &input_type, input, 1);
    hash_streams(&game->streams, &hasher);
    tw_store_hash(game->store, &hasher);
    return tw_hasher_flush(&hasher);
}

uint64_t tw_game_hash(const tw_game *game) {
    return tw_game_hash_of(game, TW_HASH_RULES);
}

uint64_t tw_game_replay_hash(const tw_game *game) {
    return tw_game_hash_of(game, TW_HASH_REPLAY);
}

tw_progress *tw_game_edit_progress(tw_game *game) {
    return &game->progress;
}
