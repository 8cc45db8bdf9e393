// Sound as the simulation knows it: requests to play, and components whose playheads advance with
// each step. host/audio makes them heard.
#include "base/context.h"
#include "sim/reflect/engine_types.h"
#include "sim/sound/playhead.h"
#include <tickwork/time.h>

// Cosmetic, so that retuning a sound that waits in an action changes no hash.
TW_DESCRIBE_(, tw_sound_request, (.is_cosmetic = true), sound, volume, pitch, pan, bus, priority,
             has_position, position, range);
TW_ENGINE_COSMETIC(tw_sound_source, sound, volume, pitch, pan, bus, priority, range, fade_seconds,
                   once, paused, while_paused, seconds, timed_);
TW_ENGINE_COSMETIC(tw_music, sound, volume, pitch, bus, fade_seconds, loop_start, loop_end, once,
                   paused, while_paused, seconds, timed_);
TW_ENGINE_COSMETIC(tw_listener, range);
// Not cosmetic, because a settings screen reads it.
TW_ENGINE_COMPONENT(tw_volumes, master, buses);

tw_sound_id tw_sound(const char *name) {
    if (!name || !*name)
        tw_mistake("sound", "tw_sound was given no name");
    return (tw_sound_id){tw_keep_name(tw_context_current(), name)};
}

void tw_play_sound_with(tw_sound_request request) {
    if (request.sound.hash != 0)
        tw_request(TW_FROM(tw_sound_request, &request));
}

static void advance(tw_sound_id sound, float pitch, bool is_paused, tw_sound_id *timed,
                    double *seconds) {
    *seconds = tw_playhead(sound, *timed, *seconds);
    *timed = sound;
    if (!is_paused)
        *seconds += (double)tw_usable_pitch(pitch) / tw_time()->steps_per_second;
}

static void advance_sources(tw_world *world) {
    TW_EACH(world, (tw_sound_source, source))
        advance(source->sound, source->pitch, source->paused, &source->timed_, &source->seconds);
}

static void advance_music(tw_world *world) {
    TW_EACH(world, (tw_music, music))
        advance(music->sound, music->pitch, music->paused, &music->timed_, &music->seconds);
}

void tw_advance_while_paused(tw_world *world) {
    TW_EACH(world, (tw_sound_source, source))
        if (source->while_paused)
            advance(source->sound, source->pitch, source->paused, &source->timed_,
                    &source->seconds);
    TW_EACH(world, (tw_music, music))
        if (music->while_paused)
            advance(music->sound, music->pitch, music->paused, &music->timed_, &music->seconds);
}

TW_HOOKS(tw_sound_source, .update = advance_sources, .phase = TW_PHASE_FINISH);
TW_HOOKS(tw_music, .update = advance_music, .phase = TW_PHASE_FINISH);
