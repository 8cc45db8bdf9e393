// The edit distance behind each "did you mean" in a message.
#include "base/math/integers.h"
#include "base/names.h"
#include "base/utf8.h"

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
