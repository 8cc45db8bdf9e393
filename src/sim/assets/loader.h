// One run of an asset type's load function, and the asset that it leaves: data, and its files.
#pragma once

#include "sim/assets/assets.h"

/// A file that a load asked for, whether or not it could be read.
typedef struct tw_asset_file {
    struct tw_asset_file *next, *next_in_bucket;
    const char *name;
    uint64_t hash; ///< 0 if it could not be read. A text's line endings make no difference.
    tw_blob blob;  ///< Empty after the load, unless it is kept.
    bool is_kept;
} tw_asset_file;

typedef struct tw_used_image {
    struct tw_used_image *next;
    tw_image_id image;
} tw_used_image;

struct tw_asset {
    const tw_asset_type *type;
    void *data;           ///< NULL if the load failed.
    tw_asset_file *files; ///< In the order that they were asked for.
    tw_used_image *images;
    struct tw_asset_block *blocks;
};

/// Fills `asset`, for `tw_asset_clear`. A load that fails leaves no data, but lists its files.
/// `assets` is NULL outside a game.
bool tw_loader_run(const tw_host *host, tw_assets *assets, const tw_asset_type *type,
                   const char *name, tw_asset *asset, tw_failure *failure);

/// The name of a file that ends with `extension`, in the folder of the file `beside` or else the
/// nearest above it among the game's assets; or NULL. It lasts as long as the asset.
const char *tw_loader_find(tw_loader *loader, const char *beside, const char *extension);

/// Leaves it as a load that failed does.
void tw_asset_drop_data(tw_asset *asset);

/// Frees what it holds, and leaves it all zeros.
void tw_asset_clear(tw_asset *asset);

/// Never 0. Version control may turn a text's LF into CRLF, which changes no hash.
uint64_t tw_hash_asset_file(tw_blob file);
