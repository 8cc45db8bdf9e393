// Keeps a snapshot of each state that shows a new feature, within a budget of memory, and chooses
// one to return to. It prefers cells with a rarely seen feature and few visits.
#include "play/explore/archive.h"
#include "base/hash.h"
#include "sim/game/snapshot.h"
#include "sim/save/saves.h"
#include <assert.h>

enum {
    MOST_BYTES = 256 * 1024 * 1024,
    VISIT_COST = 8, ///< A return to a cell counts as seeing its rarest feature so many times.
};

static void free_cell(tw_archive_cell *cell) {
    tw_snapshot_destroy(cell->snapshot);
    tw_buffer_free(&cell->pending);
    tw_buffer_free(&cell->walk);
}

void tw_archive_free(tw_archive *archive) {
    for (uint32_t i = 0; i < archive->cells.count; i++)
        free_cell(&archive->cells.items[i]);
    tw_free(archive->cells.items);
    tw_free(archive->seen_counts.items);
    tw_free(archive->features.items);
    tw_map_free(&archive->indices);
}

static uint64_t staleness(const tw_archive *archive, const tw_archive_cell *cell) {
    uint32_t rarest = UINT32_MAX;
    for (uint32_t i = cell->first_feature; i < cell->feature_end; i++)
        rarest = archive->seen_counts.items[i] < rarest ? archive->seen_counts.items[i] : rarest;
    return rarest + (uint64_t)cell->visits * VISIT_COST;
}

/// The first cell is the game's start, and stays.
static void forget_stalest(tw_archive *archive) {
    tw_archive_cell *all = archive->cells.items, *stalest = &all[1];
    for (uint32_t i = 2; i < archive->cells.count; i++)
        if (staleness(archive, &all[i]) > staleness(archive, stalest))
            stalest = &all[i];
    archive->size -= stalest->size;
    free_cell(stalest);
    *stalest = all[--archive->cells.count];
}

static void keep(tw_archive *archive, const tw_game *game, const tw_buffer *walk,
                 uint32_t first_feature) {
    tw_archive_cell cell = {.snapshot = tw_snapshot_create(),
                            .first_feature = first_feature,
                            .feature_end = archive->seen_counts.count};
    tw_game_snapshot(game, cell.snapshot);
    tw_game_save_pending(game, &cell.pending);
    tw_saves_save_pending(game, &cell.pending);
    tw_buffer_write(&cell.walk, walk->bytes, walk->size);
    cell.size = tw_snapshot_size(cell.snapshot) + cell.pending.capacity + cell.walk.capacity;

    while (archive->cells.count > 1 && archive->size + cell.size > MOST_BYTES)
        forget_stalest(archive);
    archive->size += cell.size;
    *TW_PUSH(archive->cells) = cell;
}

/// With another number of players every place is worth another look, and so is a player who has
/// come, gone, or lost a pad.
static void add_players(tw_features *features) {
    uint8_t count = (uint8_t)tw_player_count();
    for (uint32_t i = 0; i < features->count; i++)
        features->items[i] = tw_hash_bytes(&count, 1, features->items[i]);
    for (int i = 0; i < TW_MAX_PLAYERS; i++) {
        tw_player_state player = tw_player(i);
        const uint8_t facts[] = {(uint8_t)i, count, player.is_present, player.has_pad};
        *TW_PUSH(*features) = tw_hash_bytes(facts, sizeof facts, 0);
    }
}

bool tw_archive_observe(tw_archive *archive, const tw_game *game, const tw_buffer *walk) {
    uint32_t known_count = archive->seen_counts.count;
    tw_find_features(game, &archive->features);
    add_players(&archive->features);
    for (uint32_t i = 0; i < archive->features.count; i++) {
        uint32_t index = tw_map_get(&archive->indices, archive->features.items[i]);
        if (index == TW_MISSING) {
            tw_map_put(&archive->indices, archive->features.items[i], archive->seen_counts.count);
            *TW_PUSH(archive->seen_counts) = 1;
        } else if (archive->seen_counts.items[index] < UINT32_MAX) {
            archive->seen_counts.items[index]++;
        }
    }
    if (archive->seen_counts.count == known_count)
        return false;
    keep(archive, game, walk, known_count);
    return true;
}

/// The freshest of a few drawn at random. How few varies, so that none is given up for good.
static tw_archive_cell *choose(tw_archive *archive, tw_random *random) {
    assert(archive->cells.count > 0);
    tw_archive_cell *best = NULL;
    for (int draws = 1 << tw_random_int(random, 0, 5); draws > 0; draws--) {
        int index = tw_random_int(random, 0, (int)archive->cells.count - 1);
        tw_archive_cell *drawn = &archive->cells.items[index];
        if (!best || staleness(archive, drawn) < staleness(archive, best))
            best = drawn;
    }
    return best;
}

void tw_archive_return(tw_archive *archive, tw_random *random, tw_game *game, tw_buffer *walk) {
    tw_archive_cell *cell = choose(archive, random);
    cell->visits++;
    tw_game_restore(game, cell->snapshot);
    tw_game_set_quit(game, false);

    tw_reader reader = {cell->pending.bytes};
    tw_game_load_pending(game, &reader);
    tw_saves_load_pending(game, &reader);

    walk->size = 0;
    tw_buffer_write(walk, cell->walk.bytes, cell->walk.size);
}
