// The host's messages, which go into a step as payloads of its input.
#include "sim/game/scenes.h"
#include "sim/reflect/encoding/message.h"

static void queue_message(tw_game *game, tw_value message) {
    if (!message.type || message.type->kind != TW_KIND_STRUCT) {
        tw_mistake("game", "a message must be a described struct or tag");
        return;
    }
    if (tw_encode(message, &game->message_bytes))
        *TW_PUSH(game->message_ends) = game->message_bytes.size;
    else
        tw_mistake("game",
                   "a %s is not posted: a message's type must be registered, and it may hold %d "
                   "MiB, nested %d deep",
                   message.type->name, TW_MAX_DECODED_BYTES >> 20, TW_MAX_NESTING);
}

void tw_game_post_message(tw_game *game, tw_value message) {
    tw_current previous = tw_make_current(game);
    if (tw_context_for("tw_post_message", TW_IN_HOST))
        queue_message(game, message);
    tw_swap_current(previous);
}

void tw_post_message(tw_value message) {
    const tw_context *context = tw_context_for(__func__, TW_IN_HOST);
    if (context)
        queue_message(tw_thread_game, message);
}

void tw_send_messages(tw_game *game) {
    size_t start = 0;
    for (uint32_t i = 0; i < game->message_ends.count; i++) {
        size_t end = game->message_ends.items[i];
        tw_input_add_payload(game->input, TW_PAYLOAD_MESSAGE, 0, game->message_bytes.bytes + start,
                             end - start);
        start = end;
    }
    game->message_ends.count = 0;
    game->message_bytes.size = 0;
}

void tw_receive_messages(tw_game *game, const tw_step_input *input) {
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload *payload = &input->payloads.items[i];
        if (payload->kind != TW_PAYLOAD_MESSAGE)
            continue;
        tw_value message = tw_decode(tw_payload_bytes(input, payload), payload->size);
        if (message.type && message.type->kind == TW_KIND_STRUCT)
            tw_emit(tw_world_of(game, game->scenes.items[0]), message);
        else
            tw_mistake("game", "a message is skipped: it is damaged, or of an unknown type");
    }
}

void tw_game_post_payload(tw_game *game, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size) {
    tw_step_input_add_payload(&game->posted, kind, key, bytes, size);
}

void tw_game_post_record(tw_game *game, const tw_input_record *record) {
    game->ignores_devices = true;
    *TW_PUSH(game->posted.records) = *record;
}

void tw_send_posted(tw_game *game) {
    tw_step_input *posted = &game->posted;
    if (game->ignores_devices)
        tw_input_substitute(game->input, posted, true);
    for (uint32_t i = 0; !game->ignores_devices && i < posted->payloads.count; i++) {
        const tw_payload *payload = &posted->payloads.items[i];
        tw_input_add_payload(game->input, payload->kind, payload->key,
                             tw_payload_bytes(posted, payload), payload->size);
    }
    tw_step_input_clear(posted);
}

bool tw_game_is_input_replaced(const tw_game *game) {
    return game->is_supplied || game->ignores_devices;
}

bool tw_game_has_messages(const tw_game *game) {
    return game->message_ends.count > 0;
}

void tw_game_save_pending(const tw_game *game, tw_buffer *buffer) {
    tw_input_save_door(game->input, buffer);
    TW_SAVE(buffer, game->settings);
    TW_SAVE_ARRAY(buffer, game->message_ends);
    TW_SAVE(buffer, game->message_bytes.size);
    tw_buffer_write(buffer, game->message_bytes.bytes, game->message_bytes.size);
}

void tw_game_load_pending(tw_game *game, tw_reader *reader) {
    tw_input_load_door(game->input, reader);
    TW_LOAD(reader, game->settings);
    TW_LOAD_ARRAY(reader, game->message_ends);
    size_t size;
    TW_LOAD(reader, size);
    game->message_bytes.size = 0;
    tw_buffer_write(&game->message_bytes, reader->next, size);
    reader->next += size;
}
