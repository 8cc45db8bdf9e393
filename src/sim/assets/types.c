// The registry of asset types, which is filled before `main` and only read afterwards.
#include "sim/assets/entries.h"

#include "base/memory.h"
#include <string.h>

static TW_ARRAY(const tw_asset_type *) types;

void tw_asset_type_register(const tw_asset_type *type) {
    uint32_t at = 0;
    while (at < types.count && strcmp(types.items[at]->name, type->name) < 0)
        at++;
    if (at == types.count || types.items[at] != type)
        *TW_INSERT(types, at) = type;
}

const tw_asset_type *tw_asset_type_at(uint32_t index) {
    return index < types.count ? types.items[index] : NULL;
}
