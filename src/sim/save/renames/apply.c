// Applying renames to a save. This knows where a save holds names, and which kind of name each is,
// so that a rename finds all of its own kind and no others.
#include "sim/behaviour/machine_states.h"
#include "sim/reflect/values.h"
#include "sim/save/renames/renames.h"

static const char *type_or_part_today(const void *renames, const char *owner, const char *name) {
    return tw_name_today(renames, "type", owner ? owner : "", name);
}

/// The name behind the id in an earlier field of the struct that is being read; or "".
static const char *name_beside(const tw_document_site *site, const char *field_name) {
    const tw_field *field = tw_field_named(site->owner.type, field_name, strlen(field_name));
    if (!field || field->type->kind != TW_KIND_ID)
        return "";
    return tw_hash_to_name(tw_read_unsigned((const uint8_t *)site->owner.data + field->offset, 8));
}

/// A tween's path, such as "guns[1].heat", has a field of another type after each dot.
static const char *path_today(const tw_renames *renames, const tw_type *type, const char *path) {
    const char *today = "";
    while (type && *path) {
        int length = (int)strcspn(path, ".["), index_length = (int)strcspn(path + length, ".");
        const char *name =
            tw_name_today(renames, "type", type->name, tw_format("%.*s", length, path));
        index_length += path[length + index_length] == '.';
        today = tw_format("%s%s%.*s", today, name, index_length, path + length);
        path += length + index_length;
        const tw_field *field = tw_field_named(type, name, strlen(name));
        type = field ? field->type : NULL;
    }
    return tw_format("%s%s", today, path);
}

/// Machines may share the names of their states, and one may keep a name that another gives up.
static const char *machine_state_today(const tw_renames *renames, const char *machine,
                                       const char *name) {
    const char *own = *machine ? tw_name_today(renames, "machine", machine, name) : name;
    if (own != name)
        return own;
    const char *today = tw_name_today(renames, "machine state", "", name);
    tw_machine_id id = {tw_name_hash(machine)};
    return !*machine || tw_state_in(id, (tw_machine_state_id){tw_name_hash(today)})->name_ ? today
                                                                                           : name;
}

static const char *id_today(const void *user, const tw_document_site *site, const tw_type *type,
                            const char *name) {
    static const struct {
        const char *type, *kind;
        bool may_be_file; ///< Then the renames of assets apply to it too.
    } engine_ids[] = {
        {"tw_state_id", "state", false},     {"tw_scene_id", "scene", false},
        {"tw_prefab_id", "prefab", false},   {"tw_callback_id", "callback", false},
        {"tw_machine_id", "machine", false}, {"tw_clip_id", "clip", false},
        {"tw_cue_id", "cue", false},         {"tw_act_key", "key", false},
        {"tw_shader_id", "shader", true},    {"tw_font_id", "font", true},
        {"tw_tilemap_id", "map", true},
    };
    const tw_renames *renames = user;
    if (type->definition_kind_)
        return tw_name_today(renames, type->definition_kind_, "", name);
    if (strcmp(type->name, "tw_machine_state_id") == 0)
        return machine_state_today(renames, name_beside(site, "machine"), name);
    if (strcmp(type->name, "tw_tween_name") == 0)
        return site->field && strcmp(site->field->name, "path") == 0
                   ? path_today(renames, tw_type_find(name_beside(site, "component_name")), name)
                   : tw_name_today(renames, "type", "", name);
    for (int i = 0; i < TW_COUNT(engine_ids); i++) {
        if (strcmp(type->name, engine_ids[i].type) == 0) {
            const char *today = tw_name_today(renames, engine_ids[i].kind, "", name);
            if (today != name || !engine_ids[i].may_be_file)
                return today;
        }
    }
    return tw_name_today(renames, "asset", "", name);
}

tw_document_reader tw_renaming_reader(const tw_renames *renames, tw_wire document) {
    return (tw_document_reader){.in = document,
                                .rename = type_or_part_today,
                                .rename_id = renames->count > 0 ? id_today : NULL,
                                .user = renames};
}

/// A state's hooks run under its name, and a component's system under that of its type.
static void rename_reader(tw_event_cursor *cursor, const tw_renames *renames) {
    tw_names *names = &tw_context_current()->names;
    const char *name = tw_names_find(names, cursor->reader);
    if (!name)
        return;
    const char *today = tw_name_today(renames, "system", "", name);
    if (today == name)
        today = tw_name_today(renames, "state", "", name);
    if (today == name && !tw_definition_find("state", tw_name_hash(name)))
        today = tw_name_today(renames, "type", "", name);
    cursor->reader = tw_names_add(names, today);
    cursor->is_cosmetic = tw_is_cosmetic_reader(today);
}

void tw_rename_event_readers(const tw_store *store, const tw_renames *renames) {
    for (uint32_t w = 0; renames->count > 0 && tw_store_world_at(store, w); w++) {
        tw_event_queues *queues = &tw_store_world_at(store, w)->events;
        for (uint32_t q = 0; q < queues->count; q++)
            for (uint32_t i = 0; i < queues->items[q].cursors.count; i++)
                rename_reader(&queues->items[q].cursors.items[i], renames);
    }
}
