// A browser's speaker: posts each cue sheet to the audio worklet, after the sounds that it names.
// The worklet mixes and streams by itself, so it plays on through a slow frame.
#include "host/audio/speaker.h"

#include "base/hash.h"
#include "base/map.h"
#include "host/audio/hearing.h"
#include "host/audio/web/worklet.h"

// library.js has these.
void tw_output_open(const tw_worklet_calls *calls);
void tw_output_close(void);
bool tw_output_is_heard(void); ///< Call it once in each update.
void tw_output_post(tw_receiver *receiver, const void *bytes, size_t size);

struct tw_speaker {
    tw_hearing *hearing;
    bool has_output, is_heard;
    /// Those that the worklet has a copy of, retained. A browser reloads no asset, so there is one
    /// for each file that has been played.
    TW_ARRAY(tw_sound_data *) sounds;
    tw_map index_of_sound;
};

static uint64_t key_of(const tw_sound_data *sound) {
    return tw_mix64((uintptr_t)sound);
}

static uint32_t post_sound(tw_speaker *speaker, tw_sound_data *sound) {
    const uint32_t index = speaker->sounds.count;
    *TW_PUSH(speaker->sounds) = tw_sound_retain(sound);
    tw_map_put(&speaker->index_of_sound, key_of(sound), index);
    if (sound->stream)
        tw_output_post(tw_worklet_take_contents, sound->file, sound->file_size);
    else
        tw_output_post(tw_worklet_take_contents, sound->samples,
                       (size_t)(sound->frames * sound->channels) * sizeof *sound->samples);
    tw_output_post(tw_worklet_take_sound, sound, sizeof *sound);
    return index;
}

static uint32_t index_of(tw_speaker *speaker, tw_sound_data *sound) {
    if (!sound)
        return TW_NO_SOUND;
    uint32_t index = tw_map_get(&speaker->index_of_sound, key_of(sound));
    return index != TW_MISSING ? index : post_sound(speaker, sound);
}

static void post_sheet(tw_speaker *speaker, const tw_cue_sheet *sheet) {
    tw_sheet_message *message;
    const size_t size = sizeof *message + sheet->cues.count * sizeof *message->cues;
    message = tw_alloc(size, 1);
    message->sheet = *sheet;
    for (uint32_t i = 0; i < sheet->cues.count; i++) {
        message->cues[i].cue = sheet->cues.items[i];
        message->cues[i].index = index_of(speaker, sheet->cues.items[i].data);
    }
    tw_output_post(tw_worklet_follow, message, size);
    tw_free(message);
}

tw_speaker *tw_speaker_open(tw_game *game, bool opens_device) {
    tw_speaker *speaker = TW_NEW(tw_speaker);
    speaker->hearing = tw_hearing_create(game);
    speaker->has_output = opens_device;
    if (opens_device)
        tw_output_open(&tw_worklet);
    return speaker;
}

void tw_speaker_close(tw_speaker *speaker) {
    if (!speaker)
        return;
    if (speaker->has_output)
        tw_output_close();
    for (uint32_t i = 0; i < speaker->sounds.count; i++)
        tw_sound_release(speaker->sounds.items[i]);
    tw_free(speaker->sounds.items);
    tw_map_free(&speaker->index_of_sound);
    tw_hearing_destroy(speaker->hearing);
    tw_free(speaker);
}

void tw_speaker_update(tw_speaker *speaker, int64_t now_ns) {
    (void)now_ns;
    const tw_cue_sheet *sheet = speaker ? tw_hear(speaker->hearing) : NULL;
    if (!sheet || !speaker->has_output)
        return;
    const bool is_heard = tw_output_is_heard();
    if (is_heard)
        post_sheet(speaker, sheet);
    else if (speaker->is_heard)
        tw_output_post(tw_worklet_clear, NULL, 0);
    speaker->is_heard = is_heard;
}
