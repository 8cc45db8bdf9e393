// `tickwork check`: plays each walk and replay of a folder in a headless game of its own, several
// at once, and judges each by how its process ended. launcher.h says how a game is started.
#include "check/check.h"
#include "check/launcher.h"
#include "command_line.h"
#include "helper_process.h"
#include "host/app/options.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "host/os/this_process.h"
#include "sim/assets/assets.h"
#include "text.h"
#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_error.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/online.h>
#include <tickwork/record.h>

enum {
    MAX_SEEDS = 100000
};

typedef struct check_options {
    tw_command_line line;
    const char *filter, *junit_path, *html_path, *artifacts, *browser, *shard;
    uint64_t job_count, sync_depth, machine_count, seed_count, seed;
    double limit_seconds;
    bool updates, has_seed;
} check_options;

static bool read_options(check_options *options, int argc, char **argv) {
    *options =
        (check_options){.job_count = (uint64_t)SDL_GetNumLogicalCPUCores(), .limit_seconds = 120};
    const tw_flag flags[] = {
        {"--filter", "TEXT", "run only the checks with this in their names",
         .text = &options->filter},
        {"--shard", "I/N", "run only the Ith of N equal shares of those, from 1",
         .text = &options->shard},
        {"--browser", "NAME", "for a web build: chromium (the default) or firefox",
         .text = &options->browser},
        {"--jobs", "N", "how many at once; default: one a core", .number = &options->job_count,
         .least = 1, .most = 256},
        {"--timeout", "TIME", "fail a check that takes longer; default: 120s",
         .seconds = &options->limit_seconds},
        {"--sync-test", "N", "at every step, go back N steps, run them again and compare",
         .number = &options->sync_depth, .least = 1, .most = TW_MAX_SYNC_DEPTH},
        {"--online", "N", "play each walk as a match of N machines, on a simulated bad network",
         .number = &options->machine_count, .least = 2, .most = TW_MAX_MACHINES},
        {"--seeds", "N", "with --online: try so many networks for each walk; default: 1",
         .number = &options->seed_count, .least = 1, .most = MAX_SEEDS},
        {"--seed", "S", "with --online: the first of those; default: 1",
         .is_given = &options->has_seed, .number = &options->seed},
        {"--update", NULL, "record anew the frames that differ, and other engines' replays",
         .is_given = &options->updates},
        {"--junit", "FILE", "write JUnit XML", .text = &options->junit_path},
        {"--html", "FILE", "write a report with pictures", .text = &options->html_path},
        {"--artifacts", "DIR", "keep pictures of failures here, not in a temporary folder",
         .text = &options->artifacts},
        {0},
    };
    tw_command_desc desc = {
        .operands = {"GAME", "DIR"},
        .about = "Runs every walk and replay in and below DIR, side by side. DIR may be one file.\n"
                 "GAME is a program, an .exe to run through Wine, or a web build's folder.",
        .flags = flags,
    };
    return tw_command_parse(&options->line, &desc, argc, argv);
}

static bool check_online_options(const check_options *options, tw_failure *failure) {
    if (!options->machine_count && (options->seed_count || options->has_seed))
        return tw_fail(failure, "%s needs --online", options->seed_count ? "--seeds" : "--seed");
    return !options->machine_count || !(options->updates || options->sync_depth) ||
           tw_fail(failure, "--online cannot be used with %s",
                   options->updates ? "--update" : "--sync-test");
}

/// Online, each seed is a check, so that nothing that one leaves in a process reaches the next.
static void add_checks(tw_check_run *run, const check_options *options, const char *name,
                       const char *path) {
    for (uint64_t i = 0; i < SDL_max(options->seed_count, 1); i++) {
        const uint64_t seed = (options->has_seed ? options->seed : 1) + i;
        tw_buffer full_name = {0};
        tw_buffer_print(&full_name, "%s", name);
        if (options->machine_count)
            tw_buffer_print(&full_name, ".seed-%" PRIu64, seed);
        *TW_PUSH(run->checks) =
            (tw_check){.name = (char *)full_name.bytes, .path = tw_copy_string(path), .seed = seed};
    }
}

static bool find_checks(tw_check_run *run, const check_options *options, tw_failure *failure) {
    const char *place = options->line.operands[1];
    if (!tw_file_exists(place))
        return tw_fail(failure, "there is no folder %s", place);
    bool is_folder = tw_file_kind_of(place) == TW_FILE_FOLDER;
    tw_paths names = {0};
    if (!is_folder)
        *TW_PUSH(names) = tw_copy_string(tw_path_name(place));
    bool is_listed = !is_folder || tw_list_files_through_links(&names, place, failure);

    uint32_t unfiltered_count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!tw_name_extension_in(name, options->machine_count ? ".walk" : ".walk .replay"))
            continue;
        unfiltered_count++;
        char *path = is_folder ? tw_path_join(place, name) : tw_copy_string(place);
        if (!options->filter || SDL_strcasestr(name, options->filter))
            add_checks(run, options, name, path);
        tw_free(path);
    }
    tw_paths_free(&names);
    if (!is_listed || run->checks.count > 0)
        return is_listed;
    if (unfiltered_count == 0)
        return tw_fail(failure, "no checks: there is no %s file in %s",
                       options->machine_count ? ".walk" : ".walk or .replay", place);
    return tw_fail(failure, "no checks: none of the %" PRIu32 " in %s has \"%s\" in its name",
                   unfiltered_count, place, options->filter);
}

static bool read_shard(const char *text, unsigned long *index, unsigned long *count) {
    static const char digits[] = "0123456789";
    const size_t most_digits = 9;
    const char *slash = text + strspn(text, digits);
    if (*slash != '/' || slash[1 + strspn(slash + 1, digits)] ||
        (size_t)(slash - text) > most_digits || strlen(slash + 1) > most_digits)
        return false;
    *index = strtoul(text, NULL, 10);
    *count = strtoul(slash + 1, NULL, 10);
    return *index >= 1 && *index <= *count;
}

/// Checks are dealt in turn, in the order of their names, so every machine deals them alike.
static bool keep_shard(tw_check_run *run, const char *text, tw_failure *failure) {
    unsigned long index = 1, count = 1;
    if (text && !read_shard(text, &index, &count))
        return tw_fail(failure, "--shard takes I/N, such as 2/3, with I from 1 to N; not \"%s\"",
                       text);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < run->checks.count; i++) {
        tw_check check = run->checks.items[i];
        if (i % count == index - 1) {
            run->checks.items[kept_count++] = check;
        } else {
            tw_free(check.name);
            tw_free(check.path);
        }
    }
    run->checks.count = kept_count;
    return true;
}

/// Pictures from an earlier run would end up in this one's report.
static void remove_pictures(const char *folder) {
    tw_paths names = {0};
    tw_list_files(&names, folder, NULL);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *path = tw_path_join(folder, name);
        if (tw_name_extension_in(name, ".expected.png .actual.png .difference.png") ||
            SDL_strcmp(name, "failure.png") == 0)
            tw_file_remove(path);
        tw_free(path);
    }
    tw_paths_free(&names);
}

static bool start_check(tw_check *check, const tw_launcher *launcher, const check_options *options,
                        tw_failure *failure) {
    // The ending keeps a later search of this place from taking the folder for a check.
    tw_buffer folder = {0};
    tw_buffer_print(&folder, "%s/%s.out", options->artifacts, check->name);
    check->artifacts = (char *)folder.bytes;
    if (!tw_folder_make_all(check->artifacts))
        return tw_fail(failure, "%s: %s", check->artifacts, SDL_GetError());
    remove_pictures(check->artifacts);

    bool is_walk = tw_name_extension_in(check->path, ".walk");
    char depth[24], machine_count[24], seed[24];
    (void)snprintf(machine_count, sizeof machine_count, "%" PRIu64, options->machine_count);
    (void)snprintf(seed, sizeof seed, "%" PRIu64, check->seed);
    (void)snprintf(depth, sizeof depth, "%" PRIu64, options->sync_depth);
    const char *words[TW_MAX_LAUNCHER_WORDS + 10] = {0}, **next = words;
    assert(launcher->command.count <= TW_MAX_LAUNCHER_WORDS);
    for (uint32_t i = 0; i < launcher->command.count; i++)
        *next++ = launcher->command.items[i];
    // node/check_client.js relies on the order of the first six.
    *next++ = "--headless";
    *next++ = is_walk ? "--walk" : "--replay";
    *next++ = check->path;
    *next++ = "--artifacts";
    *next++ = check->artifacts;
    if (options->updates)
        *next++ = "--update";
    // Someone who wanted new frames must still hear from a replay that the rules have changed.
    bool was_named = SDL_strcmp(check->path, options->line.operands[1]) == 0;
    if (options->updates && !is_walk && !was_named)
        *next++ = "--only-stale";
    if (options->machine_count) {
        *next++ = "--check-online";
        *next++ = machine_count;
        *next++ = "--seed";
        *next = seed;
    } else if (options->sync_depth) {
        *next++ = "--sync-test";
        *next = depth;
    }
    tw_process_desc desc = {words, options->limit_seconds, options->line.game_arguments,
                            .stops_at_signal = true};
    bool has_started = tw_process_start(&check->process, &desc, failure);
    if (!has_started && launcher->kind == TW_LAUNCH_NATIVE)
        tw_explain_unstarted_game(launcher->game, false, failure);
    return has_started;
}

void tw_describe_failed_check(const tw_check *check, tw_buffer *text) {
    bool has_exited = check->process.end == TW_PROCESS_EXITED;
    if (check->exit_is_crash)
        tw_buffer_print(text, "crashed");
    else if (has_exited && check->process.code == TW_EXIT_CHECK_FAILED)
        tw_buffer_print(text, "failed");
    else if (has_exited && check->process.code == TW_EXIT_BAD_INPUT)
        tw_buffer_print(text, "has bad input");
    else
        tw_process_describe_end(&check->process, text);
}

/// It joins the check's output, so the reports have it too.
static void add_command_to_repeat(tw_check *check, const check_options *options) {
    tw_buffer *text = &check->process.output;
    tw_buffer_print(text, "To repeat it: tickwork check --online %" PRIu64 " --seed %" PRIu64,
                    options->machine_count, check->seed);
    if (options->browser)
        tw_buffer_print(text, " --browser %s", options->browser);
    const char *const places[] = {options->line.operands[0], check->path};
    for (int i = 0; i < TW_COUNT(places); i++) {
        tw_buffer_print(text, " ");
        tw_append_shell_word(text, places[i]);
    }
    for (char *const *word = options->line.game_arguments; *word; word++) {
        tw_buffer_print(text, " ");
        tw_append_shell_word(text, *word);
    }
    tw_buffer_print(text, "\n");
}

static void record_verdict(tw_check_run *run, tw_check *check, const check_options *options) {
    const tw_process *process = &check->process;
    if (process->end == TW_PROCESS_STOPPED)
        return;
    bool has_passed = tw_process_has_succeeded(process);
    check->verdict = has_passed ? TW_PASSED : TW_FAILED;
    *(has_passed ? &run->passed_count : &run->failed_count) += 1;
    if (options->machine_count && has_passed)
        tw_buffer_free(&check->process.output); // The story of a match matters only if it fails.
    else if (options->machine_count)
        add_command_to_repeat(check, options);

    tw_buffer text = {0};
    tw_buffer_print(
        &text, "[%*" PRIu32 "/%" PRIu32 "] %s ", snprintf(NULL, 0, "%" PRIu32, run->checks.count),
        run->passed_count + run->failed_count, run->checks.count, has_passed ? "ok  " : "FAIL");
    tw_append_text(&text, check->name, TW_TEXT_LINE);
    if (!has_passed) {
        tw_buffer_print(&text, " ");
        tw_describe_failed_check(check, &text);
    }
    tw_buffer_print(&text, " (%.2f s)\n", process->seconds);
    if (!has_passed || options->updates)
        tw_append_bytes(&text, tw_process_text(process), process->output.size, TW_TEXT_INDENTED);
    tw_print_and_free(&text);
}

/// Fails if an ended check shows that none can run.
static bool can_run(const tw_check *check, const check_options *options, tw_failure *failure) {
    const char *game = options->line.operands[0];
    if (options->machine_count &&
        strstr(tw_process_text(&check->process), "--check-online needs a game with ONLINE"))
        return tw_fail(
            failure, "--online needs a game with ONLINE in its tickwork_add_game, and %s has none",
            game);
    return !tw_process_was_never_loaded(&check->process, game, failure);
}

static bool run_checks(tw_check_run *run, tw_launcher *launcher, const check_options *options,
                       tw_failure *failure) {
    uint32_t job_count = (uint32_t)SDL_min(options->job_count, run->checks.count);
    if (job_count > 0 && !tw_launcher_open(launcher, job_count, failure))
        return tw_signal_has_arrived();
    uint64_t start_ns = SDL_GetTicksNS();
    uint32_t started_count = 0, running_count = 0;
    while (running_count > 0 || (started_count < run->checks.count && !tw_signal_has_arrived())) {
        if (running_count < job_count && started_count < run->checks.count &&
            !tw_signal_has_arrived()) {
            if (!start_check(&run->checks.items[started_count++], launcher, options, failure))
                return false;
            running_count++;
            continue;
        }
        SDL_Delay(1);
        if (!tw_launcher_poll(launcher, failure) && !tw_signal_has_arrived())
            return false;
        for (tw_check *check = run->checks.items; check < run->checks.items + started_count;
             check++) {
            if (check->process.end != TW_PROCESS_RUNNING || !tw_process_poll(&check->process))
                continue;
            if (!can_run(check, options, failure))
                return false;
            running_count--;
            check->exit_is_crash = tw_launcher_saw_crash(launcher, &check->process);
            record_verdict(run, check, options);
        }
    }
    run->seconds = (double)(SDL_GetTicksNS() - start_ns) / 1e9;
    return true;
}

static bool write_report(const tw_check_run *run, const char *path,
                         void (*write)(const tw_check_run *run, tw_buffer *text)) {
    if (!path)
        return true;
    tw_buffer text = {0};
    write(run, &text);
    tw_failure failure;
    bool is_written = tw_file_write(path, text.bytes, text.size, &failure);
    if (!is_written)
        tw_refuse("%s", failure.text);
    tw_buffer_free(&text);
    return is_written;
}

static tw_exit_status report_results(const tw_check_run *run, const check_options *options) {
    bool is_written = write_report(run, options->junit_path, tw_write_junit);
    is_written = write_report(run, options->html_path, tw_write_html) && is_written;

    tw_buffer text = {0};
    tw_buffer_print(&text, "%s", run->failed_count > 0 ? "\nFailed:\n" : "");
    for (uint32_t i = 0; i < run->checks.count; i++) {
        if (run->checks.items[i].verdict != TW_FAILED)
            continue;
        tw_buffer_print(&text, "    ");
        tw_append_text(&text, run->checks.items[i].name, TW_TEXT_LINE);
        tw_buffer_print(&text, "\n");
    }
    uint32_t left_count = run->checks.count - run->passed_count - run->failed_count;
    if (left_count > 0)
        tw_buffer_print(&text, "Interrupted, with %" PRIu32 " not finished.\n", left_count);
    tw_buffer_print(&text, "%" PRIu32 " passed, %" PRIu32 " failed\n", run->passed_count,
                    run->failed_count);
    tw_print_and_free(&text);
    return !is_written                              ? TW_EXIT_BAD_INPUT
           : run->passed_count == run->checks.count ? TW_EXIT_OK
                                                    : TW_EXIT_CHECK_FAILED;
}

/// Removes `path` and then its parents below the first `root_length` bytes, as far as they are
/// empty. So what a failure left stays where its message says.
static void remove_empty_folders(char *path, size_t root_length) {
    while (SDL_strlen(path) > root_length && tw_path_remove(path))
        *SDL_strrchr(path, '/') = '\0';
}

static void free_run(tw_check_run *run, const check_options *options) {
    for (uint32_t i = 0; i < run->checks.count; i++) {
        tw_check *check = &run->checks.items[i];
        tw_process_free(&check->process);
        if (check->artifacts)
            remove_empty_folders(check->artifacts, SDL_strlen(options->artifacts));
        tw_free(check->artifacts);
        tw_free(check->path);
        tw_free(check->name);
    }
    tw_free(run->checks.items);
}

tw_exit_status tw_check_command(int argc, char **argv) {
    check_options options;
    if (!read_options(&options, argc, argv))
        return options.line.status;
    const char *game = options.line.operands[0];
    char *real = tw_file_real_path(game); // A folder may be given as "." or with a final slash.
    tw_check_run run = {.game_name =
                            tw_path_name(tw_file_kind_of(game) == TW_FILE_FOLDER ? real : game)};
    tw_launcher launcher;
    tw_failure failure;
    char *temporary = NULL;
    bool is_ready = tw_launcher_choose(&launcher, game, options.browser, &failure) &&
                    check_online_options(&options, &failure) &&
                    tw_check_output_path("--junit", options.junit_path, &failure) &&
                    tw_check_output_path("--html", options.html_path, &failure) &&
                    find_checks(&run, &options, &failure) &&
                    keep_shard(&run, options.shard, &failure);
    if (is_ready && !options.artifacts)
        options.artifacts = temporary = tw_make_temporary_folder(&failure);

    tw_exit_status status =
        is_ready && options.artifacts && run_checks(&run, &launcher, &options, &failure)
            ? report_results(&run, &options)
            : tw_refuse("%s", failure.text);
    free_run(&run, &options);
    tw_launcher_close(&launcher);
    tw_free(real);
    if (temporary)
        tw_path_remove(temporary);
    tw_free(temporary);
    return status;
}
