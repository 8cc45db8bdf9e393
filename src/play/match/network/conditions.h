// A bad network: what it does to a packet, and a queue in which packets wait for their time.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include <tickwork/transport.h>

/// For one direction. All zeros is perfect.
typedef struct tw_conditions {
    int64_t delay_ns;
    int64_t jitter_ns; ///< Each packet takes up to this much more or less, so some overtake others.
    float loss;        ///< From 0 to 1.
} tw_conditions;

/// Reads `delay=75ms,jitter=20ms,loss=5%`, in which any part may be left out.
bool tw_conditions_parse(const char *text, tw_conditions *conditions, tw_failure *failure);

/// How long a packet takes; below zero if it is lost.
int64_t tw_conditions_roll(const tw_conditions *conditions, tw_random *random);

typedef struct tw_delayed {
    int64_t due_ns;
    tw_transport_event_kind kind;
    tw_link link;
    tw_buffer data;
} tw_delayed;

/// All zeros is empty.
typedef struct tw_delay_line {
    TW_ARRAY(tw_delayed) waiting; ///< The soonest is last.
    tw_delayed taken;
} tw_delay_line;

/// Copies the bytes. Those that are due at the same time keep their order.
void tw_delay_line_add(tw_delay_line *line, int64_t due_ns, const tw_transport_event *event);

/// The next that is due, which lasts until the next call; or false.
bool tw_delay_line_take(tw_delay_line *line, int64_t now_ns, tw_transport_event *event);

/// Leaves it empty.
void tw_delay_line_free(tw_delay_line *line);

/// A transport that worsens what `inner` sends, for `--net-sim`. `inner` must outlive it.
tw_transport *tw_worsen_transport(const tw_transport *inner, tw_conditions conditions,
                                  uint64_t seed);

/// NULL is ignored.
void tw_worsened_transport_destroy(tw_transport *transport);
