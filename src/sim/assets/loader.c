// What a load function works with: memory that is freed with the asset, and files read through the
// host. A refused allocation fails the load, and not the process.
#include "sim/assets/loader.h"

#include "base/hash.h"
#include "sim/assets/entries.h"
#include <stdio.h>
#include <string.h>

typedef struct tw_asset_block {
    struct tw_asset_block *older;
    bool is_for_list; ///< It holds the list of files, which outlives a failure.
    _Alignas(max_align_t) uint8_t bytes[];
} block;

struct tw_loader {
    const tw_host *host;
    tw_assets *assets; ///< NULL for a load outside any game.
    const char *name;
    tw_asset *asset;
    block *scratch;
    size_t bytes_taken;
    uint64_t file_bytes;
    int most_file_mebibytes; ///< 0 for no limit.
    tw_asset_file **last_link;
    tw_asset_file *buckets[256]; ///< Not a `tw_map`, which ends the process when memory runs out.
    tw_failure shortage;         ///< The first request for memory that was refused.
};

// ---- Memory ------------------------------------------------------------------------------------

static bool count_bytes(tw_loader *loader, size_t count, size_t size, tw_failure *cause) {
    size_t room = TW_MAX_ASSET_MEMORY - loader->bytes_taken;
    if (room < sizeof(block) || (size > 0 && count > (room - sizeof(block)) / size))
        return tw_fail(cause, "it needs more memory than the limit for one asset, %d MB",
                       TW_MAX_ASSET_MEMORY >> 20);
    loader->bytes_taken += sizeof(block) + count * size;
    return true;
}

static void *take(tw_loader *loader, block **list, size_t count, size_t size, tw_failure *failure) {
    tw_failure cause;
    bool is_allowed = count_bytes(loader, count, size, &cause);
    block *added = is_allowed ? tw_try_alloc(sizeof(block) + count * size, 1) : NULL;
    if (!added) {
        if (is_allowed)
            tw_fail(&cause, "there is no memory for %zu more bytes", count * size);
        if (!loader->shortage.text[0])
            loader->shortage = cause;
        tw_fail(failure, "%s", cause.text);
        return NULL;
    }
    memset(added, 0, sizeof(block) + count * size);
    added->older = *list;
    *list = added;
    return added->bytes;
}

static void free_blocks(block **list, bool keeps_list) {
    while (*list) {
        block *first = *list;
        if (keeps_list && first->is_for_list) {
            list = &first->older;
        } else {
            *list = first->older;
            tw_free(first);
        }
    }
}

void *tw_loader_memory(tw_loader *loader, size_t count, size_t size, tw_failure *failure) {
    return take(loader, &loader->asset->blocks, count, size, failure);
}

void *tw_loader_scratch(tw_loader *loader, size_t count, size_t size, tw_failure *failure) {
    return take(loader, &loader->scratch, count, size, failure);
}

const char *tw_loader_text(tw_loader *loader, const char *text, size_t length) {
    char *copy = length > 0 ? tw_loader_memory(loader, length + 1, 1, NULL) : NULL;
    return copy ? memcpy(copy, text, length) : "";
}

const char *tw_loader_string(tw_loader *loader, const char *text) {
    return tw_loader_text(loader, text, text ? strlen(text) : 0);
}

// ---- Files -------------------------------------------------------------------------------------

const char *tw_loader_path(tw_loader *loader, const char *from_file, const char *relative) {
    size_t folder = tw_name_is_absolute(relative) ? 0 : strlen(from_file);
    while (folder > 0 && from_file[folder - 1] != '/' && from_file[folder - 1] != '\\')
        folder--;
    size_t size = strlen(relative) + 1;
    char *name = tw_loader_memory(loader, folder + size, 1, NULL);
    if (!name)
        return "";
    (void)snprintf(name, folder + size, "%.*s%s", (int)folder, from_file, relative);
    tw_name_tidy(name);
    return name;
}

uint64_t tw_hash_asset_file(tw_blob file) {
    if (memchr(file.data, 0, file.size))
        return tw_hash_bytes(file.data, file.size, 0) | 1;
    uint64_t hash = 0;
    for (const uint8_t *line = file.data, *end = line + file.size; line <= end;) {
        const uint8_t *feed = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((feed ? feed : end) - line);
        hash = tw_hash_bytes(line, length - (feed && length > 0 && feed[-1] == '\r'), hash);
        line += length + 1;
    }
    return hash | 1;
}

static tw_asset_file *file_named(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_asset_file **bucket = &loader->buckets[tw_hash_name(name) % TW_COUNT(loader->buckets)];
    for (tw_asset_file *known = *bucket; known; known = known->next_in_bucket)
        if (strcmp(known->name, name) == 0)
            return known;

    size_t size = strlen(name) + 1;
    tw_asset_file *file = tw_loader_memory(loader, 1, sizeof *file + size, failure);
    if (!file)
        return NULL;
    loader->asset->blocks->is_for_list = true;
    file->name = memcpy(file + 1, name, size);
    file->next_in_bucket = *bucket;
    *bucket = *loader->last_link = file;
    loader->last_link = &file->next;
    return file;
}

void tw_loader_limit_files(tw_loader *loader, int mebibytes) {
    loader->most_file_mebibytes = mebibytes;
}

static bool has_room_for(const tw_loader *loader, uint64_t file_size, tw_failure *failure) {
    int most = loader->most_file_mebibytes;
    return most <= 0 || loader->file_bytes + file_size <= (uint64_t)most << 20 ||
           tw_fail(failure, "the files of one %s can have at most %d MiB in all",
                   loader->asset->type->name, most);
}

static bool read_file(tw_loader *loader, tw_asset_file *file, tw_failure *failure) {
    const tw_host *host = loader->host;
    if (!host->read_file)
        return tw_fail(failure, "the host has no read_file");
    if (loader->assets)
        tw_assets_watch(loader->assets, file->name);
    if (host->file_size && !has_room_for(loader, host->file_size(host->user, file->name), failure))
        return false;
    tw_blob blob = {0};
    if (!host->read_file(host->user, file->name, &blob, failure))
        return false;
    if (!blob.data)
        return tw_fail(failure, "the host's read_file gave no bytes");
    if (!has_room_for(loader, blob.size, failure) || !count_bytes(loader, blob.size, 1, failure)) {
        tw_blob_free(&blob);
        return false;
    }
    loader->file_bytes += blob.size;
    file->blob = blob;
    file->hash = tw_hash_asset_file(blob);
    return true;
}

static bool load_file(tw_loader *loader, const char *name, bool is_kept, tw_bytes *bytes,
                      tw_failure *failure) {
    *bytes = (tw_bytes){0};
    if (!name || !name[0])
        return tw_fail(failure, "it refers to a file with no name");
    tw_asset_file *file = file_named(loader, name, failure);
    if (!file)
        return false;
    tw_failure cause = {"the host gave no reason"};
    if (!file->blob.data && !read_file(loader, file, &cause))
        return strcmp(name, loader->name) == 0
                   ? tw_fail(failure, "%s", cause.text)
                   : tw_fail(failure, "cannot read \"%s\": %s", name, cause.text);
    file->is_kept |= is_kept;
    *bytes = (tw_bytes){file->blob.data, file->blob.size};
    return true;
}

bool tw_loader_file(tw_loader *loader, const char *name, tw_bytes *bytes, tw_failure *failure) {
    return load_file(loader, name, false, bytes, failure);
}

bool tw_loader_kept_file(tw_loader *loader, const char *name, tw_bytes *bytes,
                         tw_failure *failure) {
    return load_file(loader, name, true, bytes, failure);
}

static const char *find_in(tw_loader *loader, const char *folder, const char *extension) {
    const tw_host *host = loader->host;
    struct tw_asset_entries *entries = loader->assets ? loader->assets->entries : NULL;
    uint64_t key = tw_hash_bytes(folder, strlen(folder), tw_hash_name(extension));
    uint32_t index = entries ? tw_map_get(&entries->listed_index, key) : TW_MISSING;
    char found[1024];
    const char *name = "";
    if (index != TW_MISSING)
        name = entries->listed.items[index];
    else if (host->find_file(host->user, folder, extension, found, sizeof found))
        name = found;
    if (entries && index == TW_MISSING) {
        tw_map_put(&entries->listed_index, key, entries->listed.count);
        *TW_PUSH(entries->listed) = tw_arena_format(&loader->assets->memory, "%s", name);
    }
    return name[0] ? tw_loader_path(loader, folder, name) : NULL;
}

const char *tw_loader_find(tw_loader *loader, const char *beside, const char *extension) {
    size_t length = strlen(beside);
    char *folder = loader->host->find_file ? tw_loader_scratch(loader, length + 1, 1, NULL) : NULL;
    if (!folder)
        return NULL;
    tw_name_tidy(memcpy(folder, beside, length + 1));
    bool is_outside = tw_name_is_absolute(folder) || strncmp(folder, "../", 3) == 0;
    for (length = strlen(folder); length > 0;) {
        do
            folder[--length] = 0;
        while (length > 0 && folder[length - 1] != '/');
        const char *name = find_in(loader, folder, extension);
        if (name || is_outside)
            return name;
    }
    return NULL;
}

// ---- Ids ---------------------------------------------------------------------------------------

uint64_t tw_loader_id(tw_loader *loader, const char *name) {
    if (!name || !name[0])
        return 0;
    return loader->assets ? tw_names_add(loader->assets->names, name) : tw_hash_name(name);
}

tw_image_id tw_loader_image(tw_loader *loader, const char *name) {
    tw_image_id image = {tw_loader_id(loader, name)};
    tw_used_image *used = image.hash ? tw_loader_memory(loader, 1, sizeof *used, NULL) : NULL;
    if (used) {
        *used = (tw_used_image){loader->asset->images, image};
        loader->asset->images = used;
    }
    return image;
}

const tw_host *tw_loader_host(const tw_loader *loader) {
    return loader->host;
}

// ---- A whole load ------------------------------------------------------------------------------

void tw_asset_drop_data(tw_asset *asset) {
    if (asset->data && asset->type->unload)
        asset->type->unload(asset->data);
    asset->data = NULL;
    asset->images = NULL;
    for (tw_asset_file *file = asset->files; file; file = file->next)
        tw_blob_free(&file->blob);
    free_blocks(&asset->blocks, true);
}

void tw_asset_clear(tw_asset *asset) {
    tw_asset_drop_data(asset);
    free_blocks(&asset->blocks, false);
    *asset = (tw_asset){0};
}

bool tw_loader_run(const tw_host *host, tw_assets *assets, const tw_asset_type *type,
                   const char *name, tw_asset *asset, tw_failure *failure) {
    *asset = (tw_asset){.type = type};
    tw_loader loader = {host, assets, name, asset, .last_link = &asset->files};
    tw_failure cause = {"its load function gave no reason"};
    asset->data = asset->type->load(&loader, name, &cause);

    if (!asset->data || loader.shortage.text[0]) {
        // A function that went on without its memory may have failed for a reason that misleads.
        bool is_known = strstr(cause.text, loader.shortage.text) != NULL;
        tw_fail(failure, "%s", is_known ? cause.text : loader.shortage.text);
        tw_asset_drop_data(asset);
    }
    for (tw_asset_file *file = asset->files; file; file = file->next)
        if (!file->is_kept)
            tw_blob_free(&file->blob);
    free_blocks(&loader.scratch, false);
    return asset->data != NULL;
}

tw_asset *tw_asset_load(const tw_host *host, const tw_asset_type *type, const char *name,
                        tw_failure *failure) {
    tw_asset *asset = tw_try_alloc(1, sizeof *asset);
    if (!asset) {
        tw_fail(failure, "there is no memory to load it");
        return NULL;
    }
    if (tw_loader_run(host ? host : &(tw_host){0}, NULL, type, name, asset, failure))
        return asset;
    tw_asset_free(asset);
    return NULL;
}

void *tw_asset_data(const tw_asset *asset) {
    return asset ? asset->data : NULL;
}

void tw_asset_free(tw_asset *asset) {
    if (asset)
        tw_asset_clear(asset);
    tw_free(asset);
}
