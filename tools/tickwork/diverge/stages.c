// Lines up the stages of two traces of one step, which need not run the same systems, and finds the
// stage after which their values differ for good.
#include "diverge/stages.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include <stdio.h>
#include <string.h>

enum {
    MOST_SHOWN = 8
};

typedef struct line {
    const char *path, *value;
} line;

typedef struct stage {
    const char *name;
    uint32_t first, end; ///< Its lines.
} stage;

typedef struct side {
    TW_ARRAY(line) lines;
    TW_ARRAY(stage) stages;
    uint32_t done; ///< How many stages have run.
} side;

/// Where the two sides were after a stage of one or both.
typedef struct stage_pair {
    stage stages[2];
    bool has_run[2];
} stage_pair;

static side read_side(const tw_buffer *trace) {
    side self = {0};
    const char *texts[2] = {0};
    for (size_t at = 0, start = 0, count = 0; at < trace->size; at++) {
        if (trace->bytes[at] != 0)
            continue;
        texts[count++ % 2] = (const char *)trace->bytes + start;
        start = at + 1;
        if (count % 2 == 0 && !texts[0][0]) {
            *TW_PUSH(self.stages) = (stage){texts[1], self.lines.count, self.lines.count};
        } else if (count % 2 == 0 && self.stages.count > 0) {
            *TW_PUSH(self.lines) = (line){texts[0], texts[1]};
            self.stages.items[self.stages.count - 1].end++;
        }
    }
    return self;
}

/// Entities may share a name, so a key also tells which of the lines with this path it is.
static uint64_t next_key(tw_map *counts, const char *path) {
    uint64_t key = tw_hash_name(path);
    uint32_t count = tw_map_get(counts, key) + 1;
    tw_map_put(counts, key, count);
    return tw_hash_bytes(&count, sizeof count, key);
}

static bool is_inside(const char *path, const char *parent) {
    size_t length = parent ? strlen(parent) : 0;
    return parent && strncmp(path, parent, length) == 0 && path[length] &&
           strchr(".[", path[length]);
}

/// Counts the lines of side `from` that the other lacks and, from the first side, that differ.
/// Prints those of them that are among the first `shown`.
static int compare(const side sides[2], const stage_pair *at, int from, int shown) {
    const line *mine = sides[from].lines.items, *theirs = sides[!from].lines.items;
    tw_map index = {0}, counts = {0};
    for (uint32_t i = at->stages[!from].first; i < at->stages[!from].end; i++)
        tw_map_put(&index, next_key(&counts, theirs[i].path), i);
    tw_map_clear(&counts);

    int count = 0;
    const char *missing = NULL;
    for (uint32_t i = at->stages[from].first; i < at->stages[from].end; i++) {
        uint32_t match = tw_map_get(&index, next_key(&counts, mine[i].path));
        if (match == TW_MISSING && !is_inside(mine[i].path, missing)) {
            missing = mine[i].path;
            if (count++ < shown)
                printf("  %s exists only in %c\n", missing, 'A' + from);
        } else if (match != TW_MISSING && from == 0 &&
                   strcmp(mine[i].value, theirs[match].value) != 0 && count++ < shown) {
            printf("  %s is %s in A, and %s in B\n", mine[i].path, mine[i].value,
                   theirs[match].value);
        }
    }
    tw_map_free(&index);
    tw_map_free(&counts);
    return count;
}

/// How many stages come before the next one with this name, if there is one.
static uint32_t distance_to(const side *self, const char *name) {
    for (uint32_t i = self->done; i < self->stages.count; i++)
        if (strcmp(self->stages.items[i].name, name) == 0)
            return i - self->done;
    return UINT32_MAX;
}

/// Runs the next stage of both sides if it is the same one, or else that of the side that has more
/// to do before they meet.
static bool advance(side sides[2], stage_pair *at) {
    bool has_more[2];
    for (int i = 0; i < 2; i++)
        at->has_run[i] = has_more[i] = sides[i].done < sides[i].stages.count;
    if (has_more[0] && has_more[1]) {
        uint32_t until_a = distance_to(&sides[1], sides[0].stages.items[sides[0].done].name);
        uint32_t until_b = distance_to(&sides[0], sides[1].stages.items[sides[1].done].name);
        // Where neither has the other's and they have as much left, a system was renamed.
        if (until_a == until_b && until_a > 0) {
            until_a = sides[0].stages.count - sides[0].done;
            until_b = sides[1].stages.count - sides[1].done;
        }
        at->has_run[0] = until_a >= until_b;
        at->has_run[1] = until_a <= until_b;
    }
    for (int i = 0; i < 2; i++)
        if (at->has_run[i])
            at->stages[i] = sides[i].stages.items[sides[i].done++];
    return has_more[0] || has_more[1];
}

static void print_difference(const side sides[2], const stage_pair *at) {
    bool have_both_run = at->has_run[0] && at->has_run[1];
    if (have_both_run && strcmp(at->stages[0].name, at->stages[1].name) == 0)
        printf("System: %s\n", at->stages[0].name);
    else if (have_both_run)
        printf("System: %s in A, and %s in B\n", at->stages[0].name, at->stages[1].name);
    else
        printf("System: %s, which only %c runs at this point\n", at->stages[at->has_run[1]].name,
               'A' + at->has_run[1]);
    int count = compare(sides, at, 0, MOST_SHOWN);
    count += compare(sides, at, 1, MOST_SHOWN - count);
    if (count > MOST_SHOWN)
        printf("  and %d more\n", count - MOST_SHOWN);
}

bool tw_print_first_difference(const tw_buffer traces[2]) {
    side sides[2] = {read_side(&traces[0]), read_side(&traces[1])};
    // A difference that heals, as when a system was renamed or moved, is not the one to blame.
    stage_pair at = {0}, first = {0};
    bool differs = false;
    while (sides[0].stages.count > 0 && sides[1].stages.count > 0 && advance(sides, &at)) {
        if (!differs)
            first = at;
        differs = compare(sides, &at, 0, 0) > 0 || compare(sides, &at, 1, 0) > 0;
    }
    if (differs)
        print_difference(sides, &first);
    for (int i = 0; i < 2; i++) {
        tw_free(sides[i].lines.items);
        tw_free(sides[i].stages.items);
    }
    return differs;
}
