// Writes a trace as a replay plays: the game's half of `tickwork diverge`. trace.h has the format.
#include "play/compare/trace.h"

#include "base/wire.h"
#include "play/compare/compare.h"
#include "sim/game/game.h"
#include <stdlib.h>
#include <string.h>

struct tw_trace {
    tw_trace_request request;
    uint64_t steps_seen; ///< The start counts as one.
    tw_output output;
    bool has_failed;
    tw_shared_types shared;
    tw_buffer out; ///< What is about to be written.
};

static void send(tw_trace *trace) {
    trace->has_failed |=
        !trace->output.write(trace->output.user, trace->out.bytes, trace->out.size);
    trace->out.size = 0;
}

bool tw_trace_parse(const char *spec, tw_trace_request *request, tw_failure *failure) {
    char *digits_end;
    request->step = strtoull(spec, &digits_end, 10);
    request->subject = strncmp(spec, "types:", 6) == 0    ? TW_TRACE_TYPES
                       : strncmp(spec, "hashes:", 7) == 0 ? TW_TRACE_HASHES
                                                          : TW_TRACE_STAGES;
    if (request->subject == TW_TRACE_STAGES && (digits_end == spec || *digits_end != ':'))
        return tw_fail(failure, "--trace needs types:FILE, hashes:FILE or STEP:FILE, not \"%s\"",
                       spec);
    request->path = spec + strcspn(spec, ":") + 1;
    return true;
}

tw_trace *tw_trace_start(const tw_trace_request *request, tw_output output,
                         const tw_buffer *other_types) {
    tw_trace *trace = TW_NEW(tw_trace);
    *trace = (tw_trace){.request = *request, .output = output};
    tw_share_types(&trace->shared, other_types);
    if (request->subject == TW_TRACE_TYPES) {
        tw_list_types(&trace->out);
        send(trace);
    }
    return trace;
}

void tw_trace_destroy(tw_trace *trace) {
    if (!trace)
        return;
    trace->output.close(trace->output.user);
    tw_shared_types_free(&trace->shared);
    tw_buffer_free(&trace->out);
    tw_free(trace);
}

static void send_stage(const tw_game *game, const char *name, void *user) {
    tw_trace *trace = user;
    tw_buffer_write(&trace->out, "", 1);
    tw_buffer_write(&trace->out, name, strlen(name) + 1);
    tw_list_state(game, &(tw_outline_filter){tw_is_shared, &trace->shared}, &trace->out);
    send(trace);
}

static const tw_observer stage_sender = {.after_stage = send_stage};

bool tw_trace_step(tw_trace *trace, tw_game *game) {
    uint64_t step = trace->steps_seen++;
    if (trace->request.subject == TW_TRACE_HASHES) {
        bool is_whole = trace->shared.lines.count == 0;
        tw_wire_put_fixed(&trace->out,
                          is_whole ? tw_game_hash(game) : tw_hash_shared(&trace->shared, game), 8);
        send(trace);
    }
    if (trace->request.subject != TW_TRACE_STAGES)
        return trace->request.subject == TW_TRACE_HASHES;
    if (trace->request.step == 0)
        send_stage(game, "enter", trace);
    if (step + 1 == trace->request.step)
        tw_game_add_observer(game, &stage_sender, trace);
    return step < trace->request.step;
}

bool tw_trace_end(tw_trace *trace, tw_game *game, tw_failure *failure) {
    tw_game_remove_observer(game, &stage_sender, trace);
    return !trace->has_failed || tw_fail(failure, "--trace: cannot write the file");
}
