#include "play/explore/archive.h"
#include "base/hash.h"
#include "sim/game/snapshot.h"
#include "sim/save/saves.h"

enum {
    MOST_BYTES = 256 * 1024 * 1024,
    VISIT_COST = 8, ///< In sightings.
};

static void free_outpost(tw_outpost *outpost) {
    tw_snapshot_destroy(outpost->snapshot);
    tw_buffer_free(&outpost->waiting);
    tw_buffer_free(&outpost->trail);
}

void tw_archive_free(tw_archive *archive) {
    for (uint32_t i = 0; i < archive->outposts.count; i++)
        free_outpost(&archive->outposts.items[i]);
    tw_free(archive->outposts.items);
    tw_free(archive->sightings.items);
    tw_free(archive->features.items);
    tw_map_free(&archive->indices);
    *archive = (tw_archive){0};
}

static uint64_t staleness(const tw_archive *archive, const tw_outpost *outpost) {
    uint32_t rarest = UINT32_MAX;
    for (uint32_t i = outpost->first_feature; i < outpost->feature_end; i++)
        rarest = archive->sightings.items[i] < rarest ? archive->sightings.items[i] : rarest;
    return rarest + (uint64_t)outpost->visits * VISIT_COST;
}

/// The first is the game's start, and stays.
static void forget_stalest(tw_archive *archive) {
    tw_outpost *all = archive->outposts.items, *stalest = &all[1];
    for (uint32_t i = 2; i < archive->outposts.count; i++)
        if (staleness(archive, &all[i]) > staleness(archive, stalest))
            stalest = &all[i];
    archive->size -= stalest->size;
    free_outpost(stalest);
    *stalest = all[--archive->outposts.count];
}

static void keep(tw_archive *archive, const tw_game *game, const tw_buffer *trail,
                 uint32_t first_feature) {
    tw_outpost outpost = {.snapshot = tw_snapshot_create(),
                          .first_feature = first_feature,
                          .feature_end = archive->sightings.count};
    tw_game_snapshot(game, outpost.snapshot);
    tw_game_save_pending(game, &outpost.waiting);
    tw_saves_save_outside(game, &outpost.waiting);
    tw_buffer_write(&outpost.trail, trail->bytes, trail->size);
    outpost.size =
        tw_snapshot_size(outpost.snapshot) + outpost.waiting.capacity + outpost.trail.capacity;

    while (archive->outposts.count > 1 && archive->size + outpost.size > MOST_BYTES)
        forget_stalest(archive);
    archive->size += outpost.size;
    *TW_PUSH(archive->outposts) = outpost;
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

bool tw_archive_observe(tw_archive *archive, const tw_game *game, const tw_buffer *trail) {
    uint32_t known_count = archive->sightings.count;
    tw_find_features(game, &archive->features);
    add_players(&archive->features);
    for (uint32_t i = 0; i < archive->features.count; i++) {
        uint32_t index = tw_map_get(&archive->indices, archive->features.items[i]);
        if (index == TW_MISSING) {
            tw_map_put(&archive->indices, archive->features.items[i], archive->sightings.count);
            *TW_PUSH(archive->sightings) = 1;
        } else if (archive->sightings.items[index] < UINT32_MAX) {
            archive->sightings.items[index]++;
        }
    }
    if (archive->sightings.count == known_count)
        return false;
    keep(archive, game, trail, known_count);
    return true;
}

/// The freshest of a few drawn at random. How few varies, so that none is given up for good.
static tw_outpost *choose(tw_archive *archive, tw_random *random) {
    tw_outpost *best = NULL;
    for (int draws = 1 << tw_random_int(random, 0, 5); draws > 0; draws--) {
        int index = tw_random_int(random, 0, (int)archive->outposts.count - 1);
        tw_outpost *drawn = &archive->outposts.items[index];
        if (!best || staleness(archive, drawn) < staleness(archive, best))
            best = drawn;
    }
    return best;
}

void tw_archive_return(tw_archive *archive, tw_random *random, tw_game *game, tw_buffer *trail) {
    tw_outpost *outpost = choose(archive, random);
    outpost->visits++;
    tw_game_restore(game, outpost->snapshot);
    tw_game_set_quit(game, false);

    tw_reader reader = {outpost->waiting.bytes};
    tw_game_load_pending(game, &reader);
    tw_saves_load_outside(game, &reader);

    trail->size = 0;
    tw_buffer_write(trail, outpost->trail.bytes, outpost->trail.size);
}
