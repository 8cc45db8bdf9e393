// Interning names by their hashes, and the edit distance behind each "did you mean".
#include "base/names.h"

#include "base/hash.h"
#include "base/math/integers.h"
#include "base/utf8.h"

uint64_t tw_names_add(tw_names *names, const char *name) {
    names = names->shared ? names->shared : names;
    uint64_t id = tw_hash_name(name);
    if (tw_map_get(&names->index, id) == TW_MISSING) {
        tw_map_put(&names->index, id, names->texts.count);
        *TW_PUSH(names->texts) = tw_copy_string(name);
    }
    return id;
}

const char *tw_names_find(const tw_names *names, uint64_t id) {
    names = names->shared ? names->shared : names;
    uint32_t index = tw_map_get(&names->index, id);
    return index == TW_MISSING ? NULL : names->texts.items[index];
}

void tw_names_free(tw_names *names) {
    for (uint32_t i = 0; i < names->texts.count; i++)
        tw_free(names->texts.items[i]);
    tw_free(names->texts.items);
    tw_map_free(&names->index);
    *names = (tw_names){0};
}

enum {
    MAX_LENGTH = 64
};

static int fold(const char *text, int folded[MAX_LENGTH]) {
    int length = 0;
    for (; length < MAX_LENGTH && text[length]; length++)
        folded[length] = (uint8_t)tw_lower(text[length]);
    return length;
}

/// Wagner and Fischer's edit distance, with swaps: "optimal string alignment".
static int distance_between(const char *first, const char *second) {
    int a[MAX_LENGTH], b[MAX_LENGTH];
    int a_length = fold(first, a), b_length = fold(second, b);
    uint8_t cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = tw_lesser(tw_lesser(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = tw_lesser(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void tw_nearest_offer(tw_nearest *nearest, const char *name) {
    int distance = distance_between(nearest->wanted, name);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
