// `tw_min` and `tw_max` for whole numbers, which a float would round.
#pragma once

static inline int tw_lesser(int a, int b) {
    return b < a ? b : a;
}

static inline int tw_greater(int a, int b) {
    return b > a ? b : a;
}
