// Interning names by their hashes, so that messages can name an id.
#include "base/names.h"

#include "base/hash.h"

uint64_t tw_names_add(tw_names *names, const char *name) {
    uint64_t id = tw_hash_name(name);
    if (tw_map_get(&names->index, id) == TW_MISSING) {
        tw_map_put(&names->index, id, names->texts.count);
        *TW_PUSH(names->texts) = tw_copy_string(name);
    }
    return id;
}

const char *tw_names_find(const tw_names *names, uint64_t id) {
    uint32_t index = tw_map_get(&names->index, id);
    return index == TW_MISSING ? NULL : names->texts.items[index];
}

void tw_names_free(tw_names *names) {
    for (uint32_t i = 0; i < names->texts.count; i++)
        tw_free(names->texts.items[i]);
    tw_free(names->texts.items);
    tw_map_free(&names->index);
    *names = (tw_names){0};
}
