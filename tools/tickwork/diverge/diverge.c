// `tickwork diverge`: both builds list their types, then hash every step, and then show the first
// step that differs system by system.
#include "command_line.h"
#include "diverge/stages.h"
#include "endings.h"
#include "folder_tree.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include <SDL3/SDL_timer.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tickwork/record/replay.h>

enum {
    HASH_BYTES = 8,
    MOST_TYPES_SHOWN = 10,
};

typedef struct comparison {
    const char *games[2], *replay;
    double limit_seconds;
    char *folder, *paths[2];
    tw_process processes[2];
    tw_buffer traces[2]; ///< With a zero byte after each.
} comparison;

static bool start_side(comparison *self, int side, const char *what) {
    tw_buffer spec = {0};
    tw_buffer_print(&spec, "%s:%s", what, self->paths[side]);
    const char *arguments[] = {
        self->games[side],        "--headless", "--replay", self->replay, "--trace",
        (const char *)spec.bytes, NULL};
    tw_failure failure;
    tw_process_free(&self->processes[side]);
    bool has_started = tw_process_start(&self->processes[side],
                                        &(tw_process_desc){.arguments = arguments,
                                                           .limit_seconds = self->limit_seconds,
                                                           .stops_at_signal = true},
                                        &failure);
    tw_buffer_free(&spec);
    if (!has_started) {
        tw_explain_unstarted_game(self->games[side], true, &failure);
        tw_refuse("%s", failure.text);
    }
    return has_started;
}

/// Runs both builds side by side. False, with the reason printed, if either would not play.
static bool trace_both(comparison *self, const char *what) {
    if (!start_side(self, 0, what) || !start_side(self, 1, what))
        return false;
    for (int ended = 0; ended < 2; SDL_Delay(1))
        ended = tw_process_poll(&self->processes[0]) + tw_process_poll(&self->processes[1]);
    for (int side = 0; side < 2; side++) {
        const tw_process *process = &self->processes[side];
        if (process->end == TW_PROCESS_STOPPED)
            return false;
        self->traces[side].size = 0;
        tw_buffer_print(&self->traces[side], "%s", ""); // A game that failed may have written none.
        tw_file_read_stream(self->paths[side], SIZE_MAX, &self->traces[side], NULL);
        bool lists_nothing = strcmp(what, "types") == 0 && self->traces[side].size == 0;
        if (lists_nothing ||
            (process->end == TW_PROCESS_EXITED && process->code == TW_EXIT_BAD_INPUT)) {
            (void)fputs(tw_process_text(process), stderr);
            tw_refuse("%s cannot play %s", self->games[side], self->replay);
            return false;
        }
    }
    return true;
}

static bool has_line(const char *text, const char *line, size_t length) {
    for (; *text; text += strcspn(text, "\n"), text += *text != 0)
        if (strncmp(text, line, length) == 0 && text[length] == '\n')
            return true;
    return false;
}

static void print_own_types(const comparison *self, int side) {
    int count = 0;
    const char *theirs = (const char *)self->traces[!side].bytes;
    for (const char *line = (const char *)self->traces[side].bytes; *line; line += *line != 0) {
        size_t length = strcspn(line, "\n");
        bool is_enum_value = memchr(line, '=', length);
        if (!is_enum_value && !has_line(theirs, line, length) && count++ < MOST_TYPES_SHOWN)
            printf("Not compared, as only %c has it: %.*s\n", 'A' + side, (int)length, line);
        line += length;
    }
    if (count > MOST_TYPES_SHOWN)
        printf("Not compared, as only %c has them: %d more\n", 'A' + side,
               count - MOST_TYPES_SHOWN);
}

/// If the builds' types differ, gives each the other's.
static bool exchange_types(const comparison *self) {
    if (strcmp((const char *)self->traces[0].bytes, (const char *)self->traces[1].bytes) == 0)
        return true;
    bool is_saved = true;
    tw_failure failure;
    for (int side = 0; side < 2 && is_saved; side++) {
        print_own_types(self, side);
        tw_buffer path = {0};
        tw_buffer_print(&path, "%s.types", self->paths[!side]);
        is_saved = tw_file_write((const char *)path.bytes, self->traces[side].bytes,
                                 self->traces[side].size, &failure);
        tw_buffer_free(&path);
    }
    if (!is_saved)
        tw_refuse("%s", failure.text);
    return is_saved;
}

static void print_early_end(const comparison *self, int side, uint64_t step) {
    const tw_process *process = &self->processes[side];
    if (tw_process_has_succeeded(process)) {
        printf("%c quit before step %" PRIu64 "\n", 'A' + side, step);
        return;
    }
    tw_buffer end = {0};
    tw_process_describe_end(process, &end);
    printf("%c %s before the end of step %" PRIu64 "\n", 'A' + side, (const char *)end.bytes, step);
    tw_buffer_free(&end);
    const char *report = strstr(tw_process_text(process), "crashed with SIG");
    if (report)
        printf("  %.*s\n", (int)strcspn(report, "\n"), report);
}

static tw_exit_status explain_step(comparison *self, uint64_t step) {
    printf("Step: %" PRIu64 "\n", step);
    char what[24];
    (void)snprintf(what, sizeof what, "%" PRIu64, step);
    if (!trace_both(self, what))
        return TW_EXIT_BAD_INPUT;
    if (!tw_print_first_difference(self->traces))
        puts("No value differs when the step runs again. Either entities were spawned, removed or "
             "given parents in another order, or a build does not repeat: try --sync-test.");
    return TW_EXIT_CHECK_FAILED;
}

static bool is_cut_short(const char *path) {
    tw_replay *replay = tw_replay_open(path, NULL);
    bool is_cut = replay && tw_replay_about(replay)->ending == TW_REPLAY_CUT_SHORT;
    tw_replay_close(replay);
    return is_cut;
}

static tw_exit_status compare_builds(comparison *self) {
    if (!trace_both(self, "types"))
        return TW_EXIT_BAD_INPUT;
    printf("A: %s\nB: %s\n", self->games[0], self->games[1]);
    if (!exchange_types(self) || !trace_both(self, "hashes"))
        return TW_EXIT_BAD_INPUT;

    size_t counts[2] = {self->traces[0].size / HASH_BYTES, self->traces[1].size / HASH_BYTES};
    size_t step = 0;
    for (; step < counts[0] && step < counts[1]; step++)
        if (memcmp(self->traces[0].bytes + step * HASH_BYTES,
                   self->traces[1].bytes + step * HASH_BYTES, HASH_BYTES) != 0)
            return explain_step(self, step);

    if (step > 0)
        printf("The builds agree up to step %" PRIu64 "\n", (uint64_t)step - 1);
    tw_exit_status status = TW_EXIT_OK;
    for (int side = 0; side < 2; side++) {
        if (counts[side] == step &&
            (counts[!side] > step || !tw_process_has_succeeded(&self->processes[side]))) {
            print_early_end(self, side, step);
            status = TW_EXIT_CHECK_FAILED;
        }
    }
    if (status == TW_EXIT_OK && is_cut_short(self->replay))
        return tw_refuse("%s was cut short, so the rest of its run is not compared", self->replay);
    return status;
}

tw_exit_status tw_diverge_command(int argc, char **argv) {
    comparison self = {.limit_seconds = 600};
    const tw_flag flags[] = {
        {"--timeout", "TIME", "the longest that a build may take (default: 10m)",
         .seconds = &self.limit_seconds},
        {0},
    };
    const tw_command_desc desc = {
        .operands = {"GAME_A", "GAME_B", "REPLAY"},
        .about =
            "Plays a replay's input on two builds of a game, and names the first step, system,\n"
            "entity, component and field in which they differ.",
        .flags = flags,
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;
    if (line.game_arguments[0])
        return tw_refuse("diverge takes no arguments for the game: the replay has them");

    tw_failure failure;
    self.folder = tw_make_temporary_folder(&failure);
    if (!self.folder)
        return tw_refuse("%s", failure.text);
    self.replay = line.operands[2];
    for (int side = 0; side < 2; side++) {
        self.games[side] = line.operands[side];
        self.paths[side] = tw_path_join(self.folder, side ? "b" : "a");
    }
    tw_exit_status status = compare_builds(&self);
    for (int side = 0; side < 2; side++) {
        tw_process_free(&self.processes[side]);
        tw_buffer_free(&self.traces[side]);
        tw_free(self.paths[side]);
    }
    tw_remove_folder(self.folder);
    tw_free(self.folder);
    return status;
}
