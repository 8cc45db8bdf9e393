// Putting into words how a value that is read differs from what was saved, as a loss.
#include "base/hash.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/losses.h"

/// A column of a million values loses the same thing a million times, which is put into words once.
static bool is_first_time(tw_document_reader *reader, const tw_saved_type *type, const char *member,
                          const char *words) {
    const void *addresses[] = {type, member, words};
    uint64_t key = tw_hash_bytes((const void *)addresses, sizeof addresses, 0);
    if (!tw_thread_losses || tw_map_get(&reader->noted_losses, key) != TW_MISSING)
        return false;
    tw_map_put(&reader->noted_losses, key, 0);
    return true;
}

void tw_note_mismatch(tw_document_reader *reader, const char *words) {
    const tw_saved_type *type = reader->site.type;
    const char *field = reader->site.field ? reader->site.field->name : NULL;
    if (is_first_time(reader, type, field, words))
        tw_note_loss("%s%s%s %s", type->name, field ? "." : "", field ? field : "", words);
}

void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member) {
    if (is_first_time(reader, type, member, NULL))
        tw_note_loss("there is no %s%s%s", type->name, member ? "." : "", member ? member : "");
}
