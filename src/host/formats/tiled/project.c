// The classes and enums of Tiled's project file. A map holds only the members that differ from
// their class's, and in JSON it gives them no types.
#include "base/hash.h"
#include "host/formats/tiled/reader.h"
#include "sim/assets/loader.h"
#include <string.h>

typedef struct project_type {
    const tw_element *element;
    uint32_t first_name, name_count; ///< Of an enum's values.
    bool is_read;                    ///< A class's members are read when they are first needed.
    tw_properties members;
    size_t weight; ///< The cost of walking all its members, which other classes may share.
    int depth;
} project_type;

struct tw_tiled_project {
    tw_tiled_file file;
    TW_ARRAY(project_type) types;
    TW_ARRAY(const char *) names;
    tw_map index;       ///< By `key_of`.
    int depth, deepest; ///< Of the classes being read; and of those that the innermost has used.
};

static const char *const uses[] = {"property", "map", "layer", "object", "tile", "tileset"};

static uint64_t key_of(const char *name, const char *use) {
    return tw_hash_bytes(name, strlen(name), tw_hash_name(use));
}

static void index_type(struct tw_tiled_project *project, const char *name, const char *use) {
    if (name && use && tw_map_get(&project->index, key_of(name, use)) == TW_MISSING)
        tw_map_put(&project->index, key_of(name, use), project->types.count);
}

static void add_type(struct tw_tiled_project *project, const tw_element *element) {
    const char *name = tw_attribute(element, "name"), *kind = tw_attribute(element, "type");
    project_type type = {element, .first_name = project->names.count};
    if (!kind || strcmp(kind, "enum") == 0) {
        index_type(project, name, "enum");
        TW_EACH_ELEMENT(value, element, "values")
            *TW_PUSH(project->names) = tw_attribute(value, "name");
        type.name_count = project->names.count - type.first_name;
    } else if (strcmp(kind, "class") == 0) {
        TW_EACH_ELEMENT(use, element, "useAs")
            index_type(project, name, tw_attribute(use, "name"));
        for (int i = 0; tw_attribute(element, "anywhere") && i < TW_COUNT(uses); i++)
            index_type(project, name, uses[i]);
    }
    *TW_PUSH(project->types) = type;
}

void tw_tiled_open_project(const tw_element *map) {
    tw_tiled_load *load = map->file->load;
    const char *name = tw_loader_find(load->loader, map->file->name, TW_TILED_PROJECT);
    if (!name)
        return;
    load->project = TW_NEW(struct tw_tiled_project);
    const tw_element *root = tw_tiled_open(&load->project->file, load, name, "project", map);
    TW_EACH_ELEMENT(element, root, "type")
        add_type(load->project, element);
}

void tw_tiled_close_project(tw_tiled_load *load) {
    struct tw_tiled_project *project = load->project;
    if (!project)
        return;
    tw_tiled_close(&project->file);
    tw_free(project->types.items);
    tw_free((void *)project->names.items);
    tw_map_free(&project->index);
    tw_free(project);
}

static project_type *find_type(const tw_element *user, const char *name, const char *use) {
    const struct tw_tiled_project *project = user->file->load->project;
    uint32_t index = project && name ? tw_map_get(&project->index, key_of(name, use)) : TW_MISSING;
    return index == TW_MISSING ? NULL : &project->types.items[index];
}

// A class that holds itself finds no members there, as it is already marked as read.
static void read_members(tw_tiled_load *load, project_type *type) {
    struct tw_tiled_project *project = load->project;
    size_t bytes_before = load->tree_bytes;
    int deepest_before = project->deepest;
    type->is_read = true;
    project->deepest = 0;
    if (++project->depth <= TW_MAX_TILED_DEPTH)
        type->members = tw_tiled_properties(type->element, (tw_properties){0});
    if (project->depth-- > TW_MAX_TILED_DEPTH || project->deepest >= TW_MAX_TILED_DEPTH)
        tw_element_fail(type->element, "classes can be nested at most %d deep", TW_MAX_TILED_DEPTH);
    type->depth = project->deepest + 1;
    type->weight = load->tree_bytes - bytes_before + (size_t)type->members.count * sizeof(uint64_t);
    load->tree_bytes = bytes_before;
    project->deepest = deepest_before;
}

tw_properties tw_tiled_class_members(const tw_element *user, const char *name, const char *use) {
    tw_tiled_load *load = user->file->load;
    project_type *type = find_type(user, name, use);
    if (!type)
        return (tw_properties){0};
    if (!type->is_read)
        read_members(load, type);
    if (type->depth > load->project->deepest)
        load->project->deepest = type->depth;
    load->tree_bytes += type->weight;
    return tw_element_has_room(user, 0) ? type->members : (tw_properties){0};
}

const char *tw_tiled_enum_names(const tw_element *user, const char *name, int64_t value) {
    const project_type *type = find_type(user, name, "enum");
    if (!type || value < 0)
        return NULL;
    const char *const *names = user->file->load->project->names.items;
    if (!tw_attribute_bool(type->element, "valuesAsFlags", false))
        return value < type->name_count ? tw_element_keep(user, names[type->first_name + value])
                                        : NULL;
    tw_buffer list = {0};
    for (uint32_t bit = 0; bit < type->name_count && value != 0; bit++, value >>= 1)
        if ((value & 1) && names[type->first_name + bit])
            tw_buffer_print(&list, "%s%s", list.size ? "," : "", names[type->first_name + bit]);
    const char *text = value == 0 ? tw_element_keep(user, (const char *)list.bytes) : NULL;
    tw_buffer_free(&list);
    return text;
}
