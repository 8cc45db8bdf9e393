// Turns on what a development build has. A file of its own, so that a program which calls neither
// of these links nothing that it names.
#include "host/dev/inspector/inspector.h"
#include "sim/ecs/store.h"

// Written before any game runs, and read-only afterwards.
static const char *checks_folder;

void tw_set_checks_folder(const char *path) {
    checks_folder = path;
}

const char *tw_checks_folder(void) {
    return checks_folder ? checks_folder : "checks";
}

void tw_enable_development(void) {
#ifndef TW_SHIPPING
    tw_watch_old_columns();
    tw_linked_inspector = &tw_inspector_functions;
    static const tw_hot_reload_calls hot_reload = {.create = tw_hot_reload_create,
                                                   .poll = tw_hot_reload_poll,
                                                   .destroy = tw_hot_reload_destroy};
    tw_linked_hot_reload = &hot_reload;
#endif
}
