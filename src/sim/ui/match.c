// Matches a run's widgets with those that were shown before, so that focus, scrolling and animation
// stay with a widget when the view changes around it.
#include "sim/ui/run.h"
#include <assert.h>

/// 0 if the spot has no such hash. The kind is added to the key, since a key from an id lacks it.
static uint64_t hash_of(const tw_ui_spot *spot, tw_ui_identity by) {
    return by == TW_UI_BY_KEY    ? spot->key + (uint64_t)spot->kind
           : by == TW_UI_BY_NAME ? spot->name
                                 : spot->place;
}

static bool are_alike(const tw_ui_spot *a, const tw_ui_spot *b, tw_ui_identity by) {
    return a->kind == b->kind && hash_of(a, by) && hash_of(a, by) == hash_of(b, by);
}

/// Leaves out the spots that `is_left_out`, which may be NULL, names.
static tw_ui_index index_of(const tw_ui_spot *spots, int count, tw_ui_identity by,
                            const bool *is_left_out) {
    int capacity = 2;
    while (capacity < 2 * count)
        capacity *= 2;
    tw_ui_index index = {{tw_scratch(tw_ui_entry, capacity), capacity}, tw_scratch(int, count + 1)};
    for (int i = count - 1; i >= 0; i--) {
        uint64_t hash = hash_of(&spots[i], by);
        if (!hash || (is_left_out && is_left_out[i]))
            continue;
        tw_ui_entry *entry = tw_ui_table_find(index.first, hash);
        index.next[i] = entry->hash ? entry->value : TW_UI_NONE;
        *entry = (tw_ui_entry){hash, i};
    }
    return index;
}

typedef struct pairing {
    const tw_ui_run *run;
    const tw_ui_spot *shown;
    int shown_count;
    int *new_index;      ///< For each shown spot.
    bool *is_paired;     ///< For each spot of the run.
    int count, controls; ///< Pairs so far, and how many of them are controls.
} pairing;

static void pair_if_alike(pairing *pairs, int shown, int spot, tw_ui_identity by) {
    if (!are_alike(&pairs->shown[shown], &pairs->run->spots[spot], by))
        return;
    assert(pairs->new_index[shown] == TW_UI_NONE && !pairs->is_paired[spot]);
    pairs->new_index[shown] = spot;
    pairs->is_paired[spot] = true;
    pairs->count++;
    pairs->controls += tw_ui_is_control(pairs->shown[shown].kind);
}

/// Pairs the spots that are still unpaired. Those with equal hashes pair up in their order.
static void pair_the_rest(pairing *pairs, tw_ui_identity by) {
    const tw_ui_run *run = pairs->run;
    if (pairs->count == pairs->shown_count || pairs->count == run->spot_count)
        return;
    tw_ui_index index = index_of(run->spots, run->spot_count, by, pairs->is_paired);
    for (int i = 0; i < pairs->shown_count; i++) {
        tw_ui_entry *entry = tw_ui_table_find(index.first, hash_of(&pairs->shown[i], by));
        if (pairs->new_index[i] == TW_UI_NONE && entry->hash && entry->value != TW_UI_NONE) {
            pair_if_alike(pairs, i, entry->value, by);
            entry->value = index.next[entry->value];
        }
    }
}

int *tw_ui_match(const tw_ui_run *run) {
    int count = tw_ui_spots_count(run->view->spots);
    pairing pairs = {.run = run,
                     .shown = tw_ui_spots_data(run->view->spots),
                     .shown_count = count,
                     .new_index = tw_scratch(int, count + 1),
                     .is_paired = tw_scratch(bool, run->spot_count + 1)};
    // In most steps every widget is where it was, and no index is needed.
    for (int i = 0; i < count; i++) {
        pairs.new_index[i] = TW_UI_NONE;
        if (i < run->spot_count)
            pair_if_alike(&pairs, i, i, TW_UI_BY_KEY);
    }
    pair_the_rest(&pairs, TW_UI_BY_KEY);
    int kept = pairs.controls;
    pair_the_rest(&pairs, TW_UI_BY_NAME);
    // With nothing in common and another length, it is a new page and not new wording.
    if (kept > 0 || count == run->spot_count)
        pair_the_rest(&pairs, TW_UI_BY_PLACE);
    return pairs.new_index;
}

int tw_ui_shown_spot(tw_ui_run *run, int spot) {
    const tw_ui_spot *shown = tw_ui_spots_data(run->view->spots), *wanted = &run->spots[spot];
    int count = tw_ui_spots_count(run->view->spots);
    for (tw_ui_identity by = TW_UI_BY_KEY; by < TW_UI_IDENTITY_COUNT; by++) {
        if (spot < count && are_alike(&shown[spot], wanted, by))
            return spot;
        tw_ui_index *index = &run->shown_indices[by];
        if (!index->first.entries)
            *index = index_of(shown, count, by, NULL);
        tw_ui_entry *entry = tw_ui_table_find(index->first, hash_of(wanted, by));
        if (!entry->hash)
            continue;
        // Of several, it is the first that is not before this one. Spots come in their order, so
        // those that are passed are not needed again.
        while (entry->value < spot && index->next[entry->value] != TW_UI_NONE)
            entry->value = index->next[entry->value];
        if (are_alike(&shown[entry->value], wanted, by))
            return entry->value;
    }
    return TW_UI_NONE;
}
