// Delta debugging (Zeller and Hildebrandt, 2002), with edits that know what a walk's lines mean.
#include "explore/shrink.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_iostream.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIES = 3000, ///< A count and not a time, so that the result is the same everywhere.
    MOST_JOBS = 64,
    MOST_ACTIONS = 4,
    FEW_LINES = 20,
    MOST_PLAIN_LINES = 32,
};

/// What can be done to a stretch of lines. Each leaves a smaller or plainer walk, so shrinking
/// ends.
typedef enum edit_kind {
    DROP,
    WAIT_INSTEAD,
    HOLD_FIRST_THROUGHOUT,
    HOLD_LAST_THROUGHOUT,
    // These are for one line.
    DROP_ACTION,
    ONE_STEP = DROP_ACTION + MOST_ACTIONS,
    HALF_THE_STEPS,
    EIGHTH_FEWER_STEPS,
    ONE_STEP_FEWER,
    PRESS_INSTEAD,
    PLAIN_LINE, ///< The first of as many as there are plain lines.
} edit_kind;

/// Puts `line`, if it is not empty, in place of `count` lines.
typedef struct edit {
    uint32_t first, count;
    char line[256];
} edit;

// ---- Edits -------------------------------------------------------------------------------------

/// A line without its `player N`.
static const char *statement_of(const char *line) {
    static const char prefix[] = "player ";
    bool has_player = strncmp(line, prefix, strlen(prefix)) == 0;
    return has_player ? strchr(line + strlen(prefix), ' ') + 1 : line;
}

static bool is_a(const char *line, const char *command) {
    return strncmp(statement_of(line), command, strlen(command)) == 0;
}

static bool is_timed_hold(const char *line) {
    return is_a(line, "hold ") && strstr(line, " for ");
}

/// Both `wait N` and `hold ... for N` end in their number of steps.
static bool is_timed(const char *line) {
    return is_a(line, "wait ") || is_timed_hold(line);
}

/// Where this is wrong, an edit merely fails to keep the timing.
static uint64_t steps_of(const char *line) {
    if (is_timed(line))
        return strtoull(strrchr(line, ' '), NULL, 10);
    if (is_a(line, "type "))
        return strlen(line) - strlen("type \"\"");
    bool is_tap = is_a(line, "press ") || is_a(line, "key ") || is_a(line, "click");
    return is_tap ? 2 : is_a(line, "drag ") ? 12 : 0;
}

static bool with_steps(edit *change, const char *line, uint64_t steps) {
    return is_timed(line) && steps > 0 &&
           snprintf(change->line, sizeof change->line, "%.*s %" PRIu64,
                    (int)(strrchr(line, ' ') - line), line, steps) < (int)sizeof change->line;
}

/// The blank after the word, or the text in quotes, that follows the blank at `at`.
static const char *next_blank(const char *at) {
    const char *closing_quote = at[1] == '"' ? strchr(at + 2, '"') : NULL;
    return strchr(closing_quote ? closing_quote : at + 1, ' ');
}

/// Takes an action or a control out of a chord.
static bool without_action(edit *change, const char *line, int index) {
    if (!is_timed_hold(line))
        return false;
    int count = 0;
    const char *start = NULL, *end = strstr(line, " for ");
    for (const char *at = strchr(statement_of(line), ' '); at && at < end; at = next_blank(at))
        if (strncmp(at, " key ", strlen(" key ")) != 0 && count++ == index)
            start = at;
    return start && count > 1 && next_blank(start) &&
           snprintf(change->line, sizeof change->line, "%.*s%s", (int)(start - line), line,
                    next_blank(start)) < (int)sizeof change->line;
}

static bool as_press(edit *change, const char *line) {
    const char *statement = statement_of(line), *inputs = statement + strlen("hold");
    return snprintf(change->line, sizeof change->line, "%.*spress%.*s", (int)(statement - line),
                    line, (int)(strstr(line, " for ") - inputs), inputs) < (int)sizeof change->line;
}

/// False if this kind of edit makes no sense here, or would only repeat another.
static bool make_edit(edit *change, const tw_paths *lines, edit_kind kind) {
    assert(change->count > 0 && change->first + change->count <= lines->count);
    const char *first = lines->items[change->first];
    const char *last = lines->items[change->first + change->count - 1];
    bool is_one = change->count == 1;
    uint64_t steps = 0;
    for (uint32_t i = 0; i < change->count; i++)
        steps += steps_of(lines->items[change->first + i]);

    switch (kind) {
    case DROP: return true;
    case WAIT_INSTEAD:
        return !(is_one && is_a(first, "wait ")) && with_steps(change, "wait 0", steps);
    case HOLD_FIRST_THROUGHOUT:
        return !is_one && is_a(first, "hold ") && with_steps(change, first, steps);
    case HOLD_LAST_THROUGHOUT:
        return !is_one && is_a(last, "hold ") && with_steps(change, last, steps);
    case ONE_STEP: return is_one && steps > 3 && with_steps(change, first, 1);
    case HALF_THE_STEPS: return is_one && with_steps(change, first, steps / 2);
    case EIGHTH_FEWER_STEPS:
        return is_one && steps >= 16 && with_steps(change, first, steps - steps / 8);
    case ONE_STEP_FEWER:
        return is_one && steps > 2 && steps < 16 && with_steps(change, first, steps - 1);
    case PRESS_INSTEAD:
        return is_one && steps <= 2 && is_timed_hold(first) && as_press(change, first);
    default: return is_one && without_action(change, first, (int)kind - DROP_ACTION);
    }
}

static tw_paths edited(const tw_paths *lines, const edit *change) {
    tw_paths result = {0};
    for (uint32_t i = 0; i < lines->count; i++) {
        if (i == change->first && change->line[0])
            *TW_PUSH(result) = tw_copy_string(change->line);
        if (i < change->first || i >= change->first + change->count)
            *TW_PUSH(result) = tw_copy_string(lines->items[i]);
    }
    return result;
}

// ---- Trying them -------------------------------------------------------------------------------

void tw_write_walk(tw_buffer *text, uint64_t seed, const tw_paths *lines) {
    tw_buffer_print(text, "seed %" PRIu64 "\n", seed);
    for (uint32_t i = 0; i < lines->count; i++)
        tw_buffer_print(text, "%s\n", lines->items[i]);
}

/// A walk that cannot be started counts as one that did not fail.
static void start_walk(const tw_shrink_desc *desc, const tw_paths *lines, uint32_t job,
                       tw_process *process) {
    tw_buffer path = {0}, text = {0};
    tw_buffer_print(&path, "%s/%" PRIu32 ".walk", desc->folder, job);
    tw_write_walk(&text, desc->seed, lines);
    // With --explore, a walk that fails leaves no picture and no replay.
    const char *words[] = {desc->game,  "--headless", "--walk", (const char *)path.bytes,
                           "--explore", "-",          NULL};
    *process = (tw_process){0};
    // Thousands of these are written and none is kept, so they are not synced to the disk.
    if (SDL_SaveFile((const char *)path.bytes, text.bytes, text.size))
        tw_process_start(process,
                         &(tw_process_desc){words, desc->limit_seconds, desc->game_arguments,
                                            .stops_at_signal = true},
                         NULL);
    tw_buffer_free(&path);
    tw_buffer_free(&text);
}

static bool shows_symptom(const tw_shrink_desc *desc, const tw_process *process) {
    tw_symptom symptom = tw_symptom_of(process);
    return symptom.text[0] && strcmp(symptom.text, desc->symptom.text) == 0;
}

bool tw_fails_alike(const tw_shrink_desc *desc, const tw_paths *lines, tw_process *process) {
    start_walk(desc, lines, 0, process);
    while (!tw_process_poll(process))
        SDL_Delay(1);
    return shows_symptom(desc, process);
}

/// Tries them side by side, and returns the index of the first that still fails, or `count`.
static uint32_t first_to_fail(const tw_shrink_desc *desc, const tw_paths *lines,
                              const edit *changes, uint32_t count) {
    assert(count <= MOST_JOBS);
    tw_process processes[MOST_JOBS];
    for (uint32_t i = 0; i < count; i++) {
        tw_paths candidate = edited(lines, &changes[i]);
        start_walk(desc, &candidate, i, &processes[i]);
        tw_paths_free(&candidate);
    }
    uint32_t first = 0;
    while (first < count) {
        for (uint32_t i = first; i < count; i++)
            tw_process_poll(&processes[i]);
        if (!tw_process_poll(&processes[first]))
            SDL_Delay(1);
        else if (shows_symptom(desc, &processes[first]))
            break;
        else
            first++;
    }
    for (uint32_t i = 0; i < count; i++)
        tw_process_free(&processes[i]);
    return first;
}

typedef struct shrinker {
    const tw_shrink_desc *desc;
    tw_paths *lines;
    tw_paths plain_lines; ///< The first walk's clicks on labels and presses, each once.
    uint32_t tries_left;
} shrinker;

static bool is_click_on_label(const char *line) {
    return is_a(line, "click \"");
}

static void gather_plain_lines(shrinker *self) {
    for (uint32_t i = 0; i < self->lines->count && self->plain_lines.count < MOST_PLAIN_LINES;
         i++) {
        const char *line = self->lines->items[i];
        bool is_wanted = is_click_on_label(line) || is_a(line, "press ");
        for (uint32_t j = 0; j < self->plain_lines.count; j++)
            is_wanted &= strcmp(self->plain_lines.items[j], line) != 0;
        if (is_wanted)
            *TW_PUSH(self->plain_lines) = tw_copy_string(line);
    }
}

/// A click on a label may do what a few moves through a menu did, and a press what a key or a click
/// on nothing happened to do.
static bool make_plain_edit(edit *change, const tw_paths *lines, const char *plain) {
    const char *first = lines->items[change->first];
    bool is_obscure = !is_timed(first) && !is_click_on_label(first) && !is_a(first, "press ");
    return (change->count > 1 ? is_click_on_label(plain) : is_obscure) &&
           snprintf(change->line, sizeof change->line, "%s", plain) < (int)sizeof change->line;
}

/// Tries `kind_count` kinds of edit from `first_kind` on each stretch of `size` lines, and keeps
/// those after which the walk still fails.
static bool sweep(shrinker *self, uint32_t size, uint32_t first_kind, uint32_t kind_count) {
    tw_paths *lines = self->lines;
    // Short stretches overlap, and so do all in a short walk, as a detour may start anywhere.
    uint32_t stride = size <= 2 || lines->count <= FEW_LINES ? 1 : size, next = 0;
    bool has_shrunk = false;
    while (kind_count > 0 && !tw_signal_has_arrived()) {
        edit changes[MOST_JOBS];
        uint32_t count = 0;
        for (; count < self->desc->job_count && count < MOST_JOBS && count < self->tries_left &&
               next / kind_count * stride < lines->count;
             next++) {
            uint32_t first = next / kind_count * stride, left = lines->count - first;
            uint32_t kind = first_kind + next % kind_count;
            changes[count] = (edit){.first = first, .count = size < left ? size : left};
            count += kind < PLAIN_LINE
                         ? make_edit(&changes[count], lines, (edit_kind)kind)
                         : make_plain_edit(&changes[count], lines,
                                           self->plain_lines.items[kind - PLAIN_LINE]);
        }
        if (count == 0)
            break;
        uint32_t kept = first_to_fail(self->desc, lines, changes, count);
        self->tries_left -= kept < count ? kept + 1 : count;
        if (kept == count)
            continue;
        tw_paths shorter = edited(lines, &changes[kept]);
        tw_paths_free(lines);
        *lines = shorter;
        next = changes[kept].first / stride * kind_count;
        has_shrunk = true;
    }
    return has_shrunk;
}

/// Sweeps with ever shorter stretches.
static bool cut(shrinker *self, uint32_t size, uint32_t first_kind, uint32_t kind_count) {
    bool has_shrunk = false;
    for (; size > 0; size = size <= 6 ? size - 1 : (size + 1) / 2)
        if (size <= self->lines->count)
            has_shrunk |= sweep(self, size, first_kind, kind_count);
    return has_shrunk;
}

void tw_shrink(const tw_shrink_desc *desc, tw_paths *lines) {
    shrinker self = {.desc = desc, .lines = lines, .tries_left = MOST_TRIES};
    gather_plain_lines(&self);
    // Whole lines go first, since tuning a line that will go anyway is wasted.
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = cut(&self, lines->count, DROP, 1);
        has_shrunk |= cut(&self, lines->count, WAIT_INSTEAD, DROP_ACTION - WAIT_INSTEAD);
        has_shrunk |= sweep(&self, 1, DROP_ACTION, PLAIN_LINE - DROP_ACTION);
        if (!has_shrunk && lines->count <= FEW_LINES)
            has_shrunk = cut(&self, 3, PLAIN_LINE, self.plain_lines.count);
    }
    tw_paths_free(&self.plain_lines);
}
