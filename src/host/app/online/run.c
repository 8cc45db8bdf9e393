// Opens a match when a flag or a request asks, runs it in place of the app's own steps, and closes
// it.
#include "host/app/online/online.h"

#include "host/formats/file_host.h"
#include "host/os/files/files.h"
#include "host/overlay/clipboard.h"
#include "host/transport/direct/direct.h"
#include "host/transport/page.h"
#include "host/transport/rooms/rooms.h"
#include "play/match/network/conditions.h"
#include "play/replay/recorder.h"
#include "sim/game/online.h"
#include "sim/time/clock.h"
#include <SDL3/SDL_timer.h>
#include <inttypes.h>
#include <string.h>

enum {
    MAX_DESYNC_REPLAYS = 3
};

// ---- What a match calls ------------------------------------------------------------------------

static void before_input(void *user) {
    tw_app *app = ((tw_online *)user)->app;
    tw_call_driver(app, app->driver.give_input);
}

static void after_step(void *user) {
    tw_app *app = ((tw_online *)user)->app;
    app->run.steps++;
    if (app->driver.is_soak)
        tw_game_set_quit(app->run.game, false);
    tw_call_driver(app, app->driver.check_step);
}

static void leave_replay(void *user) {
    tw_online *online = user;
    tw_app *app = online->app;
    if (online->replay_count++ >= MAX_DESYNC_REPLAYS)
        return;
    tw_buffer replay = {0};
    tw_failure cause = {"no folder could be written"};
    tw_failure_replay *file = TW_NEW(tw_failure_replay);
    tw_failure_replay_prepare(file, &app->options, "desync");
    const char *path = tw_recorder_copy(app->recorder, &replay, &cause)
                           ? tw_failure_replay_write(file, &replay)
                           : NULL;
    tw_run_print(&app->run, "the desync leaves %s: %s", path ? "a replay" : "no replay",
                 path ? path : cause.text);
    tw_free(file);
    tw_buffer_free(&replay);
}

/// In a match, the log quotes what another machine has chosen: names in its state, its arguments.
static void log_plainly(const tw_log_entry *given, void *user) {
    const tw_online *online = user;
    tw_log_entry entry = *given;
    char text[4096];
    if (online->has_played) {
        tw_copy_plainly(text, sizeof text, given->text, true);
        entry.text = text;
    }
    if (online->games_log.sink)
        online->games_log.sink(&entry, online->games_log.user);
    else
        tw_log_print(&entry);
}

// ---- The ticket --------------------------------------------------------------------------------

static void open_ticket(tw_online *online, const tw_match_request *request, tw_match_desc *desc) {
    const tw_ticket_key key = tw_ticket_key_for(request, online->app->options.saves_path);
    online->ticket = tw_ticket_open(&key, &desc->earlier_token);
    online->match_token = desc->token;
    online->is_ticket_written = false;
}

/// Until this machine has asked for its seat, only the earlier token claims it.
static void write_ticket(tw_online *online) {
    if (!online->ticket || online->is_ticket_written || !tw_match_has_asked_for_seat(online->match))
        return;
    tw_ticket_write(online->ticket, &online->match_token);
    online->is_ticket_written = true;
}

static void close_ticket(tw_online *online, bool is_spent) {
    tw_ticket_close(online->ticket, is_spent);
    online->ticket = NULL;
}

// ---- Opening and closing -----------------------------------------------------------------------

/// NULL if no transport knows such an invitation.
static const tw_transport *open_transport(tw_online *online, const char *invitation) {
    const tw_online_options *options = &online->app->options.online;
    const tw_online_desc *desc = &online->app->desc.online;
    const char *rooms = options->rooms ? options->rooms : options->address ? NULL : desc->rooms;
    online->is_room = invitation ? tw_is_rooms_invitation(invitation) : rooms != NULL;
    bool is_engines = invitation ? online->is_room || tw_is_direct_invitation(invitation)
                                 : !desc->transport || options->rooms || options->address;
    if (is_engines)
        online->transport =
            online->is_room ? tw_rooms_create(rooms) : tw_direct_create(options->address);
    const tw_transport *transport = is_engines ? online->transport : desc->transport;

    tw_conditions conditions;
    if (transport && options->conditions &&
        tw_conditions_parse(options->conditions, &conditions, NULL))
        online->worsened = tw_worsen_transport(transport, conditions, SDL_GetPerformanceCounter());
    return online->worsened ? online->worsened : transport;
}

static void close_transport(tw_online *online) {
    tw_worsened_transport_destroy(online->worsened);
    (online->is_room ? tw_rooms_destroy : tw_direct_destroy)(online->transport);
    online->worsened = online->transport = NULL;
}

static bool open_match(tw_online *online, const tw_match_request *request, tw_failure *failure) {
    tw_app *app = online->app;
    tw_run_state *run = &app->run;
    const char *invitation = request->action == TW_ASK_TO_HOST ? NULL : request->invitation;
    if (!online->has_played && !tw_make_token(&online->token, failure))
        return false;
    tw_match_desc desc = {
        .game = run->game,
        .transport = open_transport(online, invitation),
        .tools = tw_library_tools,
        .step_limit = run->step_limit == UINT64_MAX ? 0 : run->step_limit - run->steps,
        .invitation = invitation,
        .is_spectator = request->action == TW_ASK_TO_WATCH,
        .is_only_guest = app->run_desc.is_only_guest_,
        .awaited_players = online->is_from_flags ? app->options.online.players : 0,
        .user = online,
        .before_input = before_input,
        .after_step = after_step,
        .on_desync = leave_replay};
    desc.token = tw_token_for_match(&online->token, invitation ? invitation : "");
    if (desc.transport && invitation)
        open_ticket(online, request, &desc);
    if (desc.transport)
        online->match = tw_match_create(&desc, failure);
    else
        tw_fail(failure, "that is not an invitation, nor a link that holds one");
    if (!online->match) {
        close_ticket(online, false);
        close_transport(online);
        return false;
    }
    online->has_played = true;
    online->has_invited = invitation != NULL;
    online->ran_hidden = run->runs_hidden;
    run->runs_hidden = run->is_in_real_time = true; // The others do not wait.
    tw_match_describe(online->match, &online->status);
    return true;
}

static void close_match(tw_online *online, bool goes_on) {
    tw_app *app = online->app;
    online->stats = *tw_match_stats_of(online->match);
    close_ticket(online, tw_match_ending_of(online->match, NULL) == TW_MATCH_ENDED);
    tw_match_close(online->match, goes_on);
    close_transport(online);
    online->is_closed = !goes_on;
    online->status = (tw_match_status){0};
    if (!goes_on)
        return;
    tw_match_free(online->match);
    online->match = NULL;
    online->is_from_flags = false;
    tw_file_host_confine(app->host, false);
    app->run.runs_hidden = online->ran_hidden;
    app->run.is_in_real_time = false;
}

static void show_message(tw_online *online, const char *text) {
    tw_copy_text(online->status.message, sizeof online->status.message, text, strlen(text));
}

/// A run that was started for its match ends with it, unless a person hosts and can play on. A
/// guest with an overlay first stands still, until its player has read why.
static void follow_ending(tw_online *online) {
    tw_app *app = online->app;
    tw_failure reason;
    const tw_match_ending ending = tw_match_ending_of(online->match, &reason);
    if (ending == TW_MATCH_GOES_ON)
        return;
    const bool ends_run = online->is_from_flags && (app->run_desc.is_only_guest_ || !app->window ||
                                                    app->run.is_driven || !online->has_invited);
    const bool waits = app->run_desc.is_only_guest_ && online->overlay && reason.text[0] &&
                       !app->options.has_steps && !tw_run_is_over(&app->run);
    close_match(online, !ends_run);
    show_message(online, reason.text);
    if (ends_run && ending == TW_MATCH_FAILED)
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "%s", reason.text);
    else if (reason.text[0])
        tw_run_print(&app->run, "%s", reason.text);
    app->run.is_stopped = !waits && (app->run.is_stopped || ends_run);
    app->is_failure_shown = waits && ending == TW_MATCH_FAILED;
}

// ---- The invitation ----------------------------------------------------------------------------

static void make_link(tw_online *online) {
    char *invitation = online->status.invitation, link[TW_INVITATION_SIZE];
    const char *page = online->app->desc.online.page;
    page = page ? page : tw_page_address();
    if (page && online->is_room && invitation[0] &&
        snprintf(link, sizeof link, "%.*s#join=%s", (int)strcspn(page, "#"), page, invitation) <
            (int)sizeof link)
        memcpy(invitation, link, sizeof link);
}

static void invite(tw_online *online) {
    tw_app *app = online->app;
    online->has_invited = true;
    if (!online->is_from_flags)
        return;
    tw_buffer line = {0};
    tw_buffer_print(&line, "%s\n", online->status.invitation);
    (void)fputs((const char *)line.bytes, stdout);
    (void)fflush(stdout);
    tw_failure cause;
    const char *path = app->options.online.invite_path;
    if (path && !tw_file_write_private(path, line.bytes, line.size, &cause))
        tw_run_fail(&app->run, TW_EXIT_BAD_INPUT, "--invite-file: %s", cause.text);
    tw_buffer_free(&line);
}

// ---- Requests ----------------------------------------------------------------------------------

void tw_online_ask(tw_online *online, const tw_match_request *request) {
    if (request->action != TW_ASK_TO_COPY) {
        online->request = tw_request_from_text(request->action, request->invitation);
        online->has_request = true;
    } else if (online->app->window && online->status.invitation[0]) {
        tw_clipboard_set(online->status.invitation);
    }
}

/// Random play, or a replay, must not open a socket by pressing a game's "Host".
static void hear_request(tw_value value, void *user) {
    tw_online *online = user;
    const tw_match_request *request = tw_value_as(value, tw_match_request);
    if (request && !online->app->run.is_driven)
        tw_online_ask(online, request);
}

static const tw_observer observer = {.on_request = hear_request};

/// To host or join while in a match is to leave that one first.
static void serve_request(tw_online *online) {
    const tw_match_action action = online->request.action;
    online->has_request = false;
    show_message(online, "");
    tw_failure failure;
    if (online->match && (action != TW_ASK_TO_HOST)) {
        tw_match_leave(online->match, false);
        online->has_request = action != TW_ASK_TO_LEAVE;
    } else if (!online->match && action != TW_ASK_TO_LEAVE &&
               !open_match(online, &online->request, &failure)) {
        show_message(online, failure.text);
        tw_run_print(&online->app->run, "%s", failure.text);
    }
}

// ---- What the app calls ------------------------------------------------------------------------

bool tw_online_start(tw_app *app, tw_failure *failure) {
    tw_online *online = app->online = TW_NEW(tw_online);
    const tw_online_options *options = &app->options.online;
    online->app = app;
    tw_log_desc *log = &tw_game_context(app->run.game)->log;
    online->games_log = *log;
    log->sink = log_plainly;
    log->user = online;
    tw_game_set_match_status(app->run.game, &online->status);
    tw_game_add_observer(app->run.game, &observer, online);
    tw_online_open_overlay(online);
    online->is_from_flags = tw_options_start_match(&app->options);
    if (!online->is_from_flags)
        return true;
    const tw_match_request request =
        options->to_join    ? tw_request_from_text(TW_ASK_TO_JOIN, options->to_join)
        : options->to_watch ? tw_request_from_text(TW_ASK_TO_WATCH, options->to_watch)
                            : (tw_match_request){.action = TW_ASK_TO_HOST};
    tw_failure cause;
    return open_match(online, &request, &cause) ||
           tw_fail(failure, "cannot %s: %s", options->hosts ? "host" : "join", cause.text);
}

bool tw_online_step(tw_online *online, int count) {
    if (online->has_request && !online->is_closed)
        serve_request(online);
    if (!online->match || online->is_closed || tw_run_is_over(&online->app->run))
        return online->match != NULL;
    tw_file_host_confine(online->app->host, tw_match_is_foreign(online->match));
    tw_match_update(online->match, (int64_t)SDL_GetTicksNS(), count);
    tw_match_describe(online->match, &online->status);
    write_ticket(online);
    make_link(online);
    if (!online->has_invited && online->status.invitation[0])
        invite(online);
    follow_ending(online);
    return true;
}

bool tw_online_prepare(tw_online *online, bool *is_ready, tw_failure *failure) {
    const tw_app *app = online->app;
    if (!online->match)
        return false;
    float interpolation = tw_game_frame_time(app->run.game)->interpolation;
    tw_game *shown = tw_match_begin_picture(online->match, &interpolation);
    *is_ready = tw_renderer_prepare(tw_window_renderer(app->window), shown, app->run.width_px,
                                    app->run.height_px, interpolation, failure);
    tw_match_end_picture(online->match);
    return true;
}

void tw_online_end(tw_online *online) {
    const tw_run_state *run = &online->app->run;
    if (!online->match || online->is_closed)
        return;
    // Its steps or its walk have run out, where a person who stops only leaves.
    bool ends_it = run->steps >= run->step_limit || (run->is_driven && run->is_stopped);
    if (tw_page_address() && !ends_it && !tw_game_has_quit(run->game)) {
        tw_match_step_out(online->match); // The page may be about to load again.
        close_ticket(online, false);
    }
    tw_match_leave(online->match, ends_it);
    // A page hears nothing until it gives its thread back, so there the goodbye is only sent.
    while (!tw_page_address() && tw_match_ending_of(online->match, NULL) == TW_MATCH_GOES_ON) {
        SDL_Delay(2);
        tw_match_update(online->match, (int64_t)SDL_GetTicksNS(), 0);
    }
    close_match(online, false);
}

void tw_online_report(const tw_online *online, uint64_t *steps, tw_buffer *fields) {
    const tw_match_stats *stats = &online->stats;
    if (!online->has_played)
        return;
    if (online->is_from_flags)
        *steps = stats->step;
    tw_buffer_print(fields,
                    ", \"rollbacks\": %" PRIu64 ", \"stalled_steps\": %" PRIu64
                    ", \"bytes_sent\": %" PRIu64 ", \"desyncs\": %" PRIu64,
                    stats->rollbacks, stats->stalled_steps, stats->bytes_sent, stats->desyncs);
}

void tw_online_destroy(tw_online *online) {
    tw_overlay_destroy(online->overlay);
    tw_match_free(online->match);
    tw_free(online);
}
