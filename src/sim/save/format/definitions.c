#include "sim/save/format/definitions.h"

#include "sim/save/format/leaves.h"

enum {
    STRAY_COST = 64
};

void tw_put_stray_ids(tw_document_writer *writer) {
    writer->memory += (uint64_t)writer->undefined_ids.count * STRAY_COST;
    for (uint32_t i = 0; i < writer->undefined_ids.count; i++)
        tw_wire_put_fixed(&writer->body, writer->undefined_ids.items[i], 8);
}

void tw_take_stray_ids(tw_document_reader *reader, tw_map *strays) {
    while (reader->in.left >= 8 && tw_document_charge(reader, STRAY_COST)) {
        uint64_t id = tw_wire_take_fixed(&reader->in, 8);
        if (tw_wire_require(&reader->in, id != 0, "something follows its end"))
            tw_map_put(strays, id, 0);
    }
}

typedef struct search {
    const tw_map *strays;
    const char *kind; ///< Of the first that is missing; or NULL.
    uint64_t id;
} search;

static void look_for_missing(tw_leaf leaf, void *user) {
    search *found = user;
    const char *kind = leaf.type->definition_kind_;
    uint64_t id = kind ? *(const uint64_t *)leaf.data : 0;
    if (id != 0 && !found->kind && !tw_definition_find(kind, id) &&
        tw_map_get(found->strays, id) == TW_MISSING)
        *found = (search){found->strays, kind, id};
}

bool tw_check_saved_definitions(tw_game *game, const tw_map *strays, tw_failure *failure) {
    search found = {.strays = strays};
    tw_visit_leaves(game, look_for_missing, &found);
    return !found.kind || tw_fail(failure, "holds the %s \"%s\", which this game does not have",
                                  found.kind, tw_hash_to_name(found.id));
}
