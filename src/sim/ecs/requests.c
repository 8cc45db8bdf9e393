// Collects what a step asks of the outside world, for its game to serve once the step is over.
#include "sim/ecs/store.h"
#include "sim/reflect/values.h"

_Thread_local tw_requests *tw_thread_requests;

void tw_request(tw_value request) {
    tw_context *context = tw_context_for(__func__, TW_IN_STEP | TW_IN_HOST);
    if (!context || (context->is_rerun && !context->is_predicted))
        return;
    void *data = tw_arena_alloc(&tw_thread_requests->data, request.type->size + 1);
    tw_value_copy(tw_thread_heap, data, request);
    *TW_PUSH(tw_thread_requests->values) = (tw_value){request.type, data};
}

const void *tw_value_as_type(tw_value value, const tw_type *type) {
    if (!value.type || value.type->index_ != type->index_)
        return NULL;
    return value.data ? value.data : type->defaults;
}
