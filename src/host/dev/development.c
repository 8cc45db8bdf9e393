// A file of its own, so that a program which calls neither of these links nothing that it names.
#include "host/dev/inspector/inspector.h"
#include "host/dev/hot_reload.h"
#include "sim/ecs/old_columns.h"
#include <tickwork/app.h>

// Written before any game runs, and read-only afterwards.
static const char *checks_folder;

void tw_set_checks_folder(const char *path) {
    checks_folder = path;
}

#ifdef TW_SHIPPING
void tw_enable_development(void) {
    (void)checks_folder;
}
#else
static tw_inspector *make_inspector(tw_runner *runner, tw_log_desc *log) {
    return tw_session_create(runner, log, checks_folder ? checks_folder : "checks");
}

void tw_enable_development(void) {
    tw_enable_reloading();
    tw_watch_old_columns();
    tw_enable_inspector(make_inspector);
}
#endif
