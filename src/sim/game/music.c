// Which worlds are heard, and keeping the playheads of sounds true where no system of their own
// world can: while it is paused, and from one scene to the next.
#include "sim/game/internal.h"
#include "sim/sound/playhead.h"

bool tw_next_heard_world(const tw_game *game, tw_heard_world *heard) {
    const tw_scene *scene = tw_own_scene(game);
    if (heard->is_games_own) // Before the first scene, there is no other.
        scene = game->progress.current ? tw_current_scene(game) : NULL;
    else if (heard->world)
        scene = tw_scene_above(game, game->scenes.items[heard->world->index]);
    if (!scene)
        return false;
    heard->world = tw_world_of(game, scene);
    heard->is_games_own = scene->role == TW_ROLE_GAME;
    // A scene that has just entered has not run yet, and is not paused for that.
    heard->is_still = !scene->is_running && (scene->steps > 0 || scene->paused_by);
    return true;
}

void tw_advance_still_sounds(tw_game *game) {
    for (tw_heard_world each = {0}; tw_next_heard_world(game, &each);)
        if (each.is_still)
            tw_advance_while_paused(each.world);
}

static tw_heard_track *track_of(tw_heard_music *heard, tw_sound_id sound) {
    for (int i = 0; i < heard->count; i++)
        if (heard->tracks[i].sound.hash == sound.hash)
            return &heard->tracks[i];
    return NULL;
}

/// As in the mixer, the first that is not paused is the one that is heard.
static void offer(tw_heard_music *heard, tw_heard_track offered) {
    tw_heard_track *known = track_of(heard, offered.sound);
    if (!known && heard->count < TW_COUNT(heard->tracks))
        heard->tracks[heard->count++] = offered;
    else if (known && known->is_paused && !offered.is_paused)
        *known = offered;
}

void tw_note_music(const tw_game *game, tw_heard_music *heard) {
    for (tw_heard_world each = {0}; tw_next_heard_world(game, &each);)
        TW_EACH(each.world, (tw_entity, entity), (const tw_music, music)) {
            bool is_paused = music->paused || (each.is_still && !music->while_paused);
            double seconds = tw_playhead(music->sound, music->timed_, music->seconds);
            if (!music->once)
                offer(heard, (tw_heard_track){entity, music->sound, seconds, is_paused});
        }
}

static bool is_heard(const tw_game *game, tw_entity entity) {
    for (tw_heard_world each = {0}; tw_next_heard_world(game, &each);)
        if (tw_is_alive(each.world, entity))
            return true;
    return false;
}

void tw_carry_music(tw_game *game, tw_heard_music *heard) {
    if (heard->count == 0)
        return;
    for (tw_heard_world each = {0}; tw_next_heard_world(game, &each);)
        TW_EACH(each.world, (tw_music, music)) {
            const tw_heard_track *track = track_of(heard, music->sound);
            if (!track || music->once)
                continue;
            // New music that says where to start keeps that.
            bool is_new = music->timed_.hash == 0;
            if (is_new ? music->seconds == 0 : !is_heard(game, track->entity)) {
                music->seconds = track->seconds;
                music->timed_ = music->sound;
            }
        }
}
