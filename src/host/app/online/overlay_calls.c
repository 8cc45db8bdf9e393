// Gives a run its overlay, whose buttons make the same requests as a game's own screens would.
#include "host/app/online/online.h"

static void ask(void *user, tw_match_action action, const char *invitation) {
    tw_match_request request = tw_request_from_text(action, invitation);
    tw_online_ask(user, &request);
}

static void host(void *user) {
    ask(user, TW_ASK_TO_HOST, "");
}

static void join(void *user, const char *invitation) {
    ask(user, TW_ASK_TO_JOIN, invitation);
}

static void watch(void *user, const char *invitation) {
    ask(user, TW_ASK_TO_WATCH, invitation);
}

static void leave(void *user) {
    ask(user, TW_ASK_TO_LEAVE, "");
}

static void copy(void *user) {
    ask(user, TW_ASK_TO_COPY, "");
}

static void quit(void *user) {
    ((tw_online *)user)->app->run.is_stopped = true;
}

void tw_online_open_overlay(tw_online *online) {
    tw_app *app = online->app;
    if (!app->window || app->run.is_driven || app->desc.online.no_overlay)
        return;
    tw_overlay_calls calls = {.user = online,
                              .host = host,
                              .join = join,
                              .watch = watch,
                              .leave = leave,
                              .copy = copy,
                              .quit = app->run_desc.is_only_guest_ ? quit : NULL};
    online->overlay = tw_overlay_create(&(tw_overlay_desc){&app->run, &online->status, calls});
}

bool tw_online_prepare_overlay(tw_online *online, int64_t now_ns, tw_failure *failure) {
    return !online->overlay ||
           tw_overlay_prepare(online->overlay, online->app->window, now_ns, failure);
}
