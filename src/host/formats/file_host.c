// The `tw_host` of a program: it finds each asset's file, and hands it to its format's decoder.
#include "host/formats/file_host.h"

#include "base/memory.h"
#include "host/formats/readers.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "sim/assets/assets.h"
#include <SDL3/SDL_filesystem.h>
#include <assert.h>
#include <string.h>

typedef struct file_host {
    tw_paths folders;
    bool is_confined;
} file_host;

static char *path_of(const file_host *self, const char *name, tw_failure *failure) {
    if (!self->is_confined || tw_name_stays_inside(name))
        return tw_asset_folders_find(&self->folders, name, failure);
    tw_fail(failure, "it is outside the game's assets, where a guest in a match reads nothing");
    return NULL;
}

static const tw_decoder *decoder_by_name(tw_decoder_kind kind, const char *name) {
    return tw_decoder_for(kind, name, (tw_bytes){0});
}

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    const tw_decoder *decoder = decoder_by_name(TW_IMAGE_DECODER, name);
    assert(decoder); // PNG's is always linked.
    char *path = path_of(user, name, failure);
    bool is_loaded = path && decoder->read_image(path, pixels, failure);
    tw_free(path);
    return is_loaded;
}

/// The file is read all the same, so that one that is missing fails, and is noted by a replay, as
/// it is in a build that has the decoder.
static void refuse(tw_loader *loader, const char *name, const char *format, tw_failure *failure) {
    if (tw_loader_file(loader, name, &(tw_bytes){0}, failure))
        tw_fail_for_decoder(failure, format);
}

static tw_sheet_data *load_sheet(tw_loader *loader, const char *name, tw_failure *failure) {
    const tw_decoder *decoder = decoder_by_name(TW_SHEET_DECODER, name);
    if (!decoder)
        refuse(loader, name, "sprite sheets", failure);
    return decoder ? decoder->load_sheet(loader, name, failure) : NULL;
}

static tw_map_data *load_map(tw_loader *loader, const char *name, tw_failure *failure) {
    const tw_decoder *decoder = decoder_by_name(TW_MAP_DECODER, name);
    if (!decoder)
        refuse(loader, name, "maps", failure);
    return decoder ? decoder->load_map(loader, name, failure) : NULL;
}

static bool read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    char *path = path_of(user, name, failure);
    bool is_read = path && tw_file_read(path, file, failure);
    tw_free(path);
    return is_read;
}

static uint64_t file_size(void *user, const char *name) {
    char *path = path_of(user, name, NULL);
    SDL_PathInfo info;
    uint64_t size = path && tw_path_info(path, &info) ? info.size : 0;
    tw_free(path);
    return size;
}

static uint64_t stamp_file(void *user, const char *name) {
    char *path = path_of(user, name, NULL);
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
        // Such as a Mac's "._" files and an editor's locks, which cmake/Globs.cmake does not ship.
        bool is_hidden = entry[0] == '.' && strcmp(entry, extension) != 0;
        if (tw_name_extension_in(entry, extension) > 0 && !is_hidden && strlen(entry) < size &&
            (!name[0] || strcmp(entry, name) < 0))
            memcpy(name, entry, strlen(entry) + 1);
    }
    tw_paths_free(&entries);
}

static bool find_file(void *user, const char *folder, const char *extension, char *name,
                      size_t size) {
    const tw_paths *folders = &((const file_host *)user)->folders;
    name[0] = 0;
    char *path = folder[0] ? path_of(user, folder, NULL) : NULL;
    if (path)
        find_first(path, extension, name, size);
    tw_free(path);
    for (uint32_t i = 0; !folder[0] && !name[0] && i < folders->count; i++)
        find_first(folders->items[i], extension, name, size);
    return name[0] != 0;
}

static const tw_decoder *font_decoder(void) {
    return decoder_by_name(TW_FONT_DECODER, "");
}

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    char *path = path_of(user, name, failure);
    tw_face *face = NULL;
    if (path && font_decoder())
        face = font_decoder()->open_font(path, metrics, failure);
    else if (path)
        tw_fail_for_decoder(failure, "font files");
    tw_free(path);
    return face;
}

// There is a face only where there is a decoder.
static void close_font(tw_face *face) {
    font_decoder()->close_font(face);
}

static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    return font_decoder()->shape(face, run, glyphs);
}

static bool rasterize(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                      tw_glyph_bitmap *bitmap) {
    return font_decoder()->rasterize(face, glyph, em_px, shift_px, bitmap);
}

bool tw_file_host_has_folder(const tw_host *host) {
    const tw_paths *folders = &((const file_host *)host->user)->folders;
    for (uint32_t i = 0; i < folders->count; i++)
        if (tw_file_exists(folders->items[i]))
            return true;
    return false;
}

void tw_file_host_confine(tw_host *host, bool on) {
    ((file_host *)host->user)->is_confined = on;
}

tw_host *tw_file_host_make(const tw_file_host_desc *desc) {
    file_host *self = TW_NEW(file_host);
    self->folders = tw_asset_folders_make(desc);
    tw_host *host = TW_NEW(tw_host);
    *host = (tw_host){
        .user = self,
        .load_image = load_image,
        .read_file = read_file,
        .file_size = file_size,
        .stamp_file = stamp_file,
        .load_sheet = load_sheet,
        .load_map = load_map,
        .open_font = open_font,
        .close_font = close_font,
        .shape = shape,
        .rasterize = rasterize,
        .find_file = find_file,
    };
    return host;
}

void tw_file_host_destroy(tw_host *host) {
    if (!host)
        return;
    tw_paths_free(&((file_host *)host->user)->folders);
    tw_free(host->user);
    tw_free(host);
}
