// The registry of asset types, by which a file's type is chosen from its extension, to load it
// before anything asks for it.
#include "base/hash.h"
#include "sim/assets/assets.h"
#include "sim/assets/entries.h"
#include <string.h>

// In the order of their names. Written before main, and read-only afterwards.
static TW_ARRAY(const tw_asset_type *) types;

void tw_asset_type_register(const tw_asset_type *type) {
    uint32_t at = 0;
    while (at < types.count && strcmp(types.items[at]->name, type->name) < 0)
        at++;
    if (at == types.count || types.items[at] != type)
        *TW_INSERT(types, at) = type;
}

bool tw_assets_preload(tw_assets *assets, const char *name) {
    // The longest extension that any type has and `name` ends with: ".talk.json" beats ".json".
    size_t length = 0;
    for (uint32_t i = 0; i < types.count; i++) {
        size_t match = tw_name_extension_in(name, types.items[i]->extensions);
        length = match > length ? match : length;
    }
    if (length == 0) {
        bool is_image = tw_name_extension_in(name, ".png") > 0;
        if (is_image)
            tw_assets_image(assets, (tw_image_id){tw_hash_name(name)});
        return is_image;
    }

    // Maps and sheets share ".json", and only loading tells them apart.
    for (uint32_t i = 0; i < types.count; i++) {
        if (tw_name_extension_in(name, types.items[i]->extensions) != length)
            continue;
        const tw_asset_version *version = tw_assets_entry(assets, types.items[i], name)->newest;
        if (!version || !version->asset.data)
            continue;
        for (const tw_used_image *used = version->asset.images; used; used = used->next)
            tw_assets_image(assets, used->image);
        return true;
    }
    for (uint32_t i = 0; i < types.count; i++)
        if (tw_name_extension_in(name, types.items[i]->extensions) == length)
            tw_entry_log_failure(tw_assets_entry(assets, types.items[i], name));
    return true;
}
