// Choosing an asset's type from its extension, to load it before anything asks for it.
#include "sim/assets/assets.h"

#include "base/hash.h"
#include "sim/assets/entries.h"
#include "sim/assets/file_names.h"

/// Of the longest extension that any type has and `name` ends with: ".talk.json" beats ".json".
static size_t longest_match(const char *name) {
    size_t longest = 0;
    const tw_asset_type *type;
    for (uint32_t i = 0; (type = tw_asset_type_at(i)); i++) {
        size_t length = tw_name_extension_in(name, type->extensions);
        longest = length > longest ? length : longest;
    }
    return longest;
}

bool tw_assets_preload(tw_assets *assets, const char *name) {
    size_t length = longest_match(name);
    if (length == 0) {
        bool is_image = tw_name_extension_in(name, ".png") > 0;
        if (is_image)
            tw_assets_image(assets, (tw_image_id){tw_hash_name(name)});
        return is_image;
    }

    // Maps and sheets share ".json", and only loading tells them apart.
    const tw_asset_type *type;
    for (uint32_t i = 0; (type = tw_asset_type_at(i)); i++) {
        if (tw_name_extension_in(name, type->extensions) != length)
            continue;
        const tw_asset_version *version = tw_assets_entry(assets, type, name)->newest;
        if (!version || !version->asset.data)
            continue;
        for (const tw_used_image *used = version->asset.images; used; used = used->next)
            tw_assets_image(assets, used->image);
        return true;
    }
    for (uint32_t i = 0; (type = tw_asset_type_at(i)); i++)
        if (tw_name_extension_in(name, type->extensions) == length)
            tw_entry_log_failure(tw_assets_entry(assets, type, name));
    return true;
}
