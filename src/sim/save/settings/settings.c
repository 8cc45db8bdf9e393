// Keeping a game's settings and the settings file in step: the file is read once, when the game
// starts, and a job updates it whenever the game has changed one.
#include "sim/game/online.h"
#include "sim/save/internal.h"
#include <string.h>

enum {
    NOT_IN_FILE = -1 ///< Of a dead zone or a volume, until the game has chosen its own.
};

int tw_stored_volume(const tw_volumes *volumes, int which) {
    float volume = !volumes ? 1 : which == 0 ? volumes->master : volumes->buses[which - 1];
    return volume > 0 ? (int)(tw_min(volume, 1) * 1000 + 0.5f) : 0;
}

void tw_settings_note_volumes(const tw_game *game, tw_stored_settings *settings) {
    const tw_online_role *role = tw_game_role(game);
    const tw_volumes *volumes = role ? &role->volumes : tw_own_component(game, TW_TYPE(tw_volumes));
    for (int i = 0; i < TW_VOLUME_COUNT; i++)
        settings->numbers[TW_STORED_VOLUMES + i] = tw_stored_volume(volumes, i);
}

void tw_settings_open(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    tw_stored_settings *stored = &saves->settings.stored;
    tw_game_device_settings(game, stored->numbers);
    for (int i = TW_STORED_STICK_ZONE; i < TW_STORED_COUNT; i++)
        stored->numbers[i] = NOT_IN_FILE;
    tw_failure failure;
    saves->settings.is_locked = !tw_settings_file_read(
        &saves->storage, tw_input_action_table(tw_game_input(game)), stored, &failure);
    if (saves->settings.is_locked)
        tw_log(TW_LOG_WARNING, "saves", "%s; this run's settings are not kept", failure.text);

    tw_settings display = *tw_game_settings(game);
    display.fullscreen = stored->numbers[TW_STORED_FULLSCREEN];
    display.no_vsync = !stored->numbers[TW_STORED_VSYNC];
    display.frame_cap = stored->numbers[TW_STORED_FRAME_CAP];
    tw_game_change_settings(game, &display, NULL);
    for (int i = 0; i < TW_VOLUME_COUNT; i++)
        if (stored->numbers[TW_STORED_VOLUMES + i] != NOT_IN_FILE)
            tw_answer_number(saves, TW_ANSWER_VOLUME, i, stored->numbers[TW_STORED_VOLUMES + i]);
    tw_input_restore_bindings(tw_game_input(game), &stored->rebound);
}

void tw_settings_apply_dead_zones(tw_game *game, tw_stored_settings *stored) {
    tw_dead_zones zones = tw_input_dead_zones(tw_game_input(game));
    for (int i = TW_STORED_STICK_ZONE; i <= TW_STORED_TRIGGER_ZONE; i++) {
        float *zone = i == TW_STORED_STICK_ZONE ? &zones.stick : &zones.trigger;
        if (stored->numbers[i] == NOT_IN_FILE)
            stored->numbers[i] = (int)(*zone * 1000 + 0.5f);
        else
            *zone = (float)stored->numbers[i] / 1000;
    }
    tw_input_restore_dead_zones(tw_game_input(game), zones);
}

typedef struct settings_job {
    tw_save_job job;
    const tw_action_table *actions;
    tw_stored_settings old, now;
} settings_job;

static bool write_settings(tw_save_job *job) {
    const settings_job *self = (settings_job *)job;
    return tw_settings_file_update(&tw_game_saves(job->game)->storage, self->actions, &self->old,
                                   &self->now, &job->failure);
}

static void report_settings(tw_save_job *job) {
    tw_settings_status *status = &tw_game_saves(job->game)->settings;
    if (job->has_worked)
        status->stored = ((settings_job *)job)->now;
    else
        tw_log_once(TW_LOG_ERROR, "saves", "the settings are not saved: %s", job->failure.text);
    status->is_being_written = false;
}

bool tw_settings_write_if_changed(tw_game *game) {
    tw_settings_status *status = &tw_game_saves(game)->settings;
    tw_stored_settings now = status->stored;
    tw_game_device_settings(game, now.numbers);
    tw_settings_note_volumes(game, &now);
    // The file's bindings and dead zones take hold only with the first step.
    if (tw_game_has_stepped(game))
        now.rebound = *tw_input_own_bindings(tw_game_input(game));
    else
        for (int i = TW_STORED_STICK_ZONE; i <= TW_STORED_TRIGGER_ZONE; i++)
            now.numbers[i] = status->stored.numbers[i];
    if (status->is_locked || status->is_being_written ||
        memcmp(&now, &status->stored, sizeof now) == 0)
        return false;

    settings_job *self = TW_NEW(settings_job);
    *self = (settings_job){.job = {.run = write_settings, .report = report_settings, .game = game},
                           .actions = tw_input_action_table(tw_game_input(game)),
                           .old = status->stored,
                           .now = now};
    status->is_being_written = true;
    tw_save_jobs_add(&tw_game_saves(game)->jobs, &self->job);
    return true;
}
