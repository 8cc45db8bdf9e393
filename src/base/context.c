// This thread's context, and the check that a function is called from where it may be.
#include "base/context.h"
#include "base/hash.h"

static _Thread_local tw_context *current;

tw_context *tw_context_current(void) {
    return current;
}

tw_context *tw_context_swap(tw_context *context) {
    tw_context *previous = current;
    current = context;
    return previous;
}

tw_context *tw_context_for(const char *function, unsigned allowed) {
    if (current && (current->activity & allowed))
        return current;
    const char *when = "between steps";
    if (!current)
        when = "while no game is running on this thread: what comes before tw_run belongs in the "
               "game's enter hook";
    else if (current->activity == TW_IN_STEP)
        when = "in a step, whose result must follow from the seed and the input alone";
    else if (current->activity == TW_IN_DRAW)
        when = "while drawing, which only watches the game";
    tw_mistake("base", "%s cannot be called %s", function, when);
    return NULL;
}

uint64_t tw_keep_name(tw_context *context, const char *name) {
    if (!name || !*name)
        return 0;
    return context ? tw_names_add(&context->names, name) : tw_hash_name(name);
}

void tw_context_free(tw_context *context) {
    tw_map_free(&context->logged_once);
    tw_names_free(&context->names);
    tw_arena_free(&context->scratch);
    tw_arena_free(&context->markup);
    tw_arena_free(&context->decoding);
}
