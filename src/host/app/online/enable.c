// What `ONLINE` calls before `main`, and so what brings online play into a program.
#include "host/app/online/online.h"

static void check(tw_app *app) {
    tw_linked_match_check(app);
}

void tw_enable_online(void) {
    static const tw_online_calls calls = {.check = check,
                                          .add_flags = tw_online_add_flags,
                                          .check_flags = tw_online_check_flags,
                                          .start = tw_online_start,
                                          .step = tw_online_step,
                                          .prepare = tw_online_prepare,
                                          .prepare_overlay = tw_online_prepare_overlay,
                                          .end = tw_online_end,
                                          .report = tw_online_report,
                                          .destroy = tw_online_destroy};
    tw_linked_online = &calls;
}
