// Lists a state as pairs of a path and a value, and says in words where two listings first differ.
#include "play/compare/compare.h"

#include <string.h>

static void list_node(const tw_node *node, void *listing) {
    if (!node->path[0])
        return;
    const char *value = node->json ? node->json : "there";
    tw_buffer_write(listing, node->path, strlen(node->path) + 1);
    tw_buffer_write(listing, value, strlen(value) + 1);
}

void tw_list_state(const tw_game *game, const tw_outline_filter *filter, tw_buffer *listing) {
    tw_outline(game, filter, list_node, listing);
}

typedef struct line {
    const char *path; ///< NULL past the end.
    const char *value;
    size_t next;
} line;

static line line_at(const tw_buffer *listing, size_t offset) {
    if (offset >= listing->size)
        return (line){0};
    const char *path = (const char *)listing->bytes + offset;
    const char *value = path + strlen(path) + 1;
    return (line){path, value, offset + (size_t)(value - path) + strlen(value) + 1};
}

static bool has_path(const tw_buffer *listing, line from, const char *path) {
    for (; from.path; from = line_at(listing, from.next))
        if (strcmp(from.path, path) == 0)
            return true;
    return false;
}

void tw_describe_difference(const tw_buffer *a, const char *first, const tw_buffer *b,
                            const char *second, tw_failure *description) {
    line x = line_at(a, 0), y = line_at(b, 0);
    while (x.path && y.path && strcmp(x.path, y.path) == 0 && strcmp(x.value, y.value) == 0) {
        x = line_at(a, x.next);
        y = line_at(b, y.next);
    }
    if (x.path && y.path && strcmp(x.path, y.path) == 0)
        tw_fail(description, "%s is %s %s, and %s %s", x.path, x.value, first, y.value, second);
    else if (x.path && !has_path(b, y, x.path))
        tw_fail(description, "%s exists %s, but not %s", x.path, first, second);
    else if (y.path && !has_path(a, x, y.path))
        tw_fail(description, "%s exists %s, but not %s", y.path, second, first);
    else if (x.path)
        tw_fail(description, "%s comes before %s %s, and after it %s", x.path, y.path, first,
                second);
    else
        tw_fail(description, "the values agree, but entities were spawned, removed or given "
                             "parents in another order");
}
