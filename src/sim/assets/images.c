// The cache of images: loading, placeholders, images made in code, and the edits that a renderer
// must upload.
#include "sim/assets/images.h"

#include "base/context.h"
#include "sim/assets/assets.h"
#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    PLACEHOLDER_SIDE = 16,
    PLACEHOLDER_SQUARE = 4
};

typedef struct image_entry {
    tw_image_data data;
    tw_pixels pixels; ///< What `data` points to, unless it is a placeholder.
    tw_image_edits edits;
    bool is_defined, is_released, has_failed, is_measured;
} image_entry;

struct tw_images {
    tw_map index;
    TW_ARRAY(image_entry *) all; ///< The first stands for every id that has no name.
    TW_ARRAY(tw_measured_image) measured;
    uint32_t version;
    bool has_released;
    uint8_t checkerboard[PLACEHOLDER_SIDE][PLACEHOLDER_SIDE][4];
};

static image_entry *find_entry(const tw_assets *assets, tw_image_id image) {
    uint32_t index = tw_map_get(&assets->images->index, image.hash);
    return index == TW_MISSING ? NULL : assets->images->all.items[index];
}

static image_entry *find_or_add_entry(tw_assets *assets, tw_image_id image) {
    image_entry *entry = find_entry(assets, image);
    if (entry)
        return entry;
    entry = tw_arena_alloc(&assets->memory, sizeof *entry);
    *entry = (image_entry){.data.index = assets->images->all.count};
    *TW_PUSH(assets->images->all) = entry;
    if (image.hash)
        tw_map_put(&assets->images->index, image.hash, entry->data.index);
    return entry;
}

/// Gives the entry new contents, and frees the pixels that it had.
static void replace(tw_assets *assets, image_entry *entry, tw_image_data data) {
    tw_pixels_free(&entry->pixels);
    data.index = entry->data.index;
    data.version = ++assets->images->version;
    entry->data = data;
    entry->edits = (tw_image_edits){0};
}

static void use_placeholder(tw_assets *assets, image_entry *entry) {
    replace(assets, entry,
            (tw_image_data){.width = PLACEHOLDER_SIDE,
                            .height = PLACEHOLDER_SIDE,
                            .rgba = (const uint8_t *)assets->images->checkerboard,
                            .is_placeholder = true});
}

/// Premultiplies `pixels`, which become the entry's own.
static void take_pixels(tw_assets *assets, image_entry *entry, tw_pixels pixels) {
    const uint8_t *end = pixels.rgba + (size_t)pixels.width * (size_t)pixels.height * 4;
    for (uint8_t *pixel = pixels.rgba; pixel < end; pixel += 4)
        if (pixel[3] != 255)
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
    replace(assets, entry,
            (tw_image_data){.width = pixels.width, .height = pixels.height, .rgba = pixels.rgba});
    entry->pixels = pixels;
}

static bool ask_host(tw_assets *assets, const char *name, tw_pixels *pixels, tw_failure *failure) {
    *pixels = (tw_pixels){0};
    *failure = (tw_failure){"the host gave no reason"};
    if (!assets->host.load_image(assets->host.user, name, pixels, failure))
        return false;
    if (pixels->rgba && tw_is_image_size(pixels->width, pixels->height))
        return true;
    tw_pixels_free(pixels);
    return tw_fail(failure, "the host's load_image gave no usable pixels");
}

static void load(tw_assets *assets, image_entry *entry, const char *name) {
    if (assets->host.load_image) {
        tw_assets_watch(assets, name);
        tw_pixels pixels;
        tw_failure failure;
        if (ask_host(assets, name, &pixels, &failure)) {
            take_pixels(assets, entry, pixels);
            return;
        }
        if (!entry->has_failed)
            tw_log_load_failure("image", name, failure.text);
        entry->has_failed = true;
    }
    use_placeholder(assets, entry);
}

void tw_images_start(tw_assets *assets) {
    assets->images = TW_NEW(struct tw_images);
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {0, 0, 0, 255}};
    for (int y = 0; y < PLACEHOLDER_SIDE; y++)
        for (int x = 0; x < PLACEHOLDER_SIDE; x++)
            memcpy(assets->images->checkerboard[y][x],
                   colors[(x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE) % 2], 4);
    use_placeholder(assets, find_or_add_entry(assets, (tw_image_id){0}));
}

void tw_images_end(tw_assets *assets) {
    for (uint32_t i = 0; i < assets->images->all.count; i++)
        tw_pixels_free(&assets->images->all.items[i]->pixels);
    tw_free(assets->images->all.items);
    tw_free(assets->images->measured.items);
    tw_map_free(&assets->images->index);
    tw_free(assets->images);
}

const tw_image_data *tw_assets_image(tw_assets *assets, tw_image_id image) {
    if (!image.hash)
        return &assets->images->all.items[0]->data;
    image_entry *entry = find_entry(assets, image);
    if (entry && entry->data.rgba)
        return &entry->data;

    const char *name = tw_names_find(assets->names, image.hash);
    if (!name) {
        tw_mistake("assets", "the image id %016" PRIx64 " did not come from this game's tw_image",
                   image.hash);
        return &assets->images->all.items[0]->data;
    }
    entry = find_or_add_entry(assets, image);
    load(assets, entry, name);
    return &entry->data;
}

bool tw_images_reload(tw_assets *assets, tw_image_id image) {
    image_entry *entry = find_entry(assets, image);
    if (!entry || entry->is_defined || !assets->host.load_image)
        return false;
    const char *name = tw_names_find(assets->names, image.hash);
    tw_pixels pixels;
    tw_failure failure;
    if (!ask_host(assets, name, &pixels, &failure)) {
        tw_reloads_refuse("image", name, failure.text);
        return false;
    }
    tw_reload *reload = tw_reloads_add(assets, "image", name);
    reload->image = image;
    reload->old_size = tw_xy((float)entry->data.width, (float)entry->data.height);
    entry->is_measured &= pixels.width == entry->data.width && pixels.height == entry->data.height;
    entry->has_failed = false;
    take_pixels(assets, entry, pixels);
    return true;
}

tw_image_id tw_assets_define_image(tw_assets *assets, const char *name, int width, int height,
                                   const uint8_t *rgba) {
    tw_image_id image = {tw_names_add(assets->names, name)};
    image_entry *entry = find_or_add_entry(assets, image);
    entry->is_defined = true;

    tw_pixels pixels = tw_pixels_make(width, height);
    if (pixels.rgba) {
        memcpy(pixels.rgba, rgba, (size_t)width * (size_t)height * 4);
        take_pixels(assets, entry, pixels);
    } else {
        tw_mistake("assets", "cannot make the image \"%s\" at %dx%d: each side must be 1 to %d",
                   name, width, height, TW_MAX_IMAGE_SIDE);
        if (!entry->data.is_placeholder)
            use_placeholder(assets, entry);
    }
    return image;
}

static tw_rect around(tw_rect a, tw_rect b) {
    float left = tw_min(a.x, b.x), top = tw_min(a.y, b.y);
    return tw_xywh(left, top, tw_max(a.x + a.width, b.x + b.width) - left,
                   tw_max(a.y + a.height, b.y + b.height) - top);
}

static void note_edit(tw_image_edits *edits, tw_rect part) {
    // Glyphs come in rows, so most parts carry on from one that is there.
    int at = 0;
    while (at < edits->count &&
           !(edits->parts[at].y == part.y && edits->parts[at].x + edits->parts[at].width == part.x))
        at++;
    at -= at == TW_COUNT(edits->parts);
    edits->parts[at] = at < edits->count ? around(edits->parts[at], part) : part;
    edits->count += at == edits->count;
}

uint8_t *tw_assets_edit_image(tw_assets *assets, tw_image_id image, tw_rect part) {
    image_entry *entry = find_entry(assets, image);
    if (!entry || !entry->is_defined || !entry->pixels.rgba)
        return NULL;
    if (entry->edits.count == 0)
        entry->edits.since = entry->data.version;
    note_edit(&entry->edits, part);
    entry->data.version = ++assets->images->version;
    return entry->pixels.rgba;
}

tw_image_edits tw_assets_take_edits(tw_assets *assets, uint32_t index) {
    assert(index < assets->images->all.count);
    image_entry *entry = assets->images->all.items[index];
    tw_image_edits edits = entry->edits;
    entry->edits = (tw_image_edits){0};
    return edits;
}

void tw_assets_collect(tw_assets *assets) {
    if (!assets->images->has_released)
        return;
    assets->images->has_released = false;
    for (uint32_t i = 0; i < assets->images->all.count; i++) {
        image_entry *entry = assets->images->all.items[i];
        if (entry->is_released && entry->is_defined)
            entry->data.version = ++assets->images->version;
        else if (entry->is_released)
            replace(assets, entry,
                    (tw_image_data){.width = entry->data.width, .height = entry->data.height});
        entry->is_released = false;
    }
}

uint32_t tw_assets_version(const tw_assets *assets) {
    return assets->images->version;
}

const tw_image_data *tw_assets_image_at(const tw_assets *assets, uint32_t index) {
    return index < assets->images->all.count ? &assets->images->all.items[index]->data : NULL;
}

const tw_measured_image *tw_assets_measured(const tw_assets *assets, uint32_t index) {
    return index < assets->images->measured.count ? &assets->images->measured.items[index] : NULL;
}

// ---- What a game calls -------------------------------------------------------------------------

tw_image_id tw_image(const char *name) {
    if (!name || !*name)
        tw_mistake("assets", "tw_image was given no name");
    return (tw_image_id){tw_keep_name(tw_context_for("tw_image", TW_IN_ANY), name)};
}

tw_vec2 tw_image_size(tw_image_id image) {
    tw_context *context = tw_context_for("tw_image_size", TW_IN_ANY);
    if (!context || !image.hash)
        return tw_xy(0, 0);
    tw_assets *assets = tw_thread_assets;
    const tw_image_data *data = tw_assets_image(assets, image);
    tw_vec2 size = tw_xy((float)data->width, (float)data->height);
    if (context->activity != TW_IN_STEP)
        return size;

    image_entry *entry = assets->images->all.items[data->index];
    if (data->index != 0 && !entry->is_measured)
        *TW_PUSH(assets->images->measured) = (tw_measured_image){
            tw_names_find(assets->names, image.hash), data->width, data->height};
    entry->is_measured = true;
    // A step sees the size of its own generation.
    const tw_reload *all = assets->reloads.items;
    for (uint32_t i = assets->reloads.count; i-- > 0 && all[i].generation > assets->generation;)
        if (all[i].image.hash == image.hash)
            size = all[i].old_size;
    return size;
}

void tw_image_release(tw_image_id image) {
    tw_context *context = tw_context_for("tw_image_release", TW_IN_ANY);
    if (!context || context->is_rerun || !image.hash)
        return;
    image_entry *entry = find_entry(tw_thread_assets, image);
    if (entry && entry->data.rgba)
        entry->is_released = tw_thread_assets->images->has_released = true;
}
