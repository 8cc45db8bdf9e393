// A web build has no inspector or reloading, but a program that asks for them still links.
#include <tickwork/app.h>

void tw_enable_development(void) {}

void tw_set_checks_folder(const char *path) {
    (void)path;
}
