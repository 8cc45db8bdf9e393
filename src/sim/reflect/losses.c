// Collecting the losses of a load, and fitting them into one message.
#include "sim/reflect/losses.h"

#include "base/context.h"
#include <string.h>

_Thread_local tw_losses *tw_thread_losses;

void tw_note_loss(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *clause = tw_format_list(format, arguments);
    va_end(arguments);
    if (tw_thread_losses)
        tw_names_add(tw_thread_losses, clause);
    else
        tw_log_once(TW_LOG_WARNING, "game", "%s", clause);
}

tw_losses *tw_collect_losses(tw_losses *losses) {
    tw_losses *before = tw_thread_losses;
    tw_thread_losses = losses;
    return before;
}

const char *tw_describe_losses(const tw_losses *losses) {
    const size_t room = 170; // The message also has the file's name.
    char *const *clauses = losses->texts.items;
    const uint32_t count = losses->texts.count;
    const char *summary = "";
    uint32_t shown = 0;
    for (; shown < count; shown++) {
        const char *longer = tw_format("%s%s%s", summary, shown > 0 ? "; " : "", clauses[shown]);
        if (strlen(longer) + (shown + 1 < count ? sizeof "; 1000 more in the log" : 0) > room)
            break;
        summary = longer;
    }
    for (uint32_t i = shown; i < count; i++)
        tw_log(TW_LOG_WARNING, "saves", "in what is loaded, %s", clauses[i]);
    if (shown < count)
        summary = tw_format("%s%s%u more in the log", summary, shown > 0 ? "; " : "",
                            (unsigned)(count - shown));
    return count > 0 ? tw_format("does not fit this version of the game: %s", summary) : "";
}
