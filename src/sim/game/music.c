#include "sim/game/music.h"

#include "sim/sound/playhead.h"

bool tw_next_heard_world(const tw_game *game, tw_heard_world *heard) {
    const tw_scene *scene = heard->world
                                ? tw_next_heard(game, game->scenes.items[heard->world->index])
                                : tw_own_scene(game);
    if (scene)
        *heard = (tw_heard_world){tw_world_of(game, scene), scene->role == TW_ROLE_GAME,
                                  tw_scene_is_still(scene)};
    return scene != NULL;
}

void tw_advance_still_sounds(tw_game *game) {
    for (const tw_scene *scene = game->scenes.items[0]; scene; scene = tw_next_heard(game, scene))
        if (tw_scene_is_still(scene))
            tw_advance_while_paused(tw_world_of(game, scene));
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
    heard->count = 0;
    for (const tw_scene *scene = game->scenes.items[0]; scene; scene = tw_next_heard(game, scene))
        TW_EACH(tw_world_of(game, scene), (tw_entity, entity), (const tw_music, music)) {
            bool is_paused = music->paused || (tw_scene_is_still(scene) && !music->while_paused);
            double seconds = tw_playhead(music->sound, music->timed_, music->seconds);
            if (!music->once)
                offer(heard, (tw_heard_track){entity, music->sound, seconds, is_paused});
        }
}

static bool is_heard(const tw_game *game, tw_entity entity) {
    for (const tw_scene *scene = game->scenes.items[0]; scene; scene = tw_next_heard(game, scene))
        if (tw_is_alive(tw_world_of(game, scene), entity))
            return true;
    return false;
}

void tw_carry_music(tw_game *game, tw_heard_music *heard) {
    if (heard->count == 0)
        return;
    for (const tw_scene *scene = game->scenes.items[0]; scene; scene = tw_next_heard(game, scene))
        TW_EACH(tw_world_of(game, scene), (tw_music, music)) {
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
