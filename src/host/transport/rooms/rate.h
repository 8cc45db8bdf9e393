// A limit on how often something may happen: so many times a second, and as many at once.
#pragma once

#include <tickwork/base.h>

/// All zeros has nothing spent.
typedef struct tw_rate {
    int64_t paid_until_us;
} tw_rate;

static inline bool tw_rate_allows(const tw_rate *rate, int64_t now_ms) {
    return rate->paid_until_us < (now_ms + 1000) * 1000;
}

static inline void tw_rate_spend(tw_rate *rate, int64_t now_ms, int per_second) {
    if (rate->paid_until_us < now_ms * 1000)
        rate->paid_until_us = now_ms * 1000;
    rate->paid_until_us += 1000000 / per_second;
}

/// Spends one if it is allowed.
static inline bool tw_rate_take(tw_rate *rate, int64_t now_ms, int per_second) {
    if (!tw_rate_allows(rate, now_ms))
        return false;
    tw_rate_spend(rate, now_ms, per_second);
    return true;
}
