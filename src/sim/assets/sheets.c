// Sprite sheets as a type of asset, and finding their tags, slices and cues by binary search.
#include "sim/assets/assets.h"

static bool is_count(int count) {
    return count >= 0 && count <= TW_MAX_SHEET_ITEMS;
}

static bool check_slice(const tw_sheet_slice *slice, tw_failure *failure) {
    bool is_good = slice->name && is_count(slice->key_count);
    for (int i = 1; is_good && i < slice->key_count; i++)
        is_good = slice->keys[i - 1].frame <= slice->keys[i].frame;
    return is_good || tw_fail(failure, "a slice needs a name, and up to %d keys by rising frame",
                              TW_MAX_SHEET_ITEMS);
}

static bool check(const tw_sheet_data *sheet, tw_failure *failure) {
    if (!sheet->image.hash || sheet->frame_count == 0)
        return tw_fail(failure, "a sheet needs an image and a frame");
    if (!is_count(sheet->frame_count) || !is_count(sheet->tag_count) ||
        !is_count(sheet->slice_count) || !is_count(sheet->cue_count))
        return tw_fail(failure, "a sheet can have up to %d each of frames, tags, slices and cues",
                       TW_MAX_SHEET_ITEMS);
    for (int i = 0; i < sheet->tag_count; i++) {
        tw_sheet_tag tag = sheet->tags[i];
        if (!tag.name || tag.first < 0 || tag.count < 1 ||
            tag.count > sheet->frame_count - tag.first)
            return tw_fail(failure, "tag %d needs a name, and frames that the sheet has", i);
    }
    for (int i = 0; i < sheet->cue_count; i++)
        if (!sheet->cues[i].name)
            return tw_fail(failure, "cue %d needs a name", i);
    for (int i = 0; i < sheet->slice_count; i++)
        if (!check_slice(&sheet->slices[i], failure))
            return false;
    return true;
}

/// A sheet's `keys_` are its tags', its slices' and its cues', each sorted.
typedef struct tw_sheet_key {
    uint64_t value; ///< An id, or a cue's frame.
    int index;
} tw_sheet_key;

static int by_value_and_index(const void *a, const void *b, const void *user) {
    (void)user;
    const tw_sheet_key *x = a, *y = b;
    return x->value != y->value ? (x->value < y->value ? -1 : 1) : x->index - y->index;
}

static bool add_keys(tw_loader *loader, tw_sheet_data *sheet, tw_failure *failure) {
    int count = sheet->tag_count + sheet->slice_count + sheet->cue_count;
    tw_sheet_key *tags = tw_loader_memory(loader, (size_t)count + 1, sizeof *tags, failure);
    if (!tags)
        return false;
    tw_sheet_key *slices = tags + sheet->tag_count, *cues = slices + sheet->slice_count;
    for (int i = 0; i < sheet->tag_count; i++)
        tags[i] = (tw_sheet_key){sheet->tags[i].id, i};
    for (int i = 0; i < sheet->slice_count; i++)
        slices[i] = (tw_sheet_key){sheet->slices[i].id, i};
    for (int i = 0; i < sheet->cue_count; i++)
        cues[i] = (tw_sheet_key){(uint64_t)sheet->cues[i].frame, i};
    tw_sort(tags, sheet->tag_count, by_value_and_index, NULL);
    tw_sort(slices, sheet->slice_count, by_value_and_index, NULL);
    tw_sort(cues, sheet->cue_count, by_value_and_index, NULL);
    sheet->keys_ = tags;
    return true;
}

/// The index of the `nth` that has `value`, or -1.
static int find(const tw_sheet_key *keys, int count, uint64_t value, int nth) {
    int at = 0;
    for (int high = count; at < high;) {
        int middle = at + (high - at) / 2;
        if (keys[middle].value < value)
            at = middle + 1;
        else
            high = middle;
    }
    return at + nth < count && keys[at + nth].value == value ? keys[at + nth].index : -1;
}

const tw_sheet_tag *tw_tag_find(const tw_sheet_data *sheet, uint64_t id) {
    int index = find(sheet->keys_, sheet->tag_count, id, 0);
    return index < 0 ? NULL : &sheet->tags[index];
}

const tw_sheet_slice *tw_slice_find(const tw_sheet_data *sheet, uint64_t id) {
    int index = find(sheet->keys_ + sheet->tag_count, sheet->slice_count, id, 0);
    return index < 0 ? NULL : &sheet->slices[index];
}

const tw_sheet_cue *tw_cue_find(const tw_sheet_data *sheet, int frame, int nth) {
    const tw_sheet_key *cues = sheet->keys_ + sheet->tag_count + sheet->slice_count;
    int index = find(cues, sheet->cue_count, (uint64_t)frame, nth);
    return index < 0 ? NULL : &sheet->cues[index];
}

static void *load(tw_loader *loader, const char *name, tw_failure *failure) {
    const tw_host *host = tw_loader_host(loader);
    if (!host->load_sheet) {
        tw_fail(failure, "the host has no load_sheet");
        return NULL;
    }
    tw_sheet_data *sheet = host->load_sheet(loader, name, failure);
    return sheet && check(sheet, failure) && add_keys(loader, sheet, failure) ? sheet : NULL;
}

const tw_asset_type tw_sheet_type = {.name = "sheet", .extensions = ".json", .load = load};

TW_BEFORE_MAIN_(register_sheets) {
    tw_asset_type_register(&tw_sheet_type);
}

tw_sheet_id tw_sheet(const char *name) {
    return (tw_sheet_id){tw_asset_id(&tw_sheet_type, name)};
}

const tw_sheet_data *tw_sheet_of(tw_sheet_id sheet) {
    return sheet.hash ? tw_asset_get(&tw_sheet_type, sheet.hash) : NULL;
}

const tw_slice_key *tw_slice_key_at(const tw_sheet_slice *slice, int frame) {
    int low = 0, high = slice->key_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (slice->keys[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    const tw_slice_key *key = low > 0 ? &slice->keys[low - 1] : NULL;
    return key && key->bounds.width > 0 && key->bounds.height > 0 ? key : NULL;
}
