// Tokens by libsodium, and packing the state by zlib.
#include "host/app/online/online.h"

#include <sodium.h>
#include <string.h>
#include <zlib.h>

static tw_machine_id digest(const tw_token *token) {
    tw_machine_id id;
    crypto_generichash(id.bytes, sizeof id.bytes, token->bytes, sizeof token->bytes, NULL, 0);
    return id;
}

/// The host's game waits for this, so it takes the quickest level.
static void pack(tw_wire bytes, tw_buffer *out) {
    const size_t start = out->size;
    uLongf size = compressBound((uLong)bytes.left);
    if (compress2(tw_buffer_extend(out, size), &size, bytes.next, (uLong)bytes.left,
                  Z_BEST_SPEED) != Z_OK)
        tw_out_of_memory("packing the state");
    out->size = start + size;
}

static bool unpack(tw_wire packed, size_t size, tw_buffer *out) {
    uLongf made = (uLongf)size;
    return size > 0 &&
           uncompress(tw_buffer_extend(out, size), &made, packed.next, (uLong)packed.left) ==
               Z_OK &&
           made == size;
}

const tw_match_tools tw_library_tools = {.digest = digest, .pack = pack, .unpack = unpack};

bool tw_make_token(tw_token *token, tw_failure *failure) {
    if (sodium_init() < 0)
        return tw_fail(failure, "libsodium cannot start");
    randombytes_buf(token->bytes, sizeof token->bytes);
    return true;
}

tw_token tw_token_for_match(const tw_token *token, const char *invitation) {
    tw_token derived;
    crypto_generichash(derived.bytes, sizeof derived.bytes, (const uint8_t *)invitation,
                       strlen(invitation), token->bytes, sizeof token->bytes);
    return derived;
}

tw_ticket_key tw_ticket_key_for(const tw_match_request *request, const char *saves) {
    tw_buffer text = {0};
    tw_buffer_print(&text, "ticket\n%s\n%d\n%s", request->invitation, (int)request->action,
                    saves ? saves : "");
    uint8_t hash[TW_TICKET_KEY_SIZE / 2];
    crypto_generichash(hash, sizeof hash, text.bytes, text.size, NULL, 0);
    tw_buffer_free(&text);
    tw_ticket_key key;
    sodium_bin2hex(key.text, sizeof key.text, hash, sizeof hash);
    return key;
}
