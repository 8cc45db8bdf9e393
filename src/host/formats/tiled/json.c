// Reads Tiled's JSON into the tree that the same map has as TMX, so that one reader serves both. A
// plain member becomes an attribute.
#include "base/memory.h"
#include "base/scan.h"
#include "host/formats/json_file.h"
#include "host/formats/tiled/tree.h"
#include "sim/assets/assets.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct json_reader {
    tw_tiled_file *file;
    TW_ARRAY(uint32_t) lifted; ///< Where each array of cells is among the file's strings.
    tw_buffer attribute;
} json_reader;

static bool has_failed(const json_reader *reader) {
    return reader->file->load->has_failed;
}

// ---- Cells -------------------------------------------------------------------------------------
//
// Jansson would take 40 bytes for each cell. An array of them is CSV between brackets, so it is
// lifted out beforehand, and a string with its number, after this character, is left in its place.

static const char lifted_mark = 1;

/// The bracket that opens `"data": [1, 2, ...]`, if that is at `text`. `*end` is after the `]`.
static const char *find_cells(const char *text, const char **end) {
    if (strncmp(text, "\"data\"", 6) != 0)
        return NULL;
    text += 6 + strspn(text + 6, " \t\r\n");
    if (*text != ':')
        return NULL;
    text += 1 + strspn(text + 1, " \t\r\n");
    if (*text != '[')
        return NULL;
    const char *first = text + 1 + strspn(text + 1, " \t\r\n");
    *end = first + strspn(first, "0123456789, \t\r\n") + 1;
    return (*end)[-1] == ']' && *first != ']' ? text : NULL;
}

/// Lines keep their numbers. With `only_blanks` columns do too, and nothing is kept.
static void lift_cells(json_reader *reader, tw_buffer *rest, const char *text, size_t size,
                       bool only_blanks) {
    const char *copied = text, *limit = text + size, *end = NULL;
    for (const char *at = text; at < limit && (at = memchr(at, '"', (size_t)(limit - at))); at++) {
        const char *start = at > text && at[-1] != '\\' ? find_cells(at, &end) : NULL;
        if (!start || reader->lifted.count == TW_MAX_JSON_VALUES)
            continue;
        tw_buffer_write(rest, copied, (size_t)(start - copied));
        if (only_blanks) {
            tw_buffer_write(rest, "0", 1);
        } else {
            tw_buffer_print(rest, "\"\\u%04x%u\"", (unsigned)lifted_mark, reader->lifted.count);
            uint32_t kept = tw_tiled_add_text(reader->file, start + 1, (size_t)(end - start - 2));
            *TW_PUSH(reader->lifted) = kept;
        }
        for (at = start + 1; at < end; at++)
            if (*at == '\n' || only_blanks)
                *tw_buffer_extend(rest, 1) = *at == '\n' ? '\n' : ' ';
        copied = end;
        at = end - 1;
    }
    tw_buffer_write(rest, copied, (size_t)(limit - copied));
}

// ---- Plain members -----------------------------------------------------------------------------

/// Digits that read back as `number`, though not always the fewest, which would take a dozen tries.
static void write_real(tw_buffer *out, double number) {
    char text[40];
    (void)snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number)
        (void)snprintf(text, sizeof text, "%.17g", number);
    size_t whole = strspn(text, "0123456789+-e"); // The locale's decimal point is next.
    const char *fraction = text + whole + strcspn(text + whole, "0123456789");
    tw_buffer_write(out, text, whole);
    tw_buffer_write(out, ".", *fraction ? 1 : 0);
    tw_buffer_write(out, fraction, strlen(fraction));
}

static void write_value(tw_buffer *out, const json_t *value) {
    if (json_is_integer(value))
        tw_buffer_print(out, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        write_real(out, json_real_value(value));
    else if (json_is_string(value) && !strchr(json_string_value(value), ','))
        tw_buffer_print(out, "%s", json_string_value(value));
    else
        tw_buffer_print(out, "%s",
                        json_is_boolean(value) ? (json_is_true(value) ? "true" : "false")
                                               : tw_json_kind(value));
}

/// The value as an XML attribute would spell it. It lasts until the next call. NULL for null.
static const char *attribute_text(json_reader *reader, const json_t *value) {
    if (!value || json_is_null(value) || json_is_string(value))
        return json_string_value(value);
    reader->attribute.size = 0;
    write_value(&reader->attribute, value);
    tw_buffer_write(&reader->attribute, "", 1);
    return (const char *)reader->attribute.bytes;
}

static void copy_member(json_reader *reader, tw_element *element, const char *name,
                        const json_t *object, const char *key) {
    tw_element_set(element, name, attribute_text(reader, json_object_get(object, key)));
}

/// The member if it is of that type. Any other but null fails.
static json_t *get_member(const tw_element *element, const json_t *object, const char *key,
                          json_type type) {
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_typeof(value) == type)
        return value;
    tw_element_fail(element, "\"%s\" cannot be %s", key, tw_json_kind(value));
    return NULL;
}

// ---- Properties --------------------------------------------------------------------------------

static void add_named_values(json_reader *reader, tw_element *owner, const char *key,
                             json_t *values, const json_t *types);

/// The members of a class are written without their types.
static const char *type_of(const json_t *value) {
    double number = json_real_value(value);
    bool is_whole = json_is_number(value) && number == floor(number) && fabs(number) <= 1e15;
    return json_is_object(value)    ? "class"
           : json_is_array(value)   ? "list"
           : is_whole               ? "int"
           : json_is_real(value)    ? "float"
           : json_is_boolean(value) ? "bool"
                                    : "string";
}

static void set_value(json_reader *reader, tw_element *property, const json_t *type, json_t *value);

/// From `{"name": ..., "type": ..., "value": ...}`.
static void set_described_value(json_reader *reader, tw_element *property, const json_t *object) {
    copy_member(reader, property, "name", object, "name");
    copy_member(reader, property, "propertytype", object, "propertytype");
    copy_member(reader, property, "propertytype", object, "propertyType"); // A project's spelling.
    set_value(reader, property, json_object_get(object, "type"), json_object_get(object, "value"));
}

static void set_value(json_reader *reader, tw_element *property, const json_t *type,
                      json_t *value) {
    tw_element_set(property, "type", type ? attribute_text(reader, type) : type_of(value));
    tw_element_set(property, "untyped", type ? NULL : "true");
    tw_element_set(property, "value", attribute_text(reader, value));
    if (json_is_object(value))
        add_named_values(reader, property, "value", value, NULL);
    for (size_t i = 0; i < json_array_size(value) && !has_failed(reader); i++) {
        json_t *entry = json_array_get(value, i);
        tw_element *item = tw_element_add(reader->file, property, "item", "value", (int)i);
        if (json_object_get(entry, "type") && json_object_get(entry, "value"))
            set_described_value(reader, item, entry);
        else
            set_value(reader, item, NULL, entry);
    }
}

static void add_named_values(json_reader *reader, tw_element *owner, const char *key,
                             json_t *values, const json_t *types) {
    tw_element *list = tw_element_add(reader->file, owner, "properties", key, -1);
    for (void *at = json_object_iter(values); at && !has_failed(reader);
         at = json_object_iter_next(values, at)) {
        const char *name = json_object_iter_key(at);
        tw_element *property = tw_element_add(reader->file, list, "property", NULL, -1);
        tw_element_set(property, "name", name);
        set_value(reader, property, json_object_get(types, name), json_object_iter_value(at));
    }
}

static void add_described_values(json_reader *reader, tw_element *owner, const char *key,
                                 const json_t *values) {
    tw_element *list = tw_element_add(reader->file, owner, "properties", key, -1);
    for (size_t i = 0; i < json_array_size(values) && !has_failed(reader); i++)
        set_described_value(reader, tw_element_add(reader->file, list, "property", NULL, (int)i),
                            json_array_get(values, i));
}

// ---- A project ---------------------------------------------------------------------------------

static void add_words(json_reader *reader, tw_element *type, const json_t *object,
                      const char *key) {
    const json_t *words = get_member(type, object, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(words) && !has_failed(reader); i++)
        tw_element_set(tw_element_add(reader->file, type, key, key, (int)i), "name",
                       attribute_text(reader, json_array_get(words, i)));
}

/// TMX has no form for these. A class's members are its properties.
static void add_property_types(json_reader *reader, tw_element *project, const json_t *object) {
    static const char *const attributes[] = {"name", "type", "valuesAsFlags"};
    const json_t *types = get_member(project, object, "propertyTypes", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(types) && !has_failed(reader); i++) {
        const json_t *entry = json_array_get(types, i);
        tw_element *type = tw_element_add(reader->file, project, "type", "propertyTypes", (int)i);
        for (int a = 0; a < TW_COUNT(attributes); a++)
            copy_member(reader, type, attributes[a], entry, attributes[a]);
        tw_element_set(type, "anywhere", json_object_get(entry, "useAs") ? NULL : "true");
        add_words(reader, type, entry, "useAs");
        add_words(reader, type, entry, "values");
        add_described_values(reader, type, "members",
                             get_member(type, entry, "members", JSON_ARRAY));
    }
}

// ---- Elements ----------------------------------------------------------------------------------

static void fill(json_reader *reader, tw_element *element, json_t *object);

static const char *layer_name(const json_t *layer) {
    const char *type = json_string_value(json_object_get(layer, "type"));
    static const char *const names[] = {"objectgroup", "imagelayer", "group"};
    for (int i = 0; type && i < TW_COUNT(names); i++)
        if (strcmp(type, names[i]) == 0)
            return names[i];
    return type && strcmp(type, "tilelayer") == 0 ? "layer" : "unknown";
}

/// A `name` of NULL is for layers, which say what they are.
static void add_each(json_reader *reader, tw_element *parent, const json_t *object, const char *key,
                     const char *name) {
    const json_t *array = get_member(parent, object, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(array) && !has_failed(reader); i++) {
        json_t *entry = json_array_get(array, i);
        tw_element *child =
            tw_element_add(reader->file, parent, name ? name : layer_name(entry), key, (int)i);
        fill(reader, child, entry);
        if (tw_element_is(child, "unknown") && tw_attribute_require(child, "type"))
            tw_element_fail(child, "layers of the type \"%.40s\" are not supported",
                            tw_attribute(child, "type"));
    }
}

/// Gives the newest element the cells that are in `data`.
static void set_cells(json_reader *reader, tw_element *element, const json_t *object) {
    const json_t *data = json_object_get(object, "data");
    const char *text = json_string_value(data);
    uint64_t index;
    if (text && text[0] == lifted_mark && tw_parse_unsigned(text + 1, &index) &&
        index < reader->lifted.count) {
        element->text_at = reader->lifted.items[index];
    } else if (text) {
        tw_element_set(element, "encoding", "base64");
        element->text_at = tw_tiled_add_text(reader->file, text, strlen(text));
    } else if (get_member(element, object, "data", JSON_ARRAY)) {
        element->text_at = (uint32_t)reader->file->strings.size;
        for (size_t i = 0; i < json_array_size(data); i++) {
            const json_t *cell = json_array_get(data, i);
            write_value(&reader->file->strings, cell);
            tw_buffer_write(&reader->file->strings, ",", 1);
            double gid = json_number_value(cell);
            if (gid < 0 || gid > UINT32_MAX || gid != floor(gid))
                break; // The layer will be refused at this cell.
        }
        tw_tiled_add_text(reader->file, "", 0);
    }
}

static void add_data(json_reader *reader, tw_element *layer, const json_t *object) {
    bool has_chunks = json_object_get(object, "chunks");
    if (!has_chunks && !json_object_get(object, "data"))
        return;
    tw_element *data = tw_element_add(reader->file, layer, "data", NULL, -1);
    copy_member(reader, data, "compression", object, "compression");
    set_cells(reader, data, object);
    add_each(reader, data, object, "chunks", "chunk");
}

static void add_image(json_reader *reader, tw_element *owner, const json_t *object) {
    if (!get_member(owner, object, "image", JSON_STRING))
        return;
    tw_element *image = tw_element_add(reader->file, owner, "image", "image", -1);
    copy_member(reader, image, "source", object, "image");
    copy_member(reader, image, "width", object, "imagewidth");
    copy_member(reader, image, "height", object, "imageheight");
    copy_member(reader, image, "trans", object, "transparentcolor");
}

static void add_shape(json_reader *reader, tw_element *owner, const json_t *object) {
    static const char *const flags[] = {"ellipse", "capsule", "point"};
    for (int i = 0; i < TW_COUNT(flags); i++)
        if (tw_attribute_bool(owner, flags[i], false))
            tw_element_add(reader->file, owner, flags[i], flags[i], -1);

    const char *kind = json_object_get(object, "polygon") ? "polygon" : "polyline";
    const json_t *points = get_member(owner, object, kind, JSON_ARRAY);
    if (!points)
        return;
    tw_buffer text = {0};
    for (size_t i = 0; i < 2 * json_array_size(points); i++) {
        write_value(&text, json_object_get(json_array_get(points, i / 2), i % 2 ? "y" : "x"));
        tw_buffer_print(&text, i % 2 ? " " : ",");
    }
    tw_element_set(tw_element_add(reader->file, owner, kind, kind, -1), "points",
                   (const char *)text.bytes);
    tw_buffer_free(&text);
}

/// Before Tiled 1.2 tiles were keyed by their ids, and their properties were kept apart.
static void add_keyed_tiles(json_reader *reader, tw_element *tileset, const json_t *object) {
    json_t *tiles = json_object_get(object, "tiles");
    json_t *values = get_member(tileset, object, "tileproperties", JSON_OBJECT);
    const json_t *types = json_object_get(object, "tilepropertytypes");
    for (int pass = 0; pass < 2; pass++) {
        json_t *keyed = pass ? values : tiles;
        for (void *at = json_object_iter(keyed); at && !has_failed(reader);
             at = json_object_iter_next(keyed, at)) {
            const char *id = json_object_iter_key(at);
            if (pass && json_object_get(tiles, id))
                continue;
            tw_element *tile = tw_element_add(reader->file, tileset, "tile", "tiles", -1);
            tw_element_set(tile, "id", id);
            if (!pass)
                fill(reader, tile, json_object_iter_value(at));
            add_named_values(reader, tile, NULL, json_object_get(values, id),
                             json_object_get(types, id));
        }
    }
}

static void add_children(json_reader *reader, tw_element *element, json_t *object) {
    static const char *const singles[] = {"tileoffset", "grid",    "objectgroup",
                                          "object",     "tileset", "text"};
    for (int i = 0; i < TW_COUNT(singles); i++) {
        json_t *child = get_member(element, object, singles[i], JSON_OBJECT);
        if (child && !has_failed(reader))
            fill(reader, tw_element_add(reader->file, element, singles[i], singles[i], -1), child);
    }
    json_t *values = json_object_get(object, "properties");
    if (json_is_object(values)) // Before Tiled 1.2.
        add_named_values(reader, element, "properties", values,
                         json_object_get(object, "propertytypes"));
    else if (get_member(element, object, "properties", JSON_ARRAY))
        add_described_values(reader, element, "properties", values);
    add_image(reader, element, object);
    add_each(reader, element, object, "tilesets", "tileset");
    add_each(reader, element, object, "layers", NULL);
    add_each(reader, element, object, "objects", "object");
    if (json_object_get(object, "animation"))
        add_each(reader, tw_element_add(reader->file, element, "animation", NULL, -1), object,
                 "animation", "frame");
    if (tw_element_is(element, "layer"))
        add_data(reader, element, object);
    if (tw_element_is(element, "object"))
        add_shape(reader, element, object);
    if (tw_element_is(element, "tileset"))
        add_keyed_tiles(reader, element, object);
    if (tw_element_is(element, "tileset") && !json_is_object(json_object_get(object, "tiles")))
        add_each(reader, element, object, "tiles", "tile");
}

static void fill(json_reader *reader, tw_element *element, json_t *object) {
    if (!json_is_object(object))
        tw_element_fail(element, "this must be an object, not %s", tw_json_kind(object));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (strcmp(json_object_iter_key(at), "data") != 0)
            tw_element_set(element, json_object_iter_key(at),
                           attribute_text(reader, json_object_iter_value(at)));

    if (tw_element_is(element, "chunk")) {
        set_cells(reader, element, object);
    } else if (tw_element_is(element, "text")) {
        const json_t *text = get_member(element, object, "text", JSON_STRING);
        if (text)
            element->text_at =
                tw_tiled_add_text(reader->file, json_string_value(text), json_string_length(text));
    } else if (!tw_element_is(element, "unknown")) {
        add_children(reader, element, object);
    }
}

/// Before Tiled 1.0 a file did not state its type, which its members then show.
static const char *root_name(const json_t *root) {
    static const char *const signs[][2] = {
        {"layers", "map"},     {"object", "template"},   {"maps", "world"},
        {"patterns", "world"}, {"tilewidth", "tileset"},
    };
    const char *type = json_string_value(json_object_get(root, "type"));
    for (int i = 0; i < TW_COUNT(signs); i++)
        if (type ? strcmp(type, signs[i][1]) == 0 : json_object_get(root, signs[i][0]) != NULL)
            return signs[i][1];
    return "unknown";
}

void tw_tiled_parse_json(tw_tiled_file *file, const char *text, size_t size) {
    json_reader reader = {.file = file};
    tw_buffer rest = {0};
    tw_json_file json;
    lift_cells(&reader, &rest, text, size, false);
    bool is_open = tw_json_open(&json, file->name, rest.bytes, rest.size, file->load->failure);
    if (!is_open && reader.lifted.count > 0) { // Fail again, for the true column.
        tw_buffer_free(&file->strings);
        rest.size = reader.lifted.count = 0;
        lift_cells(&reader, &rest, text, size, true);
        tw_json_open(&json, file->name, rest.bytes, rest.size, file->load->failure);
    }
    tw_buffer_free(&rest);

    if (is_open && tw_name_extension_in(file->name, TW_TILED_PROJECT) > 0)
        add_property_types(&reader, tw_element_add(file, NULL, "project", NULL, -1), json.root);
    else if (is_open)
        fill(&reader, tw_element_add(file, NULL, root_name(json.root), NULL, -1), json.root);
    else
        file->load->has_failed = true;
    tw_json_close(&json);
    tw_buffer_free(&reader.attribute);
    tw_free(reader.lifted.items);
}
