// A browser's game needs no dialog: its page shows what a failed run last printed.
#include "host/platform/dialog.h"

void tw_dialog_show(const char *title, const char *text) {
    (void)title;
    (void)text;
}
