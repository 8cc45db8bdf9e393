// What a crash leaves behind: a line that says where it happened, and a replay that repeats it.
#include "base/context.h"
#include "host/app/app.h"
#include "host/os/crash_dialog.h"
#include "host/os/crash_handler.h"
#include "host/os/files/files.h"
#include "play/replay/recorder.h"
#include <string.h>

// A handler can reach only globals, and a signal is for the whole process anyway.
static struct {
    const tw_app *app;
    tw_failure_replay replay; ///< For a run with no file.
} guard;

// ---- In the handler, with async-signal-safe calls alone ----------------------------------------

static void append(tw_crash *crash, const char *text) {
    size_t used = strlen(crash->text);
    while (*text && used + 1 < sizeof crash->text)
        crash->text[used++] = *text++;
}

static void append_number(tw_crash *crash, uint64_t number) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    append(crash, first);
}

static void say(const char *text) {
    const int standard_error = 2;
    tw_descriptor_write(standard_error, text, strlen(text));
}

static tw_crash describe(const char *signal_name) {
    const tw_app *app = guard.app;
    const tw_context *context = tw_context_current();
    const char *system = context ? context->system : NULL;
    tw_crash crash = {.place = TW_CRASH_ELSEWHERE};
    if (tw_recorder_is_in_step(app->recorder)) {
        crash.place = TW_CRASH_IN_STEP;
    } else if (context && context->activity == TW_IN_DRAW) {
        crash.place = TW_CRASH_IN_DRAW;
        crash.width_px = app->run.width_px;
        crash.height_px = app->run.height_px;
        crash.interpolation = context->step_interpolation;
    } else if (system && strcmp(system, "begin_frame") == 0) {
        crash.place = TW_CRASH_IN_FRAME_HOOK;
    }
    append(&crash, signal_name);
    append(&crash, crash.place == TW_CRASH_IN_DRAW              ? " while drawing step "
                   : context && context->activity == TW_IN_STEP ? " in step "
                                                                : " after step ");
    append_number(&crash, context ? context->step : app->run.steps);
    append(&crash, system ? ", in \"" : ", outside the game's systems");
    if (system) {
        append(&crash, system);
        append(&crash, "\"");
    }
    return crash;
}

/// Returns the replay's path, or NULL.
static const char *save(const tw_buffer *rest) {
    const tw_app *app = guard.app;
    if (app->recording_descriptor < 0)
        return tw_failure_replay_write(&guard.replay, rest);
    bool is_written = tw_descriptor_write(app->recording_descriptor, rest->bytes, rest->size);
    return is_written ? app->options.record_path : NULL;
}

static void report(const char *signal_name, bool is_null_access) {
    const tw_options *options = &guard.app->options;
    tw_crash crash = describe(signal_name);
    const tw_buffer *rest = tw_recorder_end_in_crash(guard.app->recorder, &crash);
    // A replay or an exploration has the input already, and would leave a file for each try.
    bool needs_none = (options->replay_path || options->explore_spec) && !options->record_path &&
                      !options->artifacts_path;
    const char *path = needs_none ? options->replay_path : rest ? save(rest) : NULL;
    tw_platform_note_crash(crash.text, path);
    say(options->program);
    say(": crashed with ");
    say(crash.text);
    say(path         ? (tw_linked_testing ? ". To see it again: --replay "
                                          : ". For the game's maker, its replay is ")
        : needs_none ? ""
        : rest       ? ". Its replay could not be written"
                     : ". Its input was not kept; --record has no limit");
    say(path ? path : ".");
    say("\n");
    if (is_null_access)
        say("  It used a NULL pointer. tw_get and tw_single give one if the entity is gone or "
            "lacks the component.\n");
    tw_crash_dialog_show(crash.text, path);
}

// ---- Outside it --------------------------------------------------------------------------------

void tw_crash_report_begin(const tw_app *app) {
    if (guard.app)
        return;
    tw_failure_replay_prepare(&guard.replay, &app->options, "crash");
    guard.app = app;
    tw_crash_dialog_prepare(tw_app_dialog_title(app));
    tw_crash_handler_install(report);
}

void tw_crash_report_end(const tw_app *app) {
    if (guard.app != app)
        return;
    tw_crash_handler_remove();
    tw_crash_dialog_prepare(NULL);
    guard.app = NULL;
}
