// The estimates behind a guest's clock, and the proportional controller that stretches it.
#include "play/match/pacing.h"

#include <tickwork/base/math.h>

#define MAX_STRETCH 0.05f
#define SETTLING_SECONDS 1.5f
#define AVERAGING_SECONDS 0.5f
#define MAX_MARGIN_SECONDS 0.07f
#define MAX_DELAY_SECONDS 0.5f
#define JUMP_SECONDS 0.25f

/// How far ahead input must be to come in time, nearly always. Late input is only put off a little,
/// which is better than making all of it wait for the worst.
static float reach_of(const tw_link_timing *link) {
    return link->round_trip + link->deviation + 0.5f;
}

static float wanted_lead(const tw_pacing *pacing, const tw_link_timing *link) {
    return tw_min((float)link->limit - 1 - pacing->margin, reach_of(link));
}

static void choose_delay(tw_pacing *pacing, const tw_link_timing *link) {
    float lacking = link->limit > 0 ? reach_of(link) - pacing->lead : 0;
    lacking = tw_max(tw_min(lacking, MAX_DELAY_SECONDS * link->steps_per_second), 0);
    // The two bounds are more than a step apart, so that it does not go back and forth.
    if ((float)pacing->delay < lacking - 0.5f)
        pacing->delay = (int)(lacking + 0.5f);
    else if ((float)pacing->delay >= lacking + 0.75f)
        pacing->delay--;
}

bool tw_pacing_is_lost(const tw_pacing *pacing, const tw_link_timing *link, int64_t lead) {
    return !pacing->has_started || pacing->is_watching != (link->limit == 0) ||
           (float)lead < wanted_lead(pacing, link) - 2 - JUMP_SECONDS * link->steps_per_second;
}

int tw_pacing_jump(tw_pacing *pacing, const tw_link_timing *link) {
    if (!pacing->has_started)
        pacing->margin =
            tw_min(2 + 2 * link->deviation, MAX_MARGIN_SECONDS * link->steps_per_second + 1);
    pacing->has_started = true;
    pacing->is_watching = link->limit == 0;
    // The latest packet may have come early, so it starts short of the limit.
    pacing->lead = tw_min(tw_ceil(wanted_lead(pacing, link)),
                          tw_floor((float)link->limit - 2 - pacing->margin));
    pacing->delay = 0;
    choose_delay(pacing, link);
    return (int)pacing->lead;
}

bool tw_pacing_tick(tw_pacing *pacing, const tw_link_timing *link, int64_t lead) {
    const float rate = link->steps_per_second, max_margin = MAX_MARGIN_SECONDS * rate + 1;
    // The margin rises 3,000 times as fast as it falls, so it settles at that quantile.
    float excess = (float)lead - pacing->lead;
    pacing->margin += excess > pacing->margin ? 0.3f : -0.0001f;
    pacing->margin = tw_max(tw_min(pacing->margin, max_margin), 1);
    pacing->lead += tw_min(excess, max_margin) / tw_max(AVERAGING_SECONDS * rate, 2);
    if (lead >= link->limit) {
        pacing->lead = tw_max(pacing->lead - 1, wanted_lead(pacing, link) - JUMP_SECONDS * rate);
        return false;
    }
    float error = wanted_lead(pacing, link) - pacing->lead;
    pacing->stretch = tw_max(tw_min(error / (SETTLING_SECONDS * rate), MAX_STRETCH), -MAX_STRETCH);
    pacing->lead += pacing->stretch; // The mean would learn of it too late.
    choose_delay(pacing, link);
    return true;
}
