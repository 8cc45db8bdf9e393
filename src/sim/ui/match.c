// Telling which of a run's widgets are those that were shown before.
#include "sim/ui/run.h"

/// 0 if the spot cannot be known that way. Each includes the kind, but for a key from an id.
static uint64_t mark_of(const tw_ui_spot *spot, tw_ui_likeness by) {
    return by == TW_BY_KEY    ? spot->key + (uint64_t)spot->kind
           : by == TW_BY_NAME ? spot->name
                              : spot->place;
}

static bool are_alike(const tw_ui_spot *a, const tw_ui_spot *b, tw_ui_likeness by) {
    return a->kind == b->kind && mark_of(a, by) && mark_of(a, by) == mark_of(b, by);
}

// ---- Finding spots by a mark -------------------------------------------------------------------

/// The entry that has this mark, or the empty one where it would go.
static tw_ui_mark *entry_for(const tw_ui_index *index, uint64_t mark) {
    uint32_t at = (uint32_t)mark & index->mask;
    while (index->entries[at].mark && index->entries[at].mark != mark)
        at = (at + 1) & index->mask;
    return &index->entries[at];
}

/// Leaves out the spots that `is_left_out`, which may be NULL, names.
static tw_ui_index index_of(const tw_ui_spot *spots, int count, tw_ui_likeness by,
                            const bool *is_left_out) {
    int capacity = 2;
    while (capacity < 2 * count)
        capacity *= 2;
    tw_ui_index index = {tw_scratch(tw_ui_mark, capacity), tw_scratch(int, count + 1),
                         (uint32_t)capacity - 1};
    for (int i = count - 1; i >= 0; i--) {
        uint64_t mark = mark_of(&spots[i], by);
        if (!mark || (is_left_out && is_left_out[i]))
            continue;
        tw_ui_mark *entry = entry_for(&index, mark);
        index.next[i] = entry->mark ? entry->spot : TW_UI_NONE;
        *entry = (tw_ui_mark){mark, i};
    }
    return index;
}

// ---- A whole run -------------------------------------------------------------------------------

typedef struct pairing {
    const tw_ui_run *run;
    const tw_ui_spot *shown;
    int shown_count;
    int *now;        ///< For each shown spot.
    bool *is_paired; ///< For each of the run's.
    int count, controls;
} pairing;

static void pair_if_alike(pairing *pairs, int shown, int spot, tw_ui_likeness by) {
    if (!are_alike(&pairs->shown[shown], &pairs->run->spots[spot], by))
        return;
    pairs->now[shown] = spot;
    pairs->is_paired[spot] = true;
    pairs->count++;
    pairs->controls += tw_ui_is_control(pairs->shown[shown].kind);
}

/// Those that are alike pair up in their order.
static void pair_the_rest(pairing *pairs, tw_ui_likeness by) {
    const tw_ui_run *run = pairs->run;
    if (pairs->count == pairs->shown_count || pairs->count == run->spot_count)
        return;
    tw_ui_index index = index_of(run->spots, run->spot_count, by, pairs->is_paired);
    for (int i = 0; i < pairs->shown_count; i++) {
        tw_ui_mark *entry = entry_for(&index, mark_of(&pairs->shown[i], by));
        if (pairs->now[i] == TW_UI_NONE && entry->mark && entry->spot != TW_UI_NONE) {
            pair_if_alike(pairs, i, entry->spot, by);
            entry->spot = index.next[entry->spot];
        }
    }
}

int *tw_ui_match(const tw_ui_run *run) {
    int count = tw_ui_spots_count(run->view->spots);
    pairing pairs = {.run = run,
                     .shown = tw_ui_spots_data(run->view->spots),
                     .shown_count = count,
                     .now = tw_scratch(int, count + 1),
                     .is_paired = tw_scratch(bool, run->spot_count + 1)};
    // In most steps every widget is where it was, and no index is needed.
    for (int i = 0; i < count; i++) {
        pairs.now[i] = TW_UI_NONE;
        if (i < run->spot_count)
            pair_if_alike(&pairs, i, i, TW_BY_KEY);
    }
    pair_the_rest(&pairs, TW_BY_KEY);
    int kept = pairs.controls;
    pair_the_rest(&pairs, TW_BY_NAME);
    // With nothing in common and another length, it is a new page and not new wording.
    if (kept > 0 || count == run->spot_count)
        pair_the_rest(&pairs, TW_BY_PLACE);
    return pairs.now;
}

// ---- One spot of a run under way ---------------------------------------------------------------

int tw_ui_shown_spot(tw_ui_run *run, int spot) {
    const tw_ui_spot *shown = tw_ui_spots_data(run->view->spots), *wanted = &run->spots[spot];
    int count = tw_ui_spots_count(run->view->spots);
    for (tw_ui_likeness by = TW_BY_KEY; by < TW_UI_LIKENESS_COUNT; by++) {
        if (spot < count && are_alike(&shown[spot], wanted, by))
            return spot;
        tw_ui_index *index = &run->shown_indices[by];
        if (!index->entries)
            *index = index_of(shown, count, by, NULL);
        tw_ui_mark *entry = entry_for(index, mark_of(wanted, by));
        if (!entry->mark)
            continue;
        // Of several, it is the first that is not before this one. Spots come in their order, so
        // those that are passed are not needed again.
        while (entry->spot < spot && index->next[entry->spot] != TW_UI_NONE)
            entry->spot = index->next[entry->spot];
        if (are_alike(&shown[entry->spot], wanted, by))
            return entry->spot;
    }
    return TW_UI_NONE;
}
