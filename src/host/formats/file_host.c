// The `tw_host` of a desktop: it finds each asset's file, and hands it to the reader of its format.
#include "base/memory.h"
#include "host/formats/readers.h"
#include "host/os/files/files.h"
#include "sim/assets/assets.h"
#include <SDL3/SDL_filesystem.h>
#include <string.h>

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    char *path = tw_asset_folders_find(user, name, failure);
    bool is_loaded = path && tw_png_read(path, pixels, failure);
    tw_free(path);
    return is_loaded;
}

static bool read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    char *path = tw_asset_folders_find(user, name, failure);
    bool is_read = path && tw_file_read(path, file, failure);
    tw_free(path);
    return is_read;
}

static uint64_t file_size(void *user, const char *name) {
    char *path = tw_asset_folders_find(user, name, NULL);
    SDL_PathInfo info;
    uint64_t size = path && SDL_GetPathInfo(path, &info) ? info.size : 0;
    tw_free(path);
    return size;
}

static uint64_t stamp_file(void *user, const char *name) {
    char *path = tw_asset_folders_find(user, name, NULL);
    uint64_t stamp = path ? tw_file_stamp(path) : 0;
    tw_free(path);
    return stamp;
}

/// Sets `name` to the first entry of `folder` that has the extension, if any has and fits.
static void find_first(const char *folder, const char *extension, char *name, size_t size) {
    tw_paths entries = {0};
    tw_list_folder(&entries, folder);
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        // A Mac leaves a "._" file beside each file on a disk that is not its own kind.
        if (tw_name_extension_in(entry, extension) > 0 && strncmp(entry, "._", 2) != 0 &&
            strlen(entry) < size && (!name[0] || strcmp(entry, name) < 0))
            memcpy(name, entry, strlen(entry) + 1);
    }
    tw_paths_free(&entries);
}

static bool find_file(void *user, const char *folder, const char *extension, char *name,
                      size_t size) {
    const tw_paths *folders = user;
    name[0] = 0;
    char *path = folder[0] ? tw_asset_folders_find(folders, folder, NULL) : NULL;
    if (path)
        find_first(path, extension, name, size);
    tw_free(path);
    for (uint32_t i = 0; !folder[0] && !name[0] && i < folders->count; i++)
        find_first(folders->items[i], extension, name, size);
    return name[0] != 0;
}

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    char *path = tw_asset_folders_find(user, name, failure);
    tw_face *face = path ? tw_face_open(path, metrics, failure) : NULL;
    tw_free(path);
    return face;
}

tw_host *tw_file_host_create(const tw_file_host_desc *desc) {
    tw_paths *folders = TW_NEW(tw_paths);
    *folders = tw_asset_folders_make(desc);
    tw_host *host = TW_NEW(tw_host);
    *host = (tw_host){
        .user = folders,
        .load_image = load_image,
        .read_file = read_file,
        .file_size = file_size,
        .stamp_file = stamp_file,
        .load_sheet = tw_aseprite_load,
        .load_map = tw_tiled_read,
        .open_font = open_font,
        .close_font = tw_face_close,
        .shape = tw_face_shape,
        .rasterize = tw_face_rasterize,
        .find_file = find_file,
    };
    return host;
}

void tw_file_host_destroy(tw_host *host) {
    if (!host)
        return;
    tw_paths_free(host->user);
    tw_free(host->user);
    tw_free(host);
}
