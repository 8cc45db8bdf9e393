#include "play/compare/trace.h"

#include "base/wire.h"
#include "play/compare/compare.h"
#include "play/compare/shared_types.h"
#include "sim/game/internal.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum subject {
    TYPES,
    HASHES,
    STAGES,
} subject;

struct tw_trace {
    subject subject;
    uint64_t step, wanted_step;
    FILE *file;
    bool has_failed;
    tw_shared_types shared;
    tw_buffer out;
};

/// At once, as the game may crash next.
static void send(tw_trace *trace) {
    trace->has_failed |=
        fwrite(trace->out.bytes, 1, trace->out.size, trace->file) != trace->out.size ||
        fflush(trace->file) != 0;
    trace->out.size = 0;
}

static void read_other_types(tw_trace *trace, const char *path) {
    tw_buffer_print(&trace->out, "%s.types", path);
    FILE *file = fopen((const char *)trace->out.bytes, "rb");
    trace->out.size = 0;
    if (!file)
        return;
    for (int byte; (byte = fgetc(file)) != EOF;)
        *tw_buffer_extend(&trace->out, 1) = (uint8_t)byte;
    (void)fclose(file);
    tw_share_types(&trace->shared, &trace->out);
    trace->out.size = 0;
}

tw_trace *tw_trace_create(const char *spec, tw_failure *failure) {
    char *digits_end;
    uint64_t step = strtoull(spec, &digits_end, 10);
    subject asked = strncmp(spec, "types:", 6) == 0    ? TYPES
                    : strncmp(spec, "hashes:", 7) == 0 ? HASHES
                                                       : STAGES;
    if (asked == STAGES && (digits_end == spec || *digits_end != ':')) {
        tw_fail(failure, "--trace needs types:FILE, hashes:FILE or STEP:FILE, not \"%s\"", spec);
        return NULL;
    }
    const char *path = spec + strcspn(spec, ":") + 1;
    FILE *file = fopen(path, "wb");
    if (!file) {
        tw_fail(failure, "--trace: cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    tw_trace *trace = TW_NEW(tw_trace);
    *trace = (tw_trace){.subject = asked, .wanted_step = step, .file = file};
    read_other_types(trace, path);
    if (asked == TYPES) {
        tw_list_types(&trace->out);
        send(trace);
    }
    return trace;
}

void tw_trace_destroy(tw_trace *trace) {
    if (!trace)
        return;
    (void)fclose(trace->file);
    tw_shared_types_free(&trace->shared);
    tw_buffer_free(&trace->out);
    tw_free(trace);
}

static bool is_shared(const tw_type *type, const tw_field *field, void *shared) {
    return tw_is_shared(shared, type, field);
}

static void send_stage(const tw_game *game, const char *name, void *user) {
    tw_trace *trace = user;
    tw_buffer_write(&trace->out, "", 1);
    tw_buffer_write(&trace->out, name, strlen(name) + 1);
    tw_list_part(game, &(tw_outline_filter){is_shared, &trace->shared}, &trace->out);
    send(trace);
}

bool tw_trace_step(tw_trace *trace, tw_game *game) {
    uint64_t step = trace->step++;
    if (trace->subject == HASHES) {
        bool is_whole = trace->shared.lines.count == 0;
        tw_wire_put_fixed(&trace->out,
                          is_whole ? tw_game_hash(game) : tw_hash_shared(&trace->shared, game), 8);
        send(trace);
    }
    if (trace->subject != STAGES)
        return trace->subject == HASHES;
    if (trace->wanted_step == 0)
        send_stage(game, "enter", trace);
    if (step + 1 == trace->wanted_step)
        game->watcher = (tw_stage_watcher){send_stage, trace};
    return step < trace->wanted_step;
}

bool tw_trace_end(tw_trace *trace, tw_game *game, tw_failure *failure) {
    game->watcher = (tw_stage_watcher){0};
    return !trace->has_failed || tw_fail(failure, "--trace: cannot write the file");
}
