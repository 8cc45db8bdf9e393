// Putting into words how a value that is read differs from what was saved.
#include "base/context.h"
#include "base/hash.h"
#include "sim/reflect/encoding/internal.h"
#include "sim/reflect/losses.h"

/// A column of a million values loses the same thing a million times.
static bool is_news(tw_document_reader *reader, const void *subject, tw_misfit misfit) {
    uint64_t key = tw_hash_bytes((const void *)&subject, sizeof subject, misfit);
    if (!tw_thread_losses || tw_map_get(&reader->noted, key) != TW_MISSING)
        return false;
    tw_map_put(&reader->noted, key, 0);
    return true;
}

void tw_note_misfit(tw_document_reader *reader, tw_misfit misfit) {
    static const char *const words[][2] = {
        [TW_MISFIT_GONE] = {"there is no ", ""},
        [TW_MISFIT_REPLACED] = {"", " gives way to a field that was renamed to it"},
        [TW_MISFIT_KIND] = {"", " is of another kind"},
        [TW_MISFIT_NUMBER] = {"", " is changed to the nearest number that fits"},
        [TW_MISFIT_NAMELESS] = {"", " keeps a number that had no name, and may mean another thing"},
        [TW_MISFIT_CUT] = {"", " is cut short"},
        [TW_MISFIT_SAME_KEYS] = {"", " loses entries whose keys have become the same"},
    };
    const tw_document_site *site = &reader->site;
    if (is_news(reader, site->field ? (const void *)site->field : site->type, misfit))
        tw_note_loss("%s%s%s%s%s", words[misfit][0], site->type->name, site->field ? "." : "",
                     site->field ? site->field->name : "", words[misfit][1]);
}

void tw_note_gone(tw_document_reader *reader, const tw_saved_type *type, const char *member) {
    if (is_news(reader, member ? (const void *)member : type, TW_MISFIT_GONE))
        tw_note_loss("there is no %s%s%s", type->name, member ? "." : "", member ? member : "");
}
