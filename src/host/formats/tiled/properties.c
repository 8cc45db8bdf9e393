// Reads custom properties of every type, and fills in the defaults that a class gives them.
#include "base/hash.h"
#include "base/scan.h"
#include "host/formats/tiled/reader.h"
#include <math.h>
#include <string.h>

static tw_property read_property(const tw_element *element, const tw_property *declared);

static void read_number(const tw_element *element, const char *text, tw_property *property) {
    bool is_whole = property->kind != TW_PROPERTY_FLOAT;
    if (is_whole && tw_parse_int(text, &property->integer)) {
        property->number = (double)property->integer;
        return;
    }
    double number = 0;
    if (!tw_tiled_number(text, strlen(text), &number) ||
        (is_whole && (number != floor(number) || fabs(number) > 1e15))) {
        tw_element_fail(element, "the property \"%.80s\" must be a %snumber, not \"%.40s\"",
                        property->name ? property->name : "", is_whole ? "whole " : "", text);
        return;
    }
    property->number = number;
    property->integer = is_whole ? (int64_t)number : 0;
}

static tw_properties read_list(const tw_element *list) {
    tw_property *items = tw_element_alloc(list, tw_element_count(list, "item"), sizeof *items);
    int count = 0;
    TW_EACH_ELEMENT(item, items ? list : NULL, "item")
        items[count++] = read_property(item, NULL);
    return (tw_properties){items, count};
}

static void read_other_kind(const tw_element *element, const char *text, tw_property *property) {
    const size_t longest_file = 1024;
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (property->kind == TW_PROPERTY_INT)
        property->other_kind = TW_PROPERTY_OBJECT;
    if (property->kind != TW_PROPERTY_STRING)
        return;
    if (!*text || ((digits == 6 || digits == 8) && !text[1 + digits])) {
        property->other_kind = TW_PROPERTY_COLOR;
        property->color = tw_attribute_color(element, "value", TW_TRANSPARENT);
    } else if (strchr(text, '.') && strlen(text) <= longest_file) {
        property->file = tw_attribute_path(element, "value");
        property->other_kind = property->file ? TW_PROPERTY_FILE : TW_PROPERTY_STRING;
    }
}

/// Whether JSON writes a value of that kind as it has written one that reads as `written`. If not,
/// the class has changed since the map was saved.
static bool is_written_as(tw_property_kind kind, tw_property_kind written) {
    switch (kind) {
    case TW_PROPERTY_COLOR:
    case TW_PROPERTY_FILE: return written == TW_PROPERTY_STRING;
    case TW_PROPERTY_FLOAT: return written == TW_PROPERTY_FLOAT || written == TW_PROPERTY_INT;
    case TW_PROPERTY_OBJECT: return written == TW_PROPERTY_INT;
    default: return written == kind;
    }
}

typedef struct property_set {
    tw_property *items;
    int count;
    tw_map indices;
} property_set;

static uint64_t key_of(const char *name) {
    return tw_hash_name(name ? name : "");
}

static void set_property(property_set *set, tw_property property) {
    uint64_t key = key_of(property.name);
    uint32_t index = tw_map_get(&set->indices, key);
    if (index == TW_MISSING)
        tw_map_put(&set->indices, key, index = (uint32_t)set->count++);
    set->items[index] = property;
}

static tw_properties read_all(const tw_element *owner, tw_properties inherited,
                              tw_properties declared) {
    int own_count = 0;
    TW_EACH_ELEMENT(list, owner, "properties")
        own_count += tw_element_count(list, "property");
    if (own_count == 0)
        return inherited;
    property_set set = {
        .items = tw_element_alloc(owner, inherited.count + own_count, sizeof *set.items)};
    if (!set.items)
        return inherited;

    for (int i = 0; i < inherited.count; i++)
        set_property(&set, inherited.items[i]);
    tw_map members = {0};
    for (int i = 0; i < declared.count; i++)
        tw_map_put(&members, key_of(declared.items[i].name), (uint32_t)i);
    TW_EACH_ELEMENT(list, owner, "properties")
        TW_EACH_ELEMENT(element, list, "property") {
            uint32_t index = tw_map_get(&members, key_of(tw_attribute(element, "name")));
            const tw_property *member = index == TW_MISSING ? NULL : &declared.items[index];
            if (tw_attribute_require(element, "name"))
                set_property(&set, read_property(element, member));
        }
    tw_map_free(&members);
    tw_map_free(&set.indices);
    return (tw_properties){set.items, set.count};
}

static tw_properties read_members(const tw_element *element, const char *class_name) {
    tw_properties declared = tw_tiled_class_members(element, class_name, "property");
    return tw_tiled_inherit(element, read_all(element, (tw_properties){0}, declared), declared);
}

/// `declared` is the member of a class that it sets, or NULL.
static tw_property read_property(const tw_element *element, const tw_property *declared) {
    tw_property property = {0};
    property.name = tw_element_keep(element, tw_attribute(element, "name"));
    property.type_name = tw_element_keep(element, tw_attribute(element, "propertytype"));
    property.kind = (tw_property_kind)tw_attribute_choice(
        element, "type",
        TW_CHOICES("string", "int", "float", "bool", "color", "file", "object", "class", "list"));
    bool is_untyped = tw_attribute(element, "untyped");
    if (is_untyped && declared && is_written_as(declared->kind, property.kind)) {
        property.kind = declared->kind;
        property.type_name = declared->type_name;
        is_untyped = false;
    }
    // A string of several lines is written as the element's text.
    const char *value = tw_attribute(element, "value");
    const char *text = value ? value : tw_element_text(element);
    switch (property.kind) {
    case TW_PROPERTY_STRING: property.text = tw_element_keep(element, text); break;
    case TW_PROPERTY_INT:
    case TW_PROPERTY_FLOAT:
    case TW_PROPERTY_OBJECT: read_number(element, *text ? text : "0", &property); break;
    case TW_PROPERTY_BOOL:
        property.integer = tw_attribute_bool(element, "value", tw_same_letters(text, "true"));
        property.number = (double)property.integer;
        break;
    case TW_PROPERTY_COLOR:
        property.color = tw_attribute_color(element, "value", TW_TRANSPARENT);
        break;
    case TW_PROPERTY_FILE: property.text = tw_attribute_path(element, "value"); break;
    case TW_PROPERTY_CLASS: property.members = read_members(element, property.type_name); break;
    case TW_PROPERTY_LIST: property.members = read_list(element); break;
    }
    if (property.kind == TW_PROPERTY_INT)
        property.text = tw_tiled_enum_names(element, property.type_name, property.integer);
    if (is_untyped)
        read_other_kind(element, text, &property);
    return property;
}

tw_properties tw_tiled_properties(const tw_element *owner, tw_properties inherited) {
    return read_all(owner, inherited, (tw_properties){0});
}

tw_properties tw_tiled_inherit(const tw_element *owner, tw_properties own, tw_properties others) {
    int most = others.count > 0 ? own.count + others.count : 0;
    property_set set = {.items = tw_element_alloc(owner, most, sizeof *set.items)};
    if (!set.items)
        return own;
    for (int i = 0; i < own.count; i++)
        set_property(&set, own.items[i]);
    for (int i = 0; i < others.count; i++) {
        tw_property other = others.items[i];
        other.is_inherited = true;
        if (tw_map_get(&set.indices, key_of(other.name)) == TW_MISSING)
            set_property(&set, other);
    }
    tw_map_free(&set.indices);
    return (tw_properties){set.items, set.count};
}

tw_properties tw_tiled_classed_properties(const tw_element *owner, const char *class_name,
                                          const char *use) {
    tw_properties own = tw_tiled_properties(owner, (tw_properties){0});
    return tw_tiled_inherit(owner, own, tw_tiled_class_members(owner, class_name, use));
}
