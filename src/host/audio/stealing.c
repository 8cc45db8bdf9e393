// Voice stealing. Priority decides first, then length, and only then loudness: a lost blip is not
// missed, but a sentence that stops halfway is, however quiet it was.
#include "host/audio/voice.h"

#include <math.h>

#define SHORT_SECONDS 1.0f ///< The longest that counts as an effect.
#define MUCH_LONGER 1.5f   ///< More than a varied pitch makes of one effect.
#define MUCH_LOUDER 2.0f
// A component that has no voice asks again at each update. Two of about the same weight would take
// turns for ever, unless it had to be this much heavier.
#define RETURN_HANDICAP 1.5f

/// A sound that wants a voice, and how it compares with those that have one.
typedef struct newcomer {
    const tw_voice_controls *controls;
    float seconds, weight;
    bool is_crowded_out; ///< Much longer sounds have more than their share of the voices.
    bool has_share_left; ///< Those as long as itself, or longer, have less than theirs.
} newcomer;

/// From its start to its end.
static float length_of(const tw_sound_data *sound, const tw_voice_controls *controls) {
    return controls->loops ? INFINITY : (float)sound->frames / (float)sound->rate / controls->pitch;
}

static float seconds_of(const tw_voice *voice) {
    return length_of(voice->sound, &voice->wanted);
}

static bool is_much_longer(float seconds, float other) {
    return seconds > MUCH_LONGER * other;
}

static bool is_idle(const tw_voice *voice) {
    return voice->wanted.is_paused && voice->wanted.can_return;
}

/// Without this, a level full of torches would silence every effect. It spares what would be
/// missed: a long sound that plays once and has no copy.
static bool gives_way_to_shorter(const tw_voice *voice, const newcomer *arrival) {
    if (!arrival->is_crowded_out)
        return false;
    if (voice->wanted.loops && arrival->seconds > SHORT_SECONDS)
        return true;
    bool is_spare = voice->wanted.loops || voice->has_copy || seconds_of(voice) <= SHORT_SECONDS;
    return is_spare && arrival->weight >= MUCH_LOUDER * tw_voice_weight(voice);
}

static bool gives_way(const tw_voice *voice, const newcomer *arrival) {
    if (!tw_voice_is_live(voice))
        return false;
    if (voice->wanted.priority != arrival->controls->priority)
        return voice->wanted.priority < arrival->controls->priority;
    float seconds = seconds_of(voice);
    if (is_idle(voice))
        return true;
    if (is_much_longer(seconds, arrival->seconds))
        return gives_way_to_shorter(voice, arrival);
    if (arrival->seconds > SHORT_SECONDS && is_much_longer(arrival->seconds, seconds)) {
        // A loop loses nothing by waiting for a long sound to end.
        if (arrival->controls->loops && seconds > SHORT_SECONDS)
            return false;
        if (arrival->has_share_left && arrival->weight > 0)
            return true;
        if (arrival->controls->can_return)
            return false;
    }
    return arrival->weight >= tw_voice_weight(voice);
}

/// Below zero if `a` goes before `b` whatever they sound like.
static int compare_ranks(const tw_voice *a, const tw_voice *b) {
    if (a->wanted.priority != b->wanted.priority)
        return a->wanted.priority < b->wanted.priority ? -1 : 1;
    return is_idle(b) - is_idle(a);
}

static bool goes_before(const tw_voice *a, const tw_voice *b) {
    int order = compare_ranks(a, b);
    return order != 0 ? order < 0 : seconds_of(a) < seconds_of(b);
}

/// For two of about one length.
static bool is_missed_less(const tw_voice *a, const tw_voice *b) {
    if (a->has_copy != b->has_copy && !a->wanted.loops && seconds_of(a) > SHORT_SECONDS)
        return a->has_copy;
    return tw_voice_weight(a) < tw_voice_weight(b);
}

tw_voice *tw_voice_to_steal(tw_voice *const *voices, uint32_t count, int max_voices,
                            const tw_sound_data *sound, const tw_voice_controls *controls) {
    newcomer arrival = {.controls = controls,
                        .seconds = length_of(sound, controls),
                        .weight = tw_max(controls->gains[0], controls->gains[1]) /
                                  (controls->can_return ? RETURN_HANDICAP : 1)};
    int share = max_voices - max_voices / 4, longer = 0, not_shorter = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tw_voice_is_live(voices[i])) {
            longer += is_much_longer(seconds_of(voices[i]), arrival.seconds);
            not_shorter += !is_much_longer(arrival.seconds, seconds_of(voices[i]));
        }
    }
    arrival.is_crowded_out = longer > share;
    arrival.has_share_left = not_shorter < share;

    tw_voice *shortest = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (gives_way(voices[i], &arrival) && (!shortest || goes_before(voices[i], shortest)))
            shortest = voices[i];
    tw_voice *least = shortest;
    for (uint32_t i = 0; shortest && i < count; i++)
        if (gives_way(voices[i], &arrival) && compare_ranks(voices[i], shortest) == 0 &&
            !is_much_longer(seconds_of(voices[i]), seconds_of(shortest)) &&
            is_missed_less(voices[i], least))
            least = voices[i];
    return least;
}
