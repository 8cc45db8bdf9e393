// The estimates behind a guest's clock, and the proportional controller that stretches it.
#include "play/match/pacing.h"

#include <math.h>

#define MAX_STRETCH 0.05
#define SETTLING_SECONDS 1.5
#define AVERAGING_SECONDS 0.5
#define MAX_MARGIN_SECONDS 0.07
#define MAX_DELAY_SECONDS 0.5
#define JUMP_SECONDS 0.25

/// How far ahead input must be to come in time, nearly always. Late input is only put off a little,
/// which is better than making all of it wait for the worst.
static double reach_of(const tw_link_timing *link) {
    return link->round_trip + link->deviation + 0.5;
}

static double wanted_lead(const tw_pacing *pacing, const tw_link_timing *link) {
    return fmin(link->limit - 1 - pacing->margin, reach_of(link));
}

static void choose_delay(tw_pacing *pacing, const tw_link_timing *link) {
    double lacking = link->limit > 0 ? reach_of(link) - pacing->lead : 0;
    lacking = fmax(fmin(lacking, MAX_DELAY_SECONDS * link->steps_per_second), 0);
    // The two bounds are more than a step apart, so that it does not go back and forth.
    if (pacing->delay < lacking - 0.5)
        pacing->delay = (int)(lacking + 0.5);
    else if (pacing->delay >= lacking + 0.75)
        pacing->delay--;
}

bool tw_pacing_is_lost(const tw_pacing *pacing, const tw_link_timing *link, int64_t lead) {
    return !pacing->has_started || pacing->is_watching != (link->limit == 0) ||
           (double)lead < wanted_lead(pacing, link) - 2 - JUMP_SECONDS * link->steps_per_second;
}

int tw_pacing_jump(tw_pacing *pacing, const tw_link_timing *link) {
    if (!pacing->has_started)
        pacing->margin =
            fmin(2 + 2 * link->deviation, MAX_MARGIN_SECONDS * link->steps_per_second + 1);
    pacing->has_started = true;
    pacing->is_watching = link->limit == 0;
    // The latest packet may have come early, so it starts short of the limit.
    pacing->lead = fmin(ceil(wanted_lead(pacing, link)), floor(link->limit - 2 - pacing->margin));
    pacing->delay = 0;
    choose_delay(pacing, link);
    return (int)pacing->lead;
}

bool tw_pacing_tick(tw_pacing *pacing, const tw_link_timing *link, int64_t lead) {
    const double rate = link->steps_per_second, max_margin = MAX_MARGIN_SECONDS * rate + 1;
    // The margin rises 3,000 times as fast as it falls, so it settles at that quantile.
    double excess = (double)lead - pacing->lead;
    pacing->margin += excess > pacing->margin ? 0.3 : -0.0001;
    pacing->margin = fmax(fmin(pacing->margin, max_margin), 1);
    pacing->lead += fmin(excess, max_margin) / fmax(AVERAGING_SECONDS * rate, 2);
    if (lead >= link->limit) {
        pacing->lead = fmax(pacing->lead - 1, wanted_lead(pacing, link) - JUMP_SECONDS * rate);
        return false;
    }
    double error = wanted_lead(pacing, link) - pacing->lead;
    pacing->stretch = fmax(fmin(error / (SETTLING_SECONDS * rate), MAX_STRETCH), -MAX_STRETCH);
    pacing->lead += pacing->stretch; // The mean would learn of it too late.
    choose_delay(pacing, link);
    return true;
}
