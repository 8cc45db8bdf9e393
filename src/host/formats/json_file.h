// A JSON file as Jansson's tree, with errors that name the file, the place and the cause.
//
// The first error is kept and the getters go on returning their fallbacks, so a reader can take a
// whole object's members and then look at `has_failed` once.
#pragma once

#include "base/buffer.h"
#include <jansson.h>
#include <tickwork/base.h>

enum {
    TW_MAX_JSON_BYTES = 32 << 20,
    TW_MAX_JSON_DEPTH = 200,
    TW_MAX_JSON_VALUES = 1000000, ///< An object counts as three, for the memory that it takes.
};

typedef struct tw_json_file {
    const char *name; ///< Borrowed, as `failure` is.
    tw_failure *failure;
    json_t *root; ///< An object.
    bool has_failed;
} tw_json_file;

/// Reads UTF-8 or UTF-16 that holds one object. The limits are checked before the tree is built.
/// On failure there is nothing to close.
bool tw_json_open(tw_json_file *file, const char *name, const void *bytes, size_t size,
                  tw_failure *failure);
void tw_json_close(tw_json_file *file);

/// Fails with "NAME: meta.frameTags[2].from: " and the text, and returns false. `within` is an
/// object or an array of the file. `key` may be NULL, or name a member that is not there.
bool tw_json_fail(tw_json_file *file, const json_t *within, const char *key, const char *format,
                  ...) TW_PRINTF_(4, 5);

/// "a number", "an array" and so on.
const char *tw_json_kind(const json_t *value);

// Each getter takes a member of `object`, which may be NULL. One that is absent or null gives the
// fallback. One of another type, or out of range, fails and gives the fallback too.

/// Fails unless the member is there.
bool tw_json_require(tw_json_file *file, const json_t *object, const char *key);

/// 3.0 is as good as 3.
int tw_json_get_int(tw_json_file *file, const json_t *object, const char *key, int least, int most,
                    int fallback);
bool tw_json_get_bool(tw_json_file *file, const json_t *object, const char *key, bool fallback);

/// The text is the file's.
const char *tw_json_get_text(tw_json_file *file, const json_t *object, const char *key,
                             const char *fallback);

/// The fallback of these is NULL.
json_t *tw_json_get_object(tw_json_file *file, const json_t *object, const char *key);
json_t *tw_json_get_array(tw_json_file *file, const json_t *object, const char *key);

/// An element of `array`, which must be an object.
json_t *tw_json_object_at(tw_json_file *file, const json_t *array, size_t index);
