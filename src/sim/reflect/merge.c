// A three-way merge of described values, as version control has for text. It lets a version of a
// game change a value of which it sees only a part, and another version find the rest again.
//
// What the other version left as it saw it gets its original back; what it changed is merged part
// by part, and a part with no parts keeps the change.
#include "base/map.h"
#include "sim/reflect/values.h"

/// The contents of one container in each of the three values.
typedef struct versions {
    tw_contents original, seen, changed;
} versions;

static int compare(const void *a, const void *b, const void *type) {
    return tw_compare_values(tw_thread_heap, type, a, b);
}

static uint8_t *element_at(tw_contents contents, uint32_t index) {
    return contents.data + (size_t)index * contents.type->size;
}

static void merge_field(const tw_field *field, const uint8_t *original, const uint8_t *seen,
                        uint8_t *changed) {
    uint32_t length = tw_array_length(field), size = field->type->size;
    // Half of one text and half of another would be neither.
    if (length > 0 && field->type->kind == TW_KIND_CHAR) {
        if (memcmp(seen, changed, length) == 0)
            memcpy(changed, original, length);
        return;
    }
    for (size_t i = 0; i < (length > 0 ? length : 1); i++)
        tw_merge_value(field->type, original + i * size, seen + i * size, changed + i * size);
}

// ---- Lists -------------------------------------------------------------------------------------

/// Which element of `seen` each of `changed` was; or `TW_MISSING`, for one that is new.
typedef struct matching {
    uint32_t *sources;
    bool *is_taken;
} matching;

static void match(matching *found, uint32_t index, uint32_t source) {
    found->sources[index] = source;
    found->is_taken[source] = true;
}

static int by_element(const void *a, const void *b, const void *user) {
    const tw_contents *list = user;
    return compare(element_at(*list, *(const uint32_t *)a), element_at(*list, *(const uint32_t *)b),
                   list->type);
}

/// Matches equal elements in different places, by sorting what is unmatched on both sides.
static void match_moved(versions lists, matching *found) {
    uint32_t *before = tw_scratch(uint32_t, (int)lists.seen.count + 1), before_count = 0;
    uint32_t *after = tw_scratch(uint32_t, (int)lists.changed.count + 1), after_count = 0;
    for (uint32_t i = 0; i < lists.seen.count; i++)
        if (!found->is_taken[i])
            before[before_count++] = i;
    for (uint32_t i = 0; i < lists.changed.count; i++)
        if (found->sources[i] == TW_MISSING)
            after[after_count++] = i;
    tw_sort(before, (int)before_count, by_element, &lists.seen);
    tw_sort(after, (int)after_count, by_element, &lists.changed);
    for (uint32_t b = 0, a = 0; b < before_count && a < after_count;) {
        int order = compare(element_at(lists.seen, before[b]), element_at(lists.changed, after[a]),
                            lists.seen.type);
        if (order == 0)
            match(found, after[a], before[b]);
        b += order <= 0;
        a += order >= 0;
    }
}

/// Returns `matching.sources`. It matches first the elements that are as they were, then those that
/// have moved, and last those that were edited, each of which stands where another is missing.
static const uint32_t *match_elements(versions lists) {
    matching found = {tw_scratch(uint32_t, (int)lists.changed.count + 1),
                      tw_scratch(bool, (int)lists.seen.count + 1)};
    for (uint32_t i = 0; i < lists.changed.count; i++) {
        found.sources[i] = TW_MISSING;
        if (i < lists.seen.count &&
            compare(element_at(lists.seen, i), element_at(lists.changed, i), lists.seen.type) == 0)
            match(&found, i, i);
    }
    match_moved(lists, &found);
    for (uint32_t i = 0, next = 0; i < lists.changed.count; i++) {
        if (found.sources[i] == TW_MISSING && next < lists.seen.count && !found.is_taken[next])
            match(&found, i, next);
        next = found.sources[i] == TW_MISSING ? next : found.sources[i] + 1;
    }
    return found.sources;
}

static void append(const tw_type *type, tw_block_ *container, const void *element) {
    tw_list_insert_(type, container, tw_block_count_(type, *container), element);
}

static void merge_lists(const tw_type *type, versions lists, tw_block_ *changed) {
    const uint32_t *sources = match_elements(lists);
    for (uint32_t i = 0; i < lists.changed.count; i++)
        if (sources[i] < lists.original.count)
            tw_merge_value(type->element, element_at(lists.original, sources[i]),
                           element_at(lists.seen, sources[i]), element_at(lists.changed, i));
    // The other version had an array, which was too short for these.
    for (uint32_t i = lists.seen.count; i < lists.original.count; i++)
        append(type, changed, element_at(lists.original, i));
}

// ---- Grids and maps ----------------------------------------------------------------------------

/// NULL outside the grid.
static uint8_t *cell_at(tw_contents grid, uint32_t x, uint32_t y) {
    bool is_inside = x < grid.width && y < grid.count / grid.width;
    return is_inside ? element_at(grid, y * grid.width + x) : NULL;
}

static void merge_grids(versions grids) {
    for (uint32_t i = 0; i < grids.changed.count; i++) {
        uint32_t x = i % grids.changed.width, y = i / grids.changed.width;
        const uint8_t *original = cell_at(grids.original, x, y), *seen = cell_at(grids.seen, x, y);
        if (original && seen)
            tw_merge_value(grids.changed.type, original, seen, element_at(grids.changed, i));
    }
}

static void merge_maps(const tw_type *type, versions maps, tw_block_ original, tw_block_ seen,
                       tw_block_ *changed) {
    const tw_field *key = &type->element->fields[0], *value = &type->element->fields[1];
    tw_block_ merged = {0};
    for (uint32_t i = 0; i < maps.changed.count; i++) {
        uint8_t *entry = element_at(maps.changed, i);
        const void *was = tw_map_find_(type, original, entry);
        const void *as_seen = tw_map_find_(type, seen, entry);
        if (was && as_seen)
            tw_merge_value(value->type, was, as_seen, entry + value->offset);
        // Otherwise it is only how the other version saw an entry whose full key is added below.
        if (was || !as_seen || compare(as_seen, entry + value->offset, value->type) != 0)
            append(type, &merged, entry);
    }
    for (uint32_t i = 0; i < maps.original.count; i++) {
        const uint8_t *entry = element_at(maps.original, i);
        if (!tw_map_find_(type, seen, entry) && !tw_map_find_(type, *changed, entry))
            append(type, &merged, entry);
    }
    tw_list_sort_(type, merged, compare, key->type);
    *changed = merged;
}

// ---- Any value ---------------------------------------------------------------------------------

static bool hold_one_type(versions anys) {
    return anys.original.count > 0 && anys.seen.count > 0 && anys.changed.count > 0 &&
           anys.original.type == anys.seen.type && anys.seen.type == anys.changed.type;
}

static void merge_containers(const tw_type *type, const tw_block_ *original, const tw_block_ *seen,
                             tw_block_ *changed) {
    const tw_heap *heap = tw_thread_heap;
    versions all = {tw_heap_contents(heap, type, original), tw_heap_contents(heap, type, seen),
                    tw_heap_contents(heap, type, changed)};
    if (type->kind == TW_KIND_LIST)
        merge_lists(type, all, changed);
    else if (type->kind == TW_KIND_GRID)
        merge_grids(all);
    else if (type->kind == TW_KIND_MAP)
        merge_maps(type, all, *original, *seen, changed);
    else if (type->kind == TW_KIND_ANY && hold_one_type(all))
        tw_merge_value(all.changed.type, all.original.data, all.seen.data, all.changed.data);
}

void tw_merge_value(const tw_type *type, const void *original, const void *seen, void *changed) {
    if (compare(seen, changed, type) == 0) {
        memcpy(changed, original, type->size);
    } else if (type->kind >= TW_KIND_LIST) {
        merge_containers(type, original, seen, changed);
    } else {
        for (int i = 0; i < type->field_count; i++) {
            uint32_t at = type->fields[i].offset;
            merge_field(&type->fields[i], (const uint8_t *)original + at,
                        (const uint8_t *)seen + at, (uint8_t *)changed + at);
        }
    }
}
