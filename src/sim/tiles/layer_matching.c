// Pairing the layers of two versions of a map, and finding how far a resize has moved their cells.
#include "sim/tiles/versions.h"

#include <assert.h>

enum {
    BY_ID = 1,
    BY_NAME = 2,
    BY_PATH = 4,
    BY_CONTENTS = 8,
};

// Tiled keeps a layer's id for good, but maps in code and in old files have none, and other tools
// number layers anew each time. So an id alone counts for less than a name.
static const unsigned rounds[] = {
    BY_ID | BY_PATH, BY_PATH | BY_CONTENTS, BY_ID | BY_CONTENTS, BY_PATH, BY_ID | BY_NAME, BY_NAME,
    BY_ID,           BY_CONTENTS,
};

typedef struct pairing {
    tw_layer_records old, current;
    tw_layer_match *matches;
    bool *is_taken; ///< For each current layer.
} pairing;

/// The current layers that are not yet taken and have the same key, as a linked list.
typedef struct bucket {
    int first;   ///< Or -1.
    int surplus; ///< How many more they are than the old layers that have it.
} bucket;

/// A hash of those traits of the layer, or 0 if it lacks any of them.
static uint64_t key_of(const tw_layer_record *layer, unsigned traits) {
    const uint64_t values[] = {layer->key < TW_KEY_BY_INDEX ? layer->key : 0, layer->name,
                               layer->path, layer->contents};
    uint64_t key = layer->is_bare ? 0 : (uint64_t)layer->kind;
    for (int i = 0; i < TW_COUNT(values); i++) {
        if (!(traits >> i & 1))
            continue;
        if (values[i] == 0)
            return 0;
        key = tw_mix64(key + values[i]);
    }
    return key;
}

static void pair(pairing *work, int old, int current, bool is_guess) {
    assert(work->matches[old].index < 0 && !work->is_taken[current]);
    work->matches[old] = (tw_layer_match){current, is_guess};
    work->is_taken[current] = true;
}

/// Pairs the free layers that agree in `traits`. Several that are alike are paired in their order.
static void pair_by(pairing *work, unsigned traits) {
    bucket *buckets = tw_scratch(bucket, work->current.count);
    int *next = tw_scratch(int, work->current.count);
    tw_map index = {0};
    for (int i = work->current.count - 1; i >= 0; i--) {
        tw_layer_record layer = work->current.items[i];
        layer.is_bare = work->old.items[0].is_bare; // The old ones' kinds may be unknown.
        uint64_t key = work->is_taken[i] ? 0 : key_of(&layer, traits);
        if (key == 0)
            continue;
        uint32_t at = tw_map_get(&index, key);
        if (at == TW_MISSING) {
            tw_map_put(&index, key, at = (uint32_t)i);
            buckets[at].first = -1;
        }
        next[i] = buckets[at].first;
        buckets[at] = (bucket){i, buckets[at].surplus + 1};
    }

    bucket **found = tw_scratch(bucket *, work->old.count);
    for (int i = 0; i < work->old.count; i++) {
        uint64_t key = work->matches[i].index < 0 ? key_of(&work->old.items[i], traits) : 0;
        uint32_t at = key != 0 ? tw_map_get(&index, key) : TW_MISSING;
        found[i] = at != TW_MISSING ? &buckets[at] : NULL;
        if (found[i])
            found[i]->surplus--;
    }
    for (int i = 0; i < work->old.count; i++)
        if (found[i] && found[i]->first >= 0) {
            pair(work, i, found[i]->first, found[i]->surplus != 0);
            found[i]->first = next[found[i]->first];
        }
    tw_map_free(&index);
}

/// With no ids, a layer that was renamed is known only by the one before it.
static void pair_by_order(pairing *work) {
    for (int i = 0, next = 0; i < work->old.count; i++) {
        const tw_layer_record *old = &work->old.items[i];
        if (work->matches[i].index < 0 && next < work->current.count && !work->is_taken[next] &&
            old->key >= TW_KEY_BY_INDEX &&
            (old->is_bare || old->kind == work->current.items[next].kind))
            pair(work, i, next, true);
        next = work->matches[i].index < 0 ? next : work->matches[i].index + 1;
    }
}

tw_layer_match *tw_match_layers(tw_layer_records old, tw_layer_records current) {
    pairing work = {old, current, tw_scratch(tw_layer_match, old.count),
                    tw_scratch(bool, current.count)};
    for (int i = 0; i < old.count; i++)
        work.matches[i].index = -1;
    for (int i = 0; old.count > 0 && i < TW_COUNT(rounds); i++)
        pair_by(&work, rounds[i]);
    pair_by_order(&work);
    return work.matches;
}

// ---- Resizing ----------------------------------------------------------------------------------
//
// Tiled can add or cut rows and columns on any side, and the file does not say which. So each shift
// that the two sizes allow is tried on the landmarks.

enum {
    MAX_LANDMARKS = 64,
    MAX_SHIFTS = 1 << 22,
};

typedef struct landmarks {
    const tw_map_data *map;
    tw_landmark marks[MAX_LANDMARKS];
    const tw_map_cells *cells[MAX_LANDMARKS]; ///< Where to look for each.
    int count;
} landmarks;

static landmarks gather_landmarks(const tw_map_data *map, tw_layer_records old,
                                  const tw_layer_match *matches) {
    landmarks all = {.map = map};
    for (int i = 0; i < old.count; i++)
        for (int m = 0; matches[i].index >= 0 && m < TW_LAYER_LANDMARKS; m++) {
            tw_landmark mark = old.items[i].landmarks[m];
            if (mark.tile == 0 || all.count == MAX_LANDMARKS || !tw_cell_is_in_range(mark.cell))
                continue;
            all.marks[all.count] = mark;
            all.cells[all.count++] = map->layers[matches[i].index].cells;
        }
    return all;
}

/// How many landmarks are found at `shift`; or 0 if over a quarter of all have been painted over.
static int count_found(const landmarks *all, tw_cell shift) {
    const tw_cell_rect inside = {0, 0, all->map->layout.width, all->map->layout.height};
    int found = 0;
    for (int i = 0, missing = 0; i < all->count; i++) {
        tw_cell cell = tw_cell_add(all->marks[i].cell, shift);
        if (!tw_cell_rect_contains(inside, cell))
            continue;
        tw_gid gid = tw_map_cells_get(all->cells[i], cell);
        if (gid != 0 && tw_tile_signature(all->map, gid) == all->marks[i].tile)
            found++;
        else if (4 * ++missing > all->count)
            return 0;
    }
    return found;
}

bool tw_find_shift(const tw_map_data *map, tw_cell old_size, tw_layer_records old,
                   const tw_layer_match *matches, tw_cell *shift) {
    *shift = (tw_cell){0};
    const tw_cell_range sizes = {{1, 1}, {TW_MAX_CELL, TW_MAX_CELL}};
    if (map->layout.is_infinite || !tw_cell_range_contains(sizes, old_size))
        return true;
    landmarks all = gather_landmarks(map, old, matches);
    int most = count_found(&all, *shift);
    tw_cell growth = {map->layout.width - old_size.x, map->layout.height - old_size.y};
    if (most == all.count || (growth.x == 0 && growth.y == 0))
        return true;

    tw_cell_range shifts =
        tw_cell_range_union((tw_cell_range){*shift, *shift}, (tw_cell_range){growth, growth});
    if (tw_cell_range_count(shifts) > MAX_SHIFTS)
        return most > 0;
    bool is_tied = false;
    for (tw_cell at = shifts.low; at.y <= shifts.high.y; at.y++)
        for (at.x = shifts.low.x; at.x <= shifts.high.x; at.x++) {
            int found = count_found(&all, at);
            is_tied = found < most ? is_tied : found == most && (shift->x != 0 || shift->y != 0);
            *shift = found > most ? at : *shift;
            most = found > most ? found : most;
        }
    *shift = is_tied ? (tw_cell){0} : *shift;
    return most > 0 && !is_tied;
}
