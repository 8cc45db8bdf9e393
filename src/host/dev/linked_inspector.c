#include "host/app/app.h"

// Written before any game runs, and read-only afterwards.
static tw_inspector_maker *make_inspector;

void tw_enable_inspector(tw_inspector_maker *maker) {
    make_inspector = maker;
}

tw_inspector *tw_inspector_create(tw_runner *runner, tw_log_desc *log) {
    return make_inspector && !runner->options.is_headless ? make_inspector(runner, log) : NULL;
}
