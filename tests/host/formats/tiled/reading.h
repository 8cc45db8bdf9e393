// Maps read from text, and what was said if they were refused.
#pragma once

#include "base/buffer.h"
#include "host/formats/readers.h"
#include "support/memory_host.h"
#include "support/test.h"

// Quotes are written as ' in all of these texts, which are then changed for the reader.
#define MAP_OF(attributes, inside) \
    "<map width='3' height='2' tilewidth='8' tileheight='8' " attributes ">" inside "</map>"
#define SHEET "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"
#define MAP(inside) MAP_OF("", SHEET inside)
#define DATA(attributes, text) MAP("\n<layer>\n<data " attributes ">" text "</data></layer>")
#define OBJECTS(inside) MAP("<objectgroup>" inside "</objectgroup>")
#define JSON_OF(members) "{'width': 3, 'height': 2, 'tilewidth': 8, 'tileheight': 8, " members "}"
#define JSON(layers)                                                                             \
    JSON_OF("'tilesets': [{'firstgid': 1, 'image': 'a.png', 'tilewidth': 8, 'tileheight': 8}], " \
            "'layers': [" layers "]")

static tw_asset *loaded;
static tw_failure failure;

static inline void *load_map(tw_loader *loader, const char *name, tw_failure *why) {
    return tw_tiled_read(loader, name, why);
}

static inline void unload_map(void *map) {
    tw_map_data_destroy(map);
}

/// It lasts until the next is read.
static inline const tw_map_data *read_from(const tw_host *host, const char *name) {
    static const tw_asset_type type = {.name = "map", .load = load_map, .unload = unload_map};
    tw_asset_free(loaded);
    failure.text[0] = '\0';
    loaded = tw_asset_load(host, &type, name, &failure);
    return tw_asset_data(loaded);
}

static inline tw_buffer with_quotes(const char *text) {
    tw_buffer copy = {0};
    tw_buffer_print(&copy, "%s", text);
    for (size_t i = 0; i < copy.size; i++)
        copy.bytes[i] = copy.bytes[i] == '\'' ? '"' : copy.bytes[i];
    return copy;
}

/// The texts are the files "maps/a", "maps/b" and "parts/c".
static inline const tw_map_data *try_texts(const char *a, const char *b, const char *c) {
    tw_buffer texts[] = {with_quotes(a), with_quotes(b ? b : ""), with_quotes(c ? c : "")};
    memory_file files[] = {{"maps/a", texts[0].bytes, 0},
                           {"maps/b", b ? texts[1].bytes : NULL, 0},
                           {"parts/c", c ? texts[2].bytes : NULL, 0},
                           {0}};
    tw_host host = memory_host(files);
    const tw_map_data *map = read_from(&host, "maps/a");
    for (int i = 0; i < TW_COUNT(texts); i++)
        tw_buffer_free(&texts[i]);
    return map;
}

static inline const tw_map_data *read_texts(const char *a, const char *b, const char *c) {
    const tw_map_data *map = try_texts(a, b, c);
    assert_string_equal(failure.text, "");
    return map;
}

static inline const tw_map_data *read_text(const char *text) {
    return read_texts(text, NULL, NULL);
}

#define assert_refused(text, message) assert_refused_with(text, NULL, message)
#define assert_refused_with(map, other, message) \
    (assert_null(try_texts(map, other, NULL)), assert_contains(failure.text, message))

static inline int forget_map(void **state) {
    tw_asset_free(loaded);
    return 0;
}
