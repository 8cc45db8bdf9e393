// Parses JSON with Jansson, within limits on its size, and finds the path to a value for a message.
#include "host/formats/json_file.h"
#include "base/memory.h"
#include "host/os/files/files.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void *allocate(size_t size) {
    return tw_realloc(NULL, size, 1);
}

// If it is refused memory, Jansson drops characters from a string and goes on. What it is given
// here still comes from `malloc`, and a game that has its own allocator for it sets that later.
TW_BEFORE_MAIN_(give_jansson_memory) {
    json_set_alloc_funcs(allocate, tw_free);
}

/// Jansson takes up to a hundred times a file's size, and cannot be given a budget of its own.
static bool check_limits(const tw_json_file *file, const char *text, size_t size) {
    int line = 1, depth = 0, values = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < size; i++) {
        char next = text[i];
        line += next == '\n';
        is_quoted ^= next == '"';
        if (is_quoted) {
            i += next == '\\';
            continue;
        }
        depth += (next == '{' || next == '[') - (next == '}' || next == ']');
        values += next == '{' ? 3 : next == '[' || next == ',';
        if (depth > TW_MAX_JSON_DEPTH)
            return tw_fail(file->failure, "%s:%d: JSON can be nested at most %d deep", file->name,
                           line, TW_MAX_JSON_DEPTH);
        if (values > TW_MAX_JSON_VALUES)
            return tw_fail(file->failure, "%s:%d: a JSON file can have at most %d values",
                           file->name, line, TW_MAX_JSON_VALUES);
    }
    return true;
}

static bool parse(tw_json_file *file, const char *text, size_t size) {
    if (size == 0)
        return tw_fail(file->failure, "%s: the file is empty", file->name);
    if (!check_limits(file, text, size))
        return false;

    json_error_t error;
    file->root = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!file->root)
        return tw_fail(file->failure, "%s:%d:%d: this is not valid JSON: %s", file->name,
                       error.line, error.column, error.text);
    if (json_is_object(file->root))
        return true;
    tw_fail(file->failure, "%s: the file must hold a JSON object, not %s", file->name,
            tw_json_kind(file->root));
    tw_json_close(file);
    return false;
}

bool tw_json_open(tw_json_file *file, const char *name, const void *bytes, size_t size,
                  tw_failure *failure) {
    *file = (tw_json_file){.name = name, .failure = failure};
    if (size > TW_MAX_JSON_BYTES)
        return tw_fail(failure, "%s: a JSON file can have at most %d MiB", name,
                       TW_MAX_JSON_BYTES >> 20);
    tw_bytes text = {bytes, size};
    tw_buffer converted = {0};
    tw_failure cause;
    bool is_open = tw_decode_text(&text, &converted, &cause)
                       ? parse(file, (const char *)text.data, text.size)
                       : tw_fail(failure, "%s: %s", name, cause.text);
    tw_buffer_free(&converted);
    return is_open;
}

void tw_json_close(tw_json_file *file) {
    json_decref(file->root);
    file->root = NULL;
}

/// Appends the path from `from` down to the object or array `wanted`, by searching the whole tree.
static bool find_path(tw_buffer *path, const json_t *from, const json_t *wanted) {
    if (from == wanted)
        return true;
    size_t size = path->size;
    for (size_t i = 0; i < json_array_size(from); i++) {
        tw_buffer_print(path, "[%zu]", i);
        if (find_path(path, json_array_get(from, i), wanted))
            return true;
        path->size = size;
    }
    json_t *object = (json_t *)from; // Jansson's iterators only read, but do not say so.
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        tw_buffer_print(path, "%s%.80s", size ? "." : "", json_object_iter_key(at));
        if (find_path(path, json_object_iter_value(at), wanted))
            return true;
        path->size = size;
    }
    return false;
}

bool tw_json_fail(tw_json_file *file, const json_t *within, const char *key, const char *format,
                  ...) {
    if (file->has_failed)
        return false;
    file->has_failed = true;
    tw_failure cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);

    tw_buffer path = {0};
    (void)find_path(&path, file->root, within);
    tw_buffer_print(&path, "%s%.80s", key && path.size ? "." : "", key ? key : "");
    tw_fail(file->failure, "%s: %.200s%s%s", file->name, (const char *)path.bytes,
            path.size ? ": " : "", cause.text);
    tw_buffer_free(&path);
    return false;
}

const char *tw_json_kind(const json_t *value) {
    return json_is_object(value)    ? "an object"
           : json_is_array(value)   ? "an array"
           : json_is_string(value)  ? "a string"
           : json_is_number(value)  ? "a number"
           : json_is_boolean(value) ? "true or false"
                                    : "null";
}

/// The member, if `tw_json_kind` calls it `kind`.
static json_t *get(tw_json_file *file, const json_t *object, const char *key, const char *kind) {
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (strcmp(tw_json_kind(value), kind) == 0)
        return value;
    tw_json_fail(file, object, key, "this must be %s, not %s", kind, tw_json_kind(value));
    return NULL;
}

bool tw_json_require(tw_json_file *file, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return (value && !json_is_null(value)) || tw_json_fail(file, object, key, "this is missing");
}

int tw_json_get_int(tw_json_file *file, const json_t *object, const char *key, int least, int most,
                    int fallback) {
    const json_t *value = get(file, object, key, "a number");
    double number = json_number_value(value);
    if (value && number >= least && number <= most && number == floor(number))
        return (int)number;
    if (value)
        tw_json_fail(file, object, key, "this must be a whole number from %d to %d, not %.15g",
                     least, most, number);
    return fallback;
}

bool tw_json_get_bool(tw_json_file *file, const json_t *object, const char *key, bool fallback) {
    const json_t *value = get(file, object, key, "true or false");
    return value ? json_is_true(value) : fallback;
}

const char *tw_json_get_text(tw_json_file *file, const json_t *object, const char *key,
                             const char *fallback) {
    const json_t *value = get(file, object, key, "a string");
    return value ? json_string_value(value) : fallback;
}

json_t *tw_json_get_object(tw_json_file *file, const json_t *object, const char *key) {
    return get(file, object, key, "an object");
}

json_t *tw_json_get_array(tw_json_file *file, const json_t *object, const char *key) {
    return get(file, object, key, "an array");
}

json_t *tw_json_object_at(tw_json_file *file, const json_t *array, size_t index) {
    json_t *value = json_array_get(array, index);
    if (json_is_object(value))
        return value;
    tw_json_fail(file, array, NULL, "element %zu must be an object, not %s", index,
                 tw_json_kind(value));
    return NULL;
}
