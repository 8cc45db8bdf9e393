// The input that waits for the next live step: device events, the host's messages, and what tools
// post or supply. All of it is gathered here into one `tw_step_input`, which step.c takes apart.
#include "sim/game/internal.h"
#include "sim/reflect/encoding/encoding.h"

void tw_post(const tw_input_event *event) {
    tw_game *game = tw_this_game(__func__, TW_IN_HOST);
    if (game)
        tw_input_post(game->input, event);
}

void tw_game_post(tw_game *game, const tw_input_event *event) {
    tw_current previous = tw_make_current(game);
    tw_post(event);
    tw_swap_current(previous);
}

void tw_post_message(tw_value message) {
    tw_game *game = tw_this_game(__func__, TW_IN_HOST);
    // One machine's pause is nothing to the others.
    if (!game || (game->role && tw_value_as(message, tw_system_pause)))
        return;
    if (game->role && game->role->is_guest) {
        tw_log_once(TW_LOG_WARNING, "match", "a message is dropped: only the host's reach a match");
        return;
    }
    tw_step_input *queue = &game->pending.messages;
    const uint32_t start = (uint32_t)queue->payload_bytes.size;
    if (!message.type || message.type->kind != TW_KIND_STRUCT)
        tw_mistake("game", "a message must be a described struct or tag");
    else if (tw_encode(message, &queue->payload_bytes))
        *TW_PUSH(queue->payloads) =
            (tw_payload){0, start, (uint32_t)queue->payload_bytes.size - start, TW_PAYLOAD_MESSAGE};
    else
        tw_mistake("game",
                   "a %s is not posted: a message's type must be registered, and it may hold %d "
                   "MiB, nested %d deep",
                   message.type->name, TW_MAX_DECODED_BYTES >> 20, TW_MAX_NESTING);
}

void tw_game_post_message(tw_game *game, tw_value message) {
    tw_current previous = tw_make_current(game);
    tw_post_message(message);
    tw_swap_current(previous);
}

void tw_game_post_payload(tw_game *game, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size) {
    if (game->role && game->role->is_guest) {
        tw_current previous = tw_make_current(game);
        tw_log_once(TW_LOG_WARNING, "match", "an edit is dropped: only the host's reach a match");
        tw_swap_current(previous);
        return;
    }
    tw_step_input_add_payload(&game->pending.posted, kind, key, bytes, size);
}

void tw_game_post_record(tw_game *game, const tw_input_record *record) {
    game->pending.ignores_devices = true;
    *TW_PUSH(game->pending.posted.records) = *record;
}

void tw_game_supply_input(tw_game *game, const tw_step_input *input, bool is_measured) {
    tw_pending_input *pending = &game->pending;
    tw_step_input_copy(&pending->supplied, input);
    pending->is_supplied = true;
    pending->is_measured = is_measured;
}

bool tw_game_is_input_replaced(const tw_game *game) {
    return game->pending.is_supplied || game->pending.ignores_devices;
}

bool tw_game_has_messages(const tw_game *game) {
    return game->pending.messages.payloads.count > 0;
}

static void send_payloads(tw_game *game, const tw_step_input *posted) {
    for (uint32_t i = 0; i < posted->payloads.count; i++) {
        const tw_payload *payload = &posted->payloads.items[i];
        tw_input_add_payload(game->input, payload->kind, payload->key,
                             tw_payload_bytes(posted, payload), payload->size);
    }
}

const tw_step_input *tw_gather_input(tw_game *game) {
    tw_pending_input *pending = &game->pending;
    const tw_step_input *input;
    if (pending->is_supplied) {
        input = tw_input_substitute(game->input, &pending->supplied, pending->is_measured);
    } else if (pending->has_records) {
        input = tw_input_substitute(game->input, &pending->supplied, false);
        send_payloads(game, &pending->posted);
    } else {
        input = tw_input_next(game->input);
        if (pending->ignores_devices)
            tw_input_substitute(game->input, &pending->posted, true);
        else
            send_payloads(game, &pending->posted);
        tw_send_reloads(game);
    }
    if (!pending->is_supplied)
        tw_step_input_clear(&pending->posted);
    if (!tw_game_is_input_replaced(game))
        send_payloads(game, &pending->messages);
    tw_step_input_clear(&pending->messages);
    game->layers->saves.send(game);
    pending->is_supplied = pending->is_measured = pending->has_records = false;
    return input;
}

void tw_game_save_pending(const tw_game *game, tw_buffer *buffer) {
    tw_input_save_queue(game->input, buffer);
    TW_SAVE(buffer, game->settings);
    const tw_step_input *messages = &game->pending.messages;
    TW_SAVE_ARRAY(buffer, messages->payloads);
    TW_SAVE(buffer, messages->payload_bytes.size);
    tw_buffer_write(buffer, messages->payload_bytes.bytes, messages->payload_bytes.size);
}

void tw_game_load_pending(tw_game *game, tw_reader *reader) {
    tw_input_load_queue(game->input, reader);
    TW_LOAD(reader, game->settings);
    tw_step_input_clear(&game->pending.messages);
    TW_LOAD_ARRAY(reader, game->pending.messages.payloads);
    size_t size;
    TW_LOAD(reader, size);
    tw_buffer_write(&game->pending.messages.payload_bytes, reader->next, size);
    reader->next += size;
}
