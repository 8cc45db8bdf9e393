// `tw_game_dump`: prints the outline of a game's state as indented JSON, to the stream that it is
// given.
#include "base/memory.h"
#include "play/inspect/inspect.h"
#include <string.h>
#include <tickwork/record.h>

// Each field of a component gets a line, and whatever is inside a field stays on that line.
enum {
    LAST_INDENTED_DEPTH = 7
};

typedef struct printer {
    FILE *file;
    TW_ARRAY(char) closers; ///< One for each node that is open.
    bool is_first;          ///< The innermost open node has no children yet.
    tw_buffer key;
} printer;

static void start_line(const printer *out, int depth) {
    (void)fprintf(out->file, "\n%*s", depth * 2, "");
}

static void close_until(printer *out, int depth) {
    while (out->closers.count > (uint32_t)depth) {
        int closed_depth = (int)--out->closers.count;
        if (!out->is_first && closed_depth < LAST_INDENTED_DEPTH)
            start_line(out, closed_depth);
        (void)fputc(out->closers.items[closed_depth], out->file);
        out->is_first = false;
    }
}

static void print_node(const tw_node *node, void *user) {
    printer *out = user;
    close_until(out, node->depth);
    if (!out->is_first)
        (void)fputs(node->depth > LAST_INDENTED_DEPTH ? ", " : ",", out->file);
    if (node->depth > 0 && node->depth <= LAST_INDENTED_DEPTH)
        start_line(out, node->depth);
    if (node->key) {
        out->key.size = 0;
        tw_json_string(&out->key, node->key, strlen(node->key));
        (void)fprintf(out->file, "%s: ", (const char *)out->key.bytes);
    }

    out->is_first = node->kind != TW_NODE_VALUE;
    if (node->kind == TW_NODE_VALUE) {
        (void)fputs(node->json, out->file);
    } else {
        (void)fputc(node->kind == TW_NODE_ARRAY ? '[' : '{', out->file);
        *TW_PUSH(out->closers) = node->kind == TW_NODE_ARRAY ? ']' : '}';
    }
}

bool tw_game_dump(const tw_game *game, FILE *file) {
    printer out = {.file = file, .is_first = true};
    tw_outline(game, NULL, print_node, &out);
    close_until(&out, 0);
    tw_free(out.closers.items);
    tw_buffer_free(&out.key);
    return fputc('\n', file) != EOF && fflush(file) == 0 && !ferror(file);
}
