// Turning a game's music, sound sources and requests into cues, with their volume and pan as the
// listener hears them.
#include "host/audio/hearing.h"

#include "base/hash.h"
#include "sim/draw/split.h"
#include "sim/game/online.h"
#include "sim/game/scenes.h"
#include "sim/sound/playhead.h"
#include <limits.h>

#define MAX_VOLUME 16.0f
#define MUSIC_PRIORITY INT_MAX
// A sound that is in one ear alone seems to be inside it.
#define WIDEST_PAN 0.75f

struct tw_hearing {
    tw_game *game;
    TW_ARRAY(tw_sound_request) requests;
    uint64_t step; ///< Of the last sheet.
    tw_cue_sheet sheet;
    tw_map cue_of_request; ///< By `key_of_request`.
};

typedef struct listener {
    tw_vec2 position;
    float angle, range;
    float view_width;
} listener;

/// What is no number becomes `low`.
static float within(float value, float low, float high) {
    return value > low ? tw_min(value, high) : low;
}

/// The first that has no owner, or one whose screen this machine shows; or none.
static tw_entity local_listener(const tw_world *world) {
    int machine = tw_watched_machine(world, tw_viewing_machine());
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_listener))
        if (tw_is_shown_at(world, entity, machine))
            return entity;
    return (tw_entity){0};
}

static listener listener_of(const tw_world *world) {
    tw_vec2 size = tw_viewport().size;
    tw_entity camera = tw_main_camera_at(world, tw_vec2_scale(size, 0.5f));
    tw_rect view = tw_camera_bounds(world, camera);
    listener self = {.position = {view.x + view.width / 2, view.y + view.height / 2},
                     .angle = tw_world_transform(world, camera).angle,
                     .range = view.width,
                     .view_width = view.width};
    tw_entity entity = local_listener(world);
    if (tw_is_none(entity))
        return self;
    float range = tw_get(world, entity, tw_listener)->range;
    self.range = range > 0 ? range : self.range;
    if (tw_has(world, entity, tw_transform))
        self.position = tw_world_transform(world, entity).position;
    return self;
}

static void place(const listener *from, tw_vec2 position, float range, float *volume, float *pan) {
    tw_vec2 offset = tw_rotate(tw_vec2_sub(position, from->position), -from->angle);
    range = range > 0 ? range : from->range;
    float nearness = within((1 - tw_length(offset) / range) / 0.75f, 0, 1);
    *volume *= nearness * nearness;
    *pan += WIDEST_PAN * within(2 * offset.x / from->view_width, -1, 1);
}

/// The middle leaves both sides as they are, and the far side fades as a quarter of a cosine.
static tw_voice_controls controls_for(float volume, float pitch, float pan) {
    volume = within(volume, 0, MAX_VOLUME);
    pan = tw_abs(pan) > 0 ? within(pan, -1, 1) : 0;
    float far = volume * within(tw_cos(pan * TW_PI / 2), 0, 1);
    return (tw_voice_controls){.gains = {pan > 0 ? far : volume, pan < 0 ? far : volume},
                               .pitch = tw_usable_pitch(pitch)};
}

static int below_music(int priority) {
    return priority < MUSIC_PRIORITY ? priority : MUSIC_PRIORITY - 1;
}

static int checked_bus(int bus, tw_sound_id sound) {
    if (bus >= 0 && bus < TW_MAX_BUSES)
        return bus;
    tw_mistake("sound", "\"%s\" is sent to bus %d, but buses go from 0 to %d", tw_name_of(sound),
               bus, TW_MAX_BUSES - 1);
    return TW_BUS_EFFECTS;
}

static tw_cue cue_for_request(const tw_game *game, const tw_sound_request *request) {
    float volume = request->volume, pan = request->pan;
    if (request->has_position) {
        listener from = listener_of(tw_game_scene(game));
        place(&from, request->position, request->range, &volume, &pan);
    }
    tw_cue cue = {.sound = request->sound,
                  .bus = checked_bus(request->bus, request->sound),
                  .controls = controls_for(volume, request->pitch, pan)};
    cue.controls.priority = below_music(request->priority);
    return cue;
}

static void hear_music(const tw_world *world, bool is_still, tw_cue_sheet *sheet) {
    TW_EACH(world, (tw_entity, entity), (const tw_music, music)) {
        tw_cue cue = {.sound = music->sound,
                      .entity = entity,
                      .is_music = true,
                      .bus = checked_bus(music->bus, music->sound),
                      .controls = controls_for(music->volume, music->pitch, 0),
                      .seconds = tw_playhead(music->sound, music->timed_, music->seconds),
                      .fade_seconds = within(music->fade_seconds, 0, 3600)};
        cue.controls.priority = MUSIC_PRIORITY;
        cue.controls.can_return = true;
        cue.controls.is_paused = music->paused || (is_still && !music->while_paused);
        cue.controls.loops = !music->once;
        cue.controls.loop_start = music->loop_start;
        cue.controls.loop_end = music->loop_end;
        *TW_PUSH(sheet->cues) = cue;
    }
}

static void hear_sources(const tw_world *world, const tw_world *around, bool is_still,
                         tw_cue_sheet *sheet) {
    if (tw_count(world, tw_sound_source) == 0)
        return;
    const listener from = listener_of(around);
    TW_EACH(world, (tw_entity, entity), (const tw_sound_source, source)) {
        float volume = source->volume, pan = source->pan;
        if (tw_has(world, entity, tw_transform))
            place(&from, tw_world_transform(world, entity).position, source->range, &volume, &pan);
        tw_cue cue = {.sound = source->sound,
                      .entity = entity,
                      .bus = checked_bus(source->bus, source->sound),
                      .controls = controls_for(volume, source->pitch, pan),
                      .seconds = tw_playhead(source->sound, source->timed_, source->seconds),
                      .fade_seconds = within(source->fade_seconds, 0, 3600)};
        cue.controls.priority = below_music(source->priority);
        cue.controls.can_return = true;
        cue.controls.is_paused = source->paused || (is_still && !source->while_paused);
        cue.controls.loops = !source->once;
        *TW_PUSH(sheet->cues) = cue;
    }
}

static void hear_components(const tw_game *game, tw_cue_sheet *sheet) {
    for (tw_heard_world heard = {0}; tw_next_heard_world(game, &heard);) {
        hear_music(heard.world, heard.is_still, sheet);
        hear_sources(heard.world, heard.is_games_own ? tw_game_scene(game) : heard.world,
                     heard.is_still, sheet);
    }
}

static void hear_volumes(const tw_game *game, const tw_online_role *role,
                         float gains[TW_MAX_BUSES]) {
    for (int bus = 0; bus < TW_MAX_BUSES; bus++)
        gains[bus] = 1;
    for (tw_heard_world heard = {0}; tw_next_heard_world(game, &heard);) {
        const tw_volumes *volumes =
            role && heard.is_games_own ? &role->volumes : tw_single(heard.world, tw_volumes);
        for (int bus = 0; volumes && bus < TW_MAX_BUSES; bus++) {
            float volume = within(volumes->master, 0, 1) * within(volumes->buses[bus], 0, 1);
            gains[bus] *= volume * volume;
        }
    }
}

static void queue_request(tw_value value, void *user) {
    tw_hearing *hearing = user;
    const tw_sound_request *request = tw_value_as(value, tw_sound_request);
    if (request)
        *TW_PUSH(hearing->requests) = *request;
}

static const tw_observer observer = {.on_request = queue_request};

static uint64_t key_of_request(const tw_cue *cue) {
    return tw_hash_bytes(&cue->controls.pitch, sizeof cue->controls.pitch,
                         cue->sound.hash + (uint64_t)cue->bus);
}

/// Copies of a sound that start together add up to one that is merely too loud.
static void merge(tw_hearing *hearing, const tw_cue *cue) {
    tw_cue_sheet *sheet = &hearing->sheet;
    uint32_t index = tw_map_get(&hearing->cue_of_request, key_of_request(cue));
    if (index == TW_MISSING) {
        tw_map_put(&hearing->cue_of_request, key_of_request(cue), sheet->cues.count);
        *TW_PUSH(sheet->cues) = *cue;
        return;
    }
    tw_voice_controls *same = &sheet->cues.items[index].controls;
    for (int side = 0; side < 2; side++)
        same->gains[side] = tw_max(same->gains[side], cue->controls.gains[side]);
    if (cue->controls.priority > same->priority)
        same->priority = cue->controls.priority;
}

static void hear_requests(tw_hearing *hearing, const tw_game *game) {
    tw_map_clear(&hearing->cue_of_request);
    for (uint32_t i = 0; i < hearing->requests.count; i++) {
        tw_cue cue = cue_for_request(game, &hearing->requests.items[i]);
        merge(hearing, &cue);
    }
    hearing->requests.count = 0;
}

tw_hearing *tw_hearing_create(tw_game *game) {
    tw_hearing *hearing = TW_NEW(tw_hearing);
    hearing->game = game;
    tw_game_add_observer(game, &observer, hearing);
    return hearing;
}

void tw_hearing_destroy(tw_hearing *hearing) {
    tw_game_remove_observer(hearing->game, &observer, hearing);
    tw_free(hearing->requests.items);
    tw_free(hearing->sheet.cues.items);
    tw_map_free(&hearing->cue_of_request);
    tw_free(hearing);
}

const tw_cue_sheet *tw_hear(tw_hearing *hearing) {
    const tw_online_role *role = tw_game_role(hearing->game);
    tw_game *game = role ? role->predicted : hearing->game;
    tw_cue_sheet *sheet = &hearing->sheet;
    if (!tw_game_enter(game, "tw_audio_update", TW_IN_HOST))
        return NULL;
    const uint64_t step = tw_game_progress(game)->step;
    sheet->elapsed_seconds =
        (double)(int64_t)(step - hearing->step) / tw_game_description(game)->steps_per_second;
    hearing->step = step;
    hear_volumes(game, role, sheet->bus_gains);
    sheet->cues.count = 0;
    hear_components(game, sheet);
    sheet->first_request = sheet->cues.count;
    hear_requests(hearing, game);
    for (uint32_t i = 0; i < sheet->cues.count; i++)
        sheet->cues.items[i].data = tw_sound_data_of(sheet->cues.items[i].sound);
    tw_game_leave(game);
    return sheet;
}
