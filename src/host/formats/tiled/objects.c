// Reads a map's objects and a tile's collision shapes, and the templates that they start from.
#include "base/hash.h"
#include "host/formats/tiled/reader.h"
#include "sim/physics/tiles/tiles.h"
#include <string.h>

const char *tw_tiled_class(const tw_element *element) {
    const char *name = tw_attribute(element, "class");
    return tw_element_keep(element, name ? name : tw_attribute(element, "type"));
}

static void read_points(const tw_element *element, tw_object_data *object) {
    const char *text = tw_attribute(element, "points");
    int count = 0;
    for (const char *at = text; at && *at; at++)
        count += *at == ',';
    tw_vec2 *points = tw_element_alloc(element, count, sizeof *points);
    for (int i = 0; text && *(text += strspn(text, " ")); i++) {
        size_t x_length = strcspn(text, ",");
        const char *y = text + x_length + (text[x_length] == ',');
        y += strspn(y, " ");
        size_t y_length = strcspn(y, " ");
        if (!points || i == count || !tw_tiled_float(text, x_length, &points[i].x) ||
            !tw_tiled_float(y, y_length, &points[i].y)) {
            tw_element_fail(element, "point %d must be two numbers, x and y, not \"%.20s\"", i,
                            text);
            return;
        }
        text = y + y_length;
    }
    object->points = points;
    object->point_count = count;
}

static const tw_object_text *read_text(const tw_element *element) {
    static const float alignments[] = {0, 0.5f, 1, 0};
    tw_object_text *text = tw_element_alloc(element, 1, sizeof *text);
    if (!text)
        return NULL;
    const char *family = tw_attribute(element, "fontfamily");
    text->text = tw_element_keep(element, tw_element_text(element));
    text->font_family = family ? tw_element_keep(element, family) : "sans-serif";
    text->pixel_size = tw_attribute_float(element, "pixelsize", 16);
    text->color = tw_attribute_color(element, "color", TW_BLACK);
    text->align.x = alignments[tw_attribute_choice(
        element, "halign", TW_CHOICES("left", "center", "right", "justify"))];
    text->align.y =
        alignments[tw_attribute_choice(element, "valign", TW_CHOICES("top", "center", "bottom"))];
    text->wraps = tw_attribute_bool(element, "wrap", false);
    text->is_bold = tw_attribute_bool(element, "bold", false);
    text->is_italic = tw_attribute_bool(element, "italic", false);
    text->is_underlined = tw_attribute_bool(element, "underline", false);
    text->is_struck_out = tw_attribute_bool(element, "strikeout", false);
    return text;
}

static void read_shape(const tw_element *element, tw_object_data *object) {
    static const char *const names[] = {
        [TW_OBJECT_ELLIPSE] = "ellipse",   [TW_OBJECT_CAPSULE] = "capsule",
        [TW_OBJECT_POINT] = "point",       [TW_OBJECT_POLYGON] = "polygon",
        [TW_OBJECT_POLYLINE] = "polyline", [TW_OBJECT_TEXT] = "text",
    };
    for (int shape = 0; shape < TW_COUNT(names); shape++) {
        const tw_element *child = names[shape] ? tw_element_child(element, names[shape]) : NULL;
        if (!child)
            continue;
        object->shape = (tw_object_shape)shape;
        object->point_count = 0;
        object->text = shape == TW_OBJECT_TEXT ? read_text(child) : NULL;
        if (shape == TW_OBJECT_POLYGON || shape == TW_OBJECT_POLYLINE)
            read_points(child, object);
    }
    tw_gid gid = tw_attribute_unsigned(element, "gid");
    if (tw_unflipped(gid)) {
        object->shape = TW_OBJECT_TILE;
        object->gid = gid;
    }
}

/// Changes what the element states, and leaves the rest as the template had it.
static void read_over(const tw_element *element, tw_object_data *object) {
    const char *name = tw_element_keep(element, tw_attribute(element, "name"));
    const char *class_name = tw_tiled_class(element);
    object->id = tw_attribute_unsigned(element, "id");
    object->name = name ? name : object->name;
    object->class_name = class_name ? class_name : object->class_name;
    object->position = tw_attribute_vec2(element, "x", "y", (tw_vec2){0, 0});
    object->size = tw_attribute_vec2(element, "width", "height", object->size);
    if (tw_attribute(element, "rotation"))
        object->angle = tw_attribute_float(element, "rotation", 0) * (TW_PI / 180);
    object->opacity = tw_attribute_float(element, "opacity", object->opacity);
    object->hidden = !tw_attribute_bool(element, "visible", !object->hidden);
    object->properties = tw_tiled_properties(element, object->properties);
    read_shape(element, object);
}

static tw_tiled_template read_template(const tw_element *root) {
    tw_tiled_template result = {.object.opacity = 1};
    const tw_element *object = tw_element_child(root, "object");
    const tw_element *tileset = tw_element_child(root, "tileset");
    if (!object) {
        tw_element_fail(root, "the template has no object");
        return result;
    }
    if (tw_attribute(object, "template"))
        tw_element_fail(object, "a template cannot use a template, which could make a cycle");
    read_over(object, &result.object);
    if (!result.object.gid)
        return result;

    tw_gid first = (tw_gid)tw_attribute_int(tileset, "firstgid", 1, TW_MAX_TILE_ID, 1);
    result.tileset = tw_attribute_path(tileset, "source");
    if (!result.tileset || tw_unflipped(result.object.gid) < first)
        tw_element_fail(object, "the gid %u is in no tileset file that the template names",
                        tw_unflipped(result.object.gid));
    result.object.gid -= first;
    return result;
}

static tw_tiled_template find_template(tw_tiled_reader *reader, const tw_element *user) {
    // Most of a map's objects may name the same file, so it is known by what they call it.
    const char *relative = tw_attribute(user, "template");
    uint64_t key = tw_hash_bytes(relative, strlen(relative), tw_hash_name(user->file->name));
    uint32_t index = tw_map_get(&reader->template_indices, key);
    if (index != TW_MISSING)
        return reader->templates.items[index];

    int elements_before = reader->load.element_count;
    tw_tiled_file file;
    const tw_element *root =
        tw_tiled_open(&file, &reader->load, tw_attribute_path(user, "template"), "template", user);
    tw_tiled_template result = root ? read_template(root) : (tw_tiled_template){0};
    result.element_count = reader->load.element_count - elements_before;
    tw_tiled_close(&file);
    tw_map_put(&reader->template_indices, key, reader->templates.count);
    *TW_PUSH(reader->templates) = result;
    return result;
}

/// As in Tiled, what its tile sets comes before the defaults of its class, or else of its tile's.
static void inherit_properties(const tw_tiled_reader *reader, const tw_element *element,
                               tw_object_data *object) {
    const tw_tile_data *tile = tw_tiled_tile(reader, object->gid);
    const char *class_name = object->class_name || !tile ? object->class_name : tile->class_name;
    if (!class_name && !object->name && object->properties.count == 0)
        return; // It is scenery, of which a map may have very much.
    tw_properties set = {tile ? tile->properties.items : NULL, 0};
    while (tile && set.count < tile->properties.count && !set.items[set.count].is_inherited)
        set.count++;
    object->properties = tw_tiled_inherit(element, object->properties, set);
    object->properties = tw_tiled_inherit(element, object->properties,
                                          tw_tiled_class_members(element, class_name, "object"));
}

static tw_object_data read_object(tw_tiled_reader *reader, const tw_element *element) {
    tw_tiled_template start = {.object.opacity = 1};
    if (tw_attribute(element, "template"))
        start = find_template(reader, element);
    // Objects share their template's properties, but whatever walks the map visits them for each.
    reader->load.tree_bytes += (size_t)start.element_count * sizeof(uint64_t);
    tw_element_has_room(element, 0);

    // A collision shape has no picture, and so no tileset can come to need itself.
    bool is_collision_shape = tw_element_is(element->parent->parent, "tile");
    if (start.tileset && !is_collision_shape)
        start.object.gid += tw_tiled_first_gid(reader, element, start.tileset);
    read_over(element, &start.object);
    inherit_properties(reader, element, &start.object);
    if (is_collision_shape && start.object.shape == TW_OBJECT_TILE)
        tw_element_fail(element, "a tile object cannot be a tile's collision shape");
    if (is_collision_shape) // Finishing the map cuts it into as many as a piece for each corner.
        reader->load.tree_bytes += (size_t)(start.object.point_count + 4) * sizeof(tw_tile_piece);
    return start.object;
}

const tw_object_data *tw_tiled_objects(tw_tiled_reader *reader, const tw_element *group,
                                       int *count) {
    tw_object_data *objects =
        tw_element_alloc(group, tw_element_count(group, "object"), sizeof *objects);
    *count = 0;
    TW_EACH_ELEMENT(element, objects ? group : NULL, "object")
        objects[(*count)++] = read_object(reader, element);
    return objects;
}
