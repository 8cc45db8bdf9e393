// Writing a save file's envelope, and telling from it whether a file is good, damaged or newer.
#include "sim/save/format/envelope.h"

#include "base/hash.h"
#include "sim/reflect/encoding/encoding.h"
#include <stdlib.h>
#include <string.h>

enum {
    MAGIC_SIZE = 8,
    CHECKSUM_SIZE = 8,
    MINUTES_IN_DAY = 24 * 60,
};

static const char *magic_of(bool is_slot) {
    return is_slot ? "\x89TWS\r\n\x1a\n" : "\x89TWP\r\n\x1a\n";
}

/// The engine's major and minor numbers. A release that only mends bugs describes the same types.
static uint64_t engine_release(void) {
    char *dot;
    uint64_t major = strtoul(TW_VERSION, &dot, 10);
    return major << 16 | strtoul(dot + 1, NULL, 10);
}

void tw_put_slot_head(tw_buffer *out, const tw_slot_head *head) {
    tw_wire_put_text(out, head->label);
    tw_wire_put(out, head->saved_at_ms > 0 ? (uint64_t)head->saved_at_ms : 0);
    tw_wire_put_signed(out, head->offset_minutes);
    tw_wire_put(out, head->step);
}

tw_slot_head tw_take_slot_head(tw_wire *in) {
    tw_slot_head head = {0};
    tw_wire_take_text(in, head.label, sizeof head.label);
    head.saved_at_ms = (int64_t)tw_wire_take(in, INT64_MAX);
    head.offset_minutes = (int)(tw_wire_take_signed(in) % MINUTES_IN_DAY);
    head.step = tw_wire_take(in, UINT64_MAX);
    return head;
}

void tw_save_begin(tw_buffer *out, bool is_slot, const tw_save_contents *contents) {
    tw_buffer_write(out, magic_of(is_slot), MAGIC_SIZE);
    tw_wire_put_fixed(out, TW_SAVE_FORMAT, 4);
    tw_wire_put_fixed(out, engine_release(), 4);
    tw_wire_put_fixed(out, (uint32_t)contents->version, 4);
    if (!is_slot)
        return;
    const tw_pixels *picture = &contents->thumbnail;
    tw_put_slot_head(out, &contents->head);
    tw_wire_put(out, (uint64_t)picture->width);
    tw_wire_put(out, (uint64_t)picture->height);
    tw_wire_put_bytes(out, picture->rgba, (size_t)picture->width * (size_t)picture->height * 4);
}

void tw_save_seal(tw_buffer *out) {
    tw_wire_put_fixed(out, tw_hash_bytes(out->bytes, out->size, 0), CHECKSUM_SIZE);
}

static tw_pixels take_thumbnail(tw_wire *in) {
    tw_pixels picture = {.width = (int)tw_wire_take(in, TW_THUMBNAIL_SIDE)};
    picture.height = (int)tw_wire_take(in, TW_THUMBNAIL_SIDE);
    tw_wire bytes = tw_wire_take_bytes(in);
    picture.rgba = (uint8_t *)bytes.next;
    tw_wire_require(in, bytes.left == (size_t)picture.width * (size_t)picture.height * 4,
                    "its thumbnail is not of its size");
    return bytes.left > 0 && !in->fault ? picture : (tw_pixels){0};
}

/// A profile is checked in full here, since the game reads it too late to fall back on the backup.
static const char *fault_in_profile(tw_wire document) {
    tw_document_reader reader = {.in = document};
    tw_document_open(&reader);
    tw_take_value(&reader, NULL, NULL);
    while (reader.in.left > 0 && !reader.in.fault) // What it carries for other versions.
        tw_wire_take_bytes(&reader.in);
    tw_document_close(&reader);
    return reader.in.fault;
}

uint64_t tw_save_checksum(tw_wire file) {
    if (file.left < CHECKSUM_SIZE)
        return 0;
    tw_wire end = {file.next + file.left - CHECKSUM_SIZE, CHECKSUM_SIZE, NULL};
    return tw_wire_take_fixed(&end, CHECKSUM_SIZE);
}

static const char *fault_in_seal(tw_wire file, bool is_slot) {
    if (file.left < MAGIC_SIZE + CHECKSUM_SIZE)
        return file.left == 0 ? "it is empty" : "it ends too soon";
    if (memcmp(file.next, magic_of(is_slot), MAGIC_SIZE) != 0)
        return is_slot ? "it does not start as a slot does" : "it does not start as a profile does";
    uint64_t sum = tw_hash_bytes(file.next, file.left - CHECKSUM_SIZE, 0);
    return sum == tw_save_checksum(file) ? NULL : "its checksum is wrong";
}

tw_save_status tw_save_unseal(tw_wire file, bool is_slot, int game_version,
                              tw_save_contents *contents, tw_failure *failure) {
    *contents = (tw_save_contents){0};
    // The checksum comes first, or a flipped bit could make a file newer for good.
    tw_wire in = {.fault = fault_in_seal(file, is_slot)};
    if (!in.fault)
        in = (tw_wire){file.next + MAGIC_SIZE, file.left - MAGIC_SIZE - CHECKSUM_SIZE, NULL};
    uint64_t format = tw_wire_take_fixed(&in, 4), release = tw_wire_take_fixed(&in, 4);
    uint64_t version = tw_wire_take_fixed(&in, 4);
    if (format > TW_SAVE_FORMAT || release > engine_release()) {
        tw_fail(failure, "is from a newer version of the game, made with Tickwork %u.%u",
                (unsigned)(release >> 16), (unsigned)(release & 0xffff));
        return TW_SAVE_NEWER;
    }
    if (version > (uint64_t)game_version) {
        tw_fail(failure, "is from a newer version of the game: its data is of version %u, not %d",
                (unsigned)version, game_version);
        return TW_SAVE_NEWER;
    }
    contents->version = (int)version;
    if (is_slot) {
        contents->head = tw_take_slot_head(&in);
        contents->thumbnail = take_thumbnail(&in);
    }
    contents->document = in;
    contents->checksum = tw_save_checksum(file);
    const char *fault = in.fault || is_slot ? in.fault : fault_in_profile(in);
    if (fault)
        tw_fail(failure, "is damaged: %s", fault);
    return fault ? TW_SAVE_DAMAGED : TW_SAVE_GOOD;
}
