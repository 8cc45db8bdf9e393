// Copies the game's log into a ring, and times its frames, steps and systems.
#include "host/dev/inspector/monitor.h"

#include "sim/game/observer.h"
#include <SDL3/SDL_timer.h>
#include <string.h>

void tw_monitor_add_line(tw_monitor *monitor, tw_log_level level, uint64_t step, const char *text) {
    tw_log_line *line = &monitor->lines[monitor->line_count++ % TW_KEPT_LOG_LINES];
    line->level = level;
    line->step = step;
    SDL_utf8strlcpy(line->text, text, sizeof line->text);
}

static void note_entry(const tw_log_entry *entry, void *user) {
    tw_monitor *self = user;
    tw_failure line;
    tw_fail(&line, "%s: %s", entry->system ? entry->system : entry->category, entry->text);
    tw_monitor_add_line(self, entry->level, entry->step, line.text);
    if (self->game_log.sink)
        self->game_log.sink(entry, self->game_log.user);
    else
        tw_log_print(entry);
}

void tw_monitor_capture_log(tw_monitor *monitor, tw_log_desc *log) {
    monitor->game_log = *log;
    log->sink = note_entry;
    log->user = monitor;
}

static tw_system_cost *cost_of(tw_monitor *self, const char *name) {
    for (uint32_t i = 0; i < self->systems.count; i++)
        if (strncmp(self->systems.items[i].name, name, sizeof self->systems.items->name - 1) == 0)
            return &self->systems.items[i];
    tw_system_cost *added = TW_PUSH(self->systems);
    *added = (tw_system_cost){0};
    SDL_strlcpy(added->name, name, sizeof added->name);
    return added;
}

static void end_stage(const tw_game *game, const char *name, void *user) {
    tw_monitor *self = user;
    (void)game;
    uint64_t length_ns = SDL_GetTicksNS() - self->stage_began_ns;
    cost_of(self, name)->recent_ns += length_ns;
    self->stage_began_ns = SDL_GetTicksNS();
}

static const tw_observer stage_timer = {.after_stage = end_stage};

void tw_monitor_begin_step(tw_monitor *monitor, tw_game *game, bool times_systems) {
    monitor->step_began_ns = monitor->stage_began_ns = SDL_GetTicksNS();
    monitor->recent_steps += times_systems;
    if (times_systems)
        tw_game_add_observer(game, &stage_timer, monitor);
}

void tw_monitor_end_step(tw_monitor *monitor, tw_game *game) {
    tw_game_remove_observer(game, &stage_timer, monitor);
    monitor->steps_ns += SDL_GetTicksNS() - monitor->step_began_ns;
}

static float milliseconds(uint64_t length_ns) {
    return (float)length_ns / 1e6f;
}

static int slowest_first(const void *a, const void *b, const void *user) {
    const tw_system_cost *x = a, *y = b;
    (void)user;
    return (x->step_ms < y->step_ms) - (x->step_ms > y->step_ms);
}

static void tally_systems(tw_monitor *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->systems.count; i++) {
        tw_system_cost cost = self->systems.items[i];
        cost.step_ms = milliseconds(cost.recent_ns) / (float)self->recent_steps;
        cost.recent_ns = 0;
        if (cost.step_ms > 0)
            self->systems.items[kept++] = cost;
    }
    self->systems.count = kept;
    tw_sort(self->systems.items, (int)kept, slowest_first, NULL);
    self->recent_steps = 0;
    self->tallied_ns = SDL_GetTicksNS();
}

void tw_monitor_end_frame(tw_monitor *monitor, uint64_t draw_ns) {
    // Not the frame clock's delta, which leaves out what the timer thread has counted.
    uint64_t now_ns = SDL_GetTicksNS();
    uint64_t whole_ns = monitor->frame_count > 0 ? now_ns - monitor->frame_ended_ns : 0;
    monitor->frame_ended_ns = now_ns;
    monitor->frames[monitor->frame_count++ % TW_KEPT_FRAMES] = (tw_frame_cost){
        milliseconds(whole_ns), milliseconds(monitor->steps_ns), milliseconds(draw_ns)};
    monitor->steps_ns = 0;
    const uint64_t tally_ns = SDL_MS_TO_NS(500); // Numbers that change more often cannot be read.
    if (monitor->recent_steps > 0 && now_ns - monitor->tallied_ns >= tally_ns)
        tally_systems(monitor);
}

void tw_monitor_free(tw_monitor *monitor) {
    tw_free(monitor->systems.items);
}
