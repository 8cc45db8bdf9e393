// `tickwork explore`: searches for a failure (search.c), and then shrinks the input that led to it
// (shrink.c) and writes that as a walk.
#include "command_line.h"
#include "explore/search.h"
#include "explore/shrink.h"
#include "host/app/options.h"
#include "host/os/files/files.h"
#include "host/os/this_process.h"
#include "text.h"
#include <SDL3/SDL_cpuinfo.h>
#include <inttypes.h>

enum {
    SHOWN_LINES = 40
};

/// Appends the end of what a process printed, which is where it says why it failed.
static void append_end_of_output(tw_buffer *text, const tw_process *process) {
    const char *output = tw_process_text(process);
    size_t start = process->output.size;
    for (int breaks = 0; start > 0; start--)
        if (output[start - 1] == '\n' && ++breaks > SHOWN_LINES)
            break;
    tw_append_bytes(text, output + start, process->output.size - start, TW_TEXT_INDENTED);
}

static void print_failure(const tw_search *search) {
    tw_buffer text = {0};
    tw_buffer_print(&text, "With seed %" PRIu64 ", after %" PRIu64 " steps, the game ",
                    search->seed, search->failed_after_steps);
    if (search->process.end == TW_PROCESS_TIMED_OUT)
        tw_buffer_print(&text, "hung: it made no progress for %g s", search->process.limit_seconds);
    else if (search->process.end == TW_PROCESS_EXITED && search->process.code == 1)
        tw_buffer_print(&text, "failed");
    else
        tw_process_describe_end(&search->process, &text);
    tw_buffer_print(&text, "%s\n", search->process.output.size > 0 ? ":" : ".");
    append_end_of_output(&text, &search->process);
    tw_buffer_print(&text, "Shrinking a walk of %" PRIu32 " lines...\n", search->lines.count + 1);
    tw_print_and_free(&text);
}

static bool fails_alike(const tw_shrink_desc *desc, const tw_paths *lines, double *seconds) {
    tw_process process;
    bool is_alike = tw_fails_alike(desc, lines, &process);
    *seconds = process.seconds;
    tw_process_free(&process);
    return is_alike;
}

/// Each walk that still hangs costs its whole time limit, so the first attempt has a tight one. It
/// can mistake a busy machine for a hang, which the check with the full limit then shows.
static bool shrink_hang(tw_shrink_desc desc, tw_paths *lines) {
    tw_paths harmless = {lines->items, lines->count > 0 ? lines->count - 1 : 0, 0}, copy = {0};
    double seconds = 0;
    fails_alike(&desc, &harmless, &seconds);
    desc.limit_seconds += seconds;

    tw_shrink_desc hasty = desc;
    hasty.limit_seconds = 0.2 + 4 * seconds;
    for (uint32_t i = 0; i < lines->count; i++)
        *TW_PUSH(copy) = tw_copy_string(lines->items[i]);
    tw_shrink(&hasty, &copy);
    if (fails_alike(&desc, &copy, &seconds)) {
        tw_paths_free(lines);
        *lines = copy;
        return true;
    }
    tw_paths_free(&copy);
    if (!fails_alike(&desc, lines, &seconds))
        return false;
    tw_shrink(&desc, lines);
    return true;
}

/// False, with the lines as they were, if they do not fail that way as a walk.
static bool shrink(tw_search *search, const tw_search_desc *from) {
    tw_shrink_desc desc = {
        .game = from->game,
        .game_arguments = from->game_arguments,
        .folder = from->folder,
        .seed = search->seed,
        .job_count = from->job_count,
        .limit_seconds = from->hang_seconds,
        .symptom = tw_symptom_of(&search->process),
    };
    if (search->process.end == TW_PROCESS_TIMED_OUT)
        return shrink_hang(desc, &search->lines);
    desc.limit_seconds += search->process.seconds; // The round ran all of these steps, and more.
    double seconds = 0;
    if (!fails_alike(&desc, &search->lines, &seconds))
        return false;
    desc.limit_seconds = from->hang_seconds + 4 * seconds;
    tw_shrink(&desc, &search->lines);
    return true;
}

static tw_exit_status report_failure(tw_search *search, const tw_search_desc *desc,
                                     const char *path) {
    print_failure(search);
    bool repeats = shrink(search, desc);
    tw_buffer walk = {0}, text = {0};
    tw_write_walk(&walk, search->seed, &search->lines);
    tw_failure failure;
    bool is_written = tw_file_write(path, walk.bytes, walk.size, &failure);

    tw_buffer_print(&text, "%s\n",
                    tw_signal_has_arrived() ? "Interrupted, so the walk may be longer than need be."
                    : repeats               ? "This walk fails the same way:"
                              : "Played afresh, the walk does not fail that way. The game may keep "
                                "state outside its\nsnapshots: try the walk under --sync-test 8.");
    if (repeats || !is_written)
        tw_append_text(&text, (const char *)walk.bytes, TW_TEXT_INDENTED);
    if (is_written) {
        tw_buffer_print(&text, "To watch it: ");
        tw_append_shell_word(&text, desc->game);
        tw_buffer_print(&text, " --walk ");
        tw_append_shell_word(&text, path);
        for (char *const *word = desc->game_arguments; *word; word++) {
            tw_buffer_print(&text, " ");
            tw_append_shell_word(&text, *word);
        }
        tw_buffer_print(&text, "\n");
    }
    tw_print_and_free(&text);
    tw_buffer_free(&walk);
    return is_written ? TW_EXIT_CHECK_FAILED : tw_refuse("%s", failure.text);
}

static tw_exit_status explore(const tw_search_desc *desc, const char *path) {
    tw_search search;
    tw_failure failure;
    tw_exit_status status = TW_EXIT_OK;
    if (!tw_search_run(&search, desc, &failure))
        status = tw_refuse("%s", failure.text);
    else if (search.has_failed)
        status = report_failure(&search, desc, path);
    else if (search.steps == 0 && !tw_signal_has_arrived())
        status = tw_refuse("nothing was explored: %s quits before its first step", desc->game);
    else
        printf("No failure in %" PRIu64 " steps and %" PRIu64 " places (%.1f s%s).\n", search.steps,
               search.places, search.seconds, tw_signal_has_arrived() ? ", interrupted" : "");
    tw_search_free(&search);
    return status;
}

tw_exit_status tw_explore_command(int argc, char **argv) {
    tw_search_desc search = {.seed = 1, .hang_seconds = 10};
    uint64_t job_count = (uint64_t)SDL_GetNumLogicalCPUCores();
    const char *path = "failure.walk";
    const tw_flag flags[] = {
        {"--time", "TIME", "stop after this long; default: 60s, unless --steps is given",
         .seconds = &search.seconds},
        {"--steps", "N", "stop after N steps in all, which makes the result repeatable",
         .number = &search.steps, .least = 1},
        {"--seed", "N", "the first seed; default: 1", .number = &search.seed},
        {"--jobs", "N", "how many games at once; default: one a core", .number = &job_count,
         .least = 1, .most = 256},
        {"--timeout", "TIME", "call it a hang after this long with no progress; default: 10s",
         .seconds = &search.hang_seconds},
        {"--out", "FILE", "where to write the walk; default: failure.walk", .text = &path},
        {0},
    };
    tw_command_desc desc = {
        .operands = {"GAME"},
        .about = "Plays at random until a crash, a hang, a logged error, a NaN or a broken "
                 "invariant,\nand shrinks the input to a short walk that fails the same way.",
        .flags = flags,
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;
    tw_failure failure;
    char *folder =
        tw_check_output_path("--out", path, &failure) ? tw_make_temporary_folder(&failure) : NULL;
    if (!folder)
        return tw_refuse("%s", failure.text);

    search.game = line.operands[0];
    search.game_arguments = line.game_arguments;
    search.folder = folder;
    search.job_count = (uint32_t)job_count;
    if (!search.steps && search.seconds == 0)
        search.seconds = 60;
    tw_exit_status status = explore(&search, path);
    tw_remove_folder(folder);
    tw_free(folder);
    return status;
}
