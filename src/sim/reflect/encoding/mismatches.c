// Putting into words how a value that is read differs from what was saved, as a loss.
#include "base/context.h"
#include "base/hash.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/losses.h"

/// A column of a million values loses the same thing a million times, which is put into words once.
static bool is_first_time(tw_document_reader *reader, const void *subject, tw_mismatch mismatch) {
    uint64_t key = tw_hash_bytes((const void *)&subject, sizeof subject, mismatch);
    if (!tw_thread_losses || tw_map_get(&reader->noted_losses, key) != TW_MISSING)
        return false;
    tw_map_put(&reader->noted_losses, key, 0);
    return true;
}

void tw_note_mismatch(tw_document_reader *reader, tw_mismatch mismatch) {
    static const char *const words[][2] = {
        [TW_MISMATCH_GONE] = {"there is no ", ""},
        [TW_MISMATCH_REPLACED] = {"", " gives way to a field that was renamed to it"},
        [TW_MISMATCH_KIND] = {"", " is of another kind"},
        [TW_MISMATCH_NUMBER] = {"", " is changed to the nearest number that fits"},
        [TW_MISMATCH_NAMELESS] = {"",
                                  " keeps a number that had no name, and may mean another thing"},
        [TW_MISMATCH_CUT] = {"", " is cut short"},
        [TW_MISMATCH_SAME_KEYS] = {"", " loses entries whose keys have become the same"},
    };
    const tw_document_site *site = &reader->site;
    if (is_first_time(reader, site->field ? (const void *)site->field : site->type, mismatch))
        tw_note_loss("%s%s%s%s%s", words[mismatch][0], site->type->name, site->field ? "." : "",
                     site->field ? site->field->name : "", words[mismatch][1]);
}

void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member) {
    if (is_first_time(reader, member ? (const void *)member : type, TW_MISMATCH_GONE))
        tw_note_loss("there is no %s%s%s", type->name, member ? "." : "", member ? member : "");
}
