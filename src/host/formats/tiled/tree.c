// Opens one of Tiled's files, hands it to xml.c or json.c, and holds the tree that they build.
#include "host/formats/tiled/tree.h"
#include "host/os/files/files.h"
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// ---- Errors and limits -------------------------------------------------------------------------

static void print_path(tw_buffer *path, const tw_element *element) {
    if (element->parent)
        print_path(path, element->parent);
    if (element->key)
        tw_buffer_print(path, "%s%s", path->size ? "." : "", element->key);
    if (element->place >= 0)
        tw_buffer_print(path, "[%d]", element->place);
}

bool tw_element_fail(const tw_element *element, const char *format, ...) {
    const tw_tiled_file *file = element->file;
    if (file->load->has_failed)
        return false;
    file->load->has_failed = true;
    tw_failure cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    if (!file->is_json)
        return tw_fail(file->load->failure, "%s:%d: <%.40s>: %s", file->name, element->place,
                       tw_element_name(element), cause.text);

    const size_t longest = 160;
    tw_buffer path = {0};
    print_path(&path, element);
    size_t cut = path.size > longest ? path.size - longest : 0;
    tw_fail(file->load->failure, "%s: %s%s: %s", file->name, cut ? "..." : "",
            path.size ? (const char *)path.bytes + cut : "at the top", cause.text);
    tw_buffer_free(&path);
    return false;
}

bool tw_element_has_room(const tw_element *element, size_t bytes) {
    const tw_tiled_load *load = element->file->load;
    size_t taken = load->file_bytes + load->tree_bytes + tw_map_data_bytes(load->map);
    if (taken + bytes > TW_MAX_TILED_MEMORY)
        tw_element_fail(element, "reading a map can take at most %d MiB of memory",
                        TW_MAX_TILED_MEMORY >> 20);
    return !load->has_failed;
}

void *tw_element_alloc(const tw_element *element, int count, size_t item_size) {
    if (count == 0 || !tw_element_has_room(element, (size_t)count * item_size))
        return NULL;
    return tw_map_data_alloc(element->file->load->map, (size_t)count, item_size);
}

const char *tw_element_keep(const tw_element *element, const char *text) {
    if (!text || !tw_element_has_room(element, strlen(text)))
        return NULL;
    return tw_map_data_text(element->file->load->map, text, strlen(text));
}

// ---- Building ----------------------------------------------------------------------------------

uint32_t tw_tiled_add_text(tw_tiled_file *file, const char *text, size_t length) {
    uint32_t at = (uint32_t)file->strings.size;
    tw_buffer_write(&file->strings, text, length);
    tw_buffer_write(&file->strings, "", 1);
    return at;
}

tw_element *tw_element_add(tw_tiled_file *file, tw_element *parent, const char *name,
                           const char *key, int place) {
    tw_element *element = tw_arena_alloc(&file->elements, sizeof *element);
    *element = (tw_element){
        .file = file,
        .parent = parent,
        .key = key,
        .place = place,
        .depth = parent ? parent->depth + 1 : 1,
        .name_at = tw_tiled_add_text(file, name, strlen(name)),
    };
    tw_tiled_add_text(file, "", 0);
    file->tree_bytes += sizeof *element;
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    } else {
        file->root = element;
    }

    if (element->depth > TW_MAX_TILED_DEPTH)
        tw_element_fail(element, "elements can be nested at most %d deep", TW_MAX_TILED_DEPTH);
    if (++file->load->element_count > TW_MAX_TILED_ELEMENTS)
        tw_element_fail(element, "a map can have at most %d elements", TW_MAX_TILED_ELEMENTS);
    return element;
}

void tw_element_set(tw_element *element, const char *name, const char *value) {
    if (!value || !name[0])
        return;
    tw_tiled_file *file = element->file;
    assert(file->strings.size > element->name_at && !file->strings.bytes[file->strings.size - 1]);
    file->strings.size--; // The empty name that ends the attributes.
    tw_tiled_add_text(file, name, strlen(name));
    tw_tiled_add_text(file, value, strlen(value));
    tw_tiled_add_text(file, "", 0);
}

// ---- Walking -----------------------------------------------------------------------------------

const char *tw_element_name(const tw_element *element) {
    return (const char *)element->file->strings.bytes + element->name_at;
}

bool tw_element_is(const tw_element *element, const char *name) {
    return strcmp(tw_element_name(element), name) == 0;
}

char *tw_element_text(const tw_element *element) {
    return (char *)element->file->strings.bytes + element->text_at;
}

static const tw_element *first_named(const tw_element *element, const char *name) {
    while (element && !tw_element_is(element, name))
        element = element->next;
    return element;
}

const tw_element *tw_element_child(const tw_element *element, const char *name) {
    return element ? first_named(element->first_child, name) : NULL;
}

const tw_element *tw_element_next(const tw_element *element) {
    return element ? first_named(element->next, tw_element_name(element)) : NULL;
}

int tw_element_count(const tw_element *element, const char *name) {
    int count = 0;
    TW_EACH_ELEMENT(child, element, name)
        count++;
    return count;
}

// ---- Files -------------------------------------------------------------------------------------

/// Fails with a cause that is in no element.
static void fail_file(const tw_tiled_file *file, const char *cause) {
    file->load->has_failed = true;
    tw_fail(file->load->failure, "%s: %s", file->name, cause);
}

static void parse(tw_tiled_file *file, const char *text, size_t size, bool was_utf16) {
    size_t start = strspn(text, " \t\r\n");
    file->is_json = text[start] == '{' || text[start] == '[';
    tw_tiled_add_text(file, "", 0); // What a `text_at` of zero means.
    if (file->is_json)
        tw_tiled_parse_json(file, text, size);
    else if (text[start] == '<')
        tw_tiled_parse_xml(file, text, size, was_utf16);
    else if (start >= size)
        fail_file(file, "the file is empty");
    else
        fail_file(file, "this is not a Tiled file: it starts as neither XML nor JSON does");
}

static void check_kind(const tw_element *root, const char *kind) {
    if (tw_element_is(root, "world"))
        tw_element_fail(root, "Tiled's worlds are not supported; load each map by itself");
    else if (tw_element_is(root, "unknown"))
        tw_element_fail(root, "this JSON is not a Tiled %s", kind);
    else if (!tw_element_is(root, kind))
        tw_element_fail(root, "this is a \"%.40s\" file, where a %s is needed",
                        tw_element_name(root), kind);
}

const tw_element *tw_tiled_open(tw_tiled_file *file, tw_tiled_load *load, const char *name,
                                const char *kind, const tw_element *user) {
    *file = (tw_tiled_file){.load = load, .name = name};
    if (load->has_failed)
        return NULL;
    tw_bytes bytes;
    tw_failure cause;
    if (!tw_loader_file(load->loader, name, &bytes, &cause)) {
        if (user)
            tw_element_fail(user, "cannot read the %s \"%s\": %s", kind, name, cause.text);
        else if (strstr(cause.text, name))
            tw_fail(load->failure, "%s", cause.text);
        else
            fail_file(file, cause.text);
        load->has_failed = true;
        return NULL;
    }

    load->file_bytes += bytes.size;
    tw_buffer converted = {0};
    if (tw_decode_text(&bytes, &converted, &cause))
        parse(file, (const char *)bytes.data, bytes.size, converted.bytes != NULL);
    else
        fail_file(file, cause.text);
    tw_buffer_free(&converted);
    file->tree_bytes += file->strings.size;
    load->tree_bytes += file->tree_bytes;
    if (!load->has_failed)
        check_kind(file->root, kind);
    return load->has_failed ? NULL : file->root;
}

void tw_tiled_close(tw_tiled_file *file) {
    file->load->tree_bytes -= file->tree_bytes;
    tw_arena_free(&file->elements);
    tw_buffer_free(&file->strings);
}
