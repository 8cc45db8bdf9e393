// One of Tiled's files as a tree of TMX's elements, whichever syntax it was written in.
//
// The first error is kept and the getters go on returning their fallbacks, so only loops need to
// look at `has_failed`.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "host/formats/readers.h"

#define TW_TILED_PROJECT ".tiled-project"

/// What the files of one map share.
typedef struct tw_tiled_load {
    tw_loader *loader;
    tw_map_data *map;
    tw_failure *failure;
    bool has_failed;
    size_t file_bytes, tree_bytes;
    int element_count;
    struct tw_tiled_project *project; ///< NULL if the map has none.
} tw_tiled_load;

typedef struct tw_element {
    struct tw_tiled_file *file;
    struct tw_element *parent, *first_child, *last_child, *next;
    const char *key; ///< In JSON, the member that it came from. NULL if it is part of its parent.
    int place;       ///< In XML its line; in JSON its index in that member, or -1.
    int depth;
    uint32_t name_at, text_at; ///< In `strings`. Attributes follow the name, until an empty one.
} tw_element;

typedef struct tw_tiled_file {
    tw_tiled_load *load;
    const char *name;
    bool is_json;
    tw_element *root;
    tw_arena elements;
    tw_buffer strings;
    size_t tree_bytes;
} tw_tiled_file;

/// Reads a file whose root must be called `kind`, and returns that or NULL. `user` is the element
/// that names the file, or NULL. Close the file either way.
const tw_element *tw_tiled_open(tw_tiled_file *file, tw_tiled_load *load, const char *name,
                                const char *kind, const tw_element *user);
void tw_tiled_close(tw_tiled_file *file);

// ---- Reading -----------------------------------------------------------------------------------

/// Fails with the element's file and place before the text, and returns false.
bool tw_element_fail(const tw_element *element, const char *format, ...) TW_PRINTF_(2, 3);

/// Whether all is well so far, and `bytes` more are within `TW_MAX_TILED_MEMORY`.
bool tw_element_has_room(const tw_element *element, size_t bytes);

/// Zeroed items that last as long as the map, or NULL if there is no room or `count` is 0.
void *tw_element_alloc(const tw_element *element, int count, size_t item_size);

/// A copy that lasts as long as the map. NULL for NULL.
const char *tw_element_keep(const tw_element *element, const char *text);

const char *tw_element_name(const tw_element *element);
bool tw_element_is(const tw_element *element, const char *name);
char *tw_element_text(const tw_element *element); ///< It may be decoded in place.

// For all that follow, `element` may be NULL, and has nothing then.

/// The first child of that name, and the next sibling of the same name; or NULL.
const tw_element *tw_element_child(const tw_element *element, const char *name);
const tw_element *tw_element_next(const tw_element *element);
int tw_element_count(const tw_element *element, const char *name);

#define TW_EACH_ELEMENT(child, parent, name)                       \
    for (const tw_element *child = tw_element_child(parent, name); \
         child && !child->file->load->has_failed; child = tw_element_next(child))

/// NULL if it is absent or empty. The others give their fallback then.
const char *tw_attribute(const tw_element *element, const char *name);
bool tw_attribute_require(const tw_element *element, const char *name);
int tw_attribute_int(const tw_element *element, const char *name, int least, int most,
                     int fallback);
uint32_t tw_attribute_unsigned(const tw_element *element, const char *name); ///< Or 0.
float tw_attribute_float(const tw_element *element, const char *name, float fallback);
tw_vec2 tw_attribute_vec2(const tw_element *element, const char *x, const char *y,
                          tw_vec2 fallback);
bool tw_attribute_bool(const tw_element *element, const char *name, bool fallback);
tw_color tw_attribute_color(const tw_element *element, const char *name, tw_color fallback);

/// The index of its value among `choices`, which end with NULL. The fallback is 0.
int tw_attribute_choice(const tw_element *element, const char *name, const char *const *choices);
#define TW_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/// The file that it names, from the root of the assets. It lasts as long as the map.
const char *tw_attribute_path(const tw_element *element, const char *name);

/// Reads `length` bytes as a finite number, with or without blanks around it.
bool tw_tiled_number(const char *text, size_t length, double *number);
bool tw_tiled_float(const char *text, size_t length, float *value); ///< From -1e9 to 1e9.

static inline bool tw_is_blank(char character) {
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

// ---- Building ----------------------------------------------------------------------------------

/// Each fills `file->root` from UTF-8 with a zero after it, or fails. `was_utf16` says that it was
/// saved as UTF-16, whatever it declares.
void tw_tiled_parse_xml(tw_tiled_file *file, const char *text, size_t size, bool was_utf16);
void tw_tiled_parse_json(tw_tiled_file *file, const char *text, size_t size);

/// Adds a last child, or the root. Past a limit it fails too.
tw_element *tw_element_add(tw_tiled_file *file, tw_element *parent, const char *name,
                           const char *key, int place);

/// Only for the newest element, before any text is added. NULL is ignored.
void tw_element_set(tw_element *element, const char *name, const char *value);

/// Adds a string to the file, and returns its place for a `text_at`.
uint32_t tw_tiled_add_text(tw_tiled_file *file, const char *text, size_t length);
