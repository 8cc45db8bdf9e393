// Reading a network's conditions, and making packets suffer them.
#include "play/match/network/conditions.h"

#include "sim/time/clock.h"
#include <string.h>

enum {
    MAX_MILLISECONDS = 10000
};

/// Reads digits with a fraction, in any locale, and then `unit`. NULL if they are not there.
static const char *read_amount(const char *text, const char *unit, double most, double *amount) {
    const char *start = text;
    *amount = 0;
    for (; *text >= '0' && *text <= '9'; text++)
        *amount = 10 * *amount + (*text - '0');
    if (*text == '.' && text > start) {
        double place = 1;
        for (text++; *text >= '0' && *text <= '9'; text++) {
            place /= 10;
            *amount += place * (*text - '0');
        }
    }
    size_t length = strlen(unit);
    if (text > start && strncmp(text, unit, length) == 0 && *amount <= most)
        return text + length;
    return text > start && *amount == 0 ? text : NULL;
}

static const char *read_part(const char *text, tw_conditions *conditions) {
    double amount = 0;
    if (strncmp(text, "loss=", 5) == 0) {
        text = read_amount(text + 5, "%", 100, &amount);
        conditions->loss = (float)(amount / 100);
        return text;
    }
    int64_t *time_ns = strncmp(text, "delay=", 6) == 0    ? &conditions->delay_ns
                       : strncmp(text, "jitter=", 7) == 0 ? &conditions->jitter_ns
                                                          : NULL;
    text = time_ns ? read_amount(strchr(text, '=') + 1, "ms", MAX_MILLISECONDS, &amount) : NULL;
    if (text)
        *time_ns = (int64_t)(amount * (double)TW_MILLISECOND_NS);
    return text;
}

bool tw_conditions_parse(const char *text, tw_conditions *conditions, tw_failure *failure) {
    *conditions = (tw_conditions){0};
    for (const char *part = text;; part++) {
        part += strspn(part, " ");
        const char *end = read_part(part, conditions);
        if (!end || (*end && *end != ','))
            return tw_fail(
                failure,
                "\"%.*s\" is none of delay=75ms, jitter=20ms and loss=5%%, with times up "
                "to %dms and a loss up to 100%%",
                (int)strcspn(part, ","), part, MAX_MILLISECONDS);
        if (!*end)
            return true;
        part = end;
    }
}

int64_t tw_conditions_roll(const tw_conditions *conditions, tw_random *random) {
    if (tw_random_chance(random, conditions->loss))
        return -1;
    int64_t delay_ns = conditions->delay_ns +
                       (int64_t)((double)conditions->jitter_ns * tw_random_float(random, -1, 1));
    return delay_ns > 0 ? delay_ns : 0;
}

// ---- Waiting -----------------------------------------------------------------------------------

void tw_delay_line_add(tw_delay_line *line, int64_t due_ns, const tw_transport_event *event) {
    uint32_t place = 0;
    while (place < line->waiting.count && line->waiting.items[place].due_ns > due_ns)
        place++;
    tw_delayed added = {.due_ns = due_ns, .kind = event->kind, .link = event->link};
    tw_buffer_write(&added.data, event->bytes, event->size);
    *TW_INSERT(line->waiting, place) = added;
}

bool tw_delay_line_take(tw_delay_line *line, int64_t now_ns, tw_transport_event *event) {
    if (line->waiting.count == 0 || line->waiting.items[line->waiting.count - 1].due_ns > now_ns)
        return false;
    tw_buffer_free(&line->taken.data);
    const tw_delayed *taken = &line->taken;
    line->taken = line->waiting.items[--line->waiting.count];
    *event =
        (tw_transport_event){taken->kind, taken->link, taken->data.bytes, taken->data.size, ""};
    return true;
}

void tw_delay_line_free(tw_delay_line *line) {
    for (uint32_t i = 0; i < line->waiting.count; i++)
        tw_buffer_free(&line->waiting.items[i].data);
    tw_free(line->waiting.items);
    tw_buffer_free(&line->taken.data);
    *line = (tw_delay_line){0};
}

// ---- A real transport, made worse --------------------------------------------------------------

typedef struct worsened {
    tw_transport table;
    const tw_transport *inner;
    tw_conditions conditions;
    tw_random random;
    tw_delay_line line;
    int64_t now_ns;
} worsened;

static bool host(void *user, tw_failure *failure) {
    const tw_transport *inner = ((worsened *)user)->inner;
    return inner->host(inner->user, failure);
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    const tw_transport *inner = ((worsened *)user)->inner;
    return inner->join(inner->user, invitation, failure);
}

static void take_over(void *user) {
    const tw_transport *inner = ((worsened *)user)->inner;
    inner->take_over(inner->user);
}

static bool poll(void *user, int64_t now_ns, tw_transport_event *event) {
    worsened *self = user;
    self->now_ns = now_ns;
    for (tw_transport_event due; tw_delay_line_take(&self->line, now_ns, &due);)
        self->inner->send(self->inner->user, due.link, due.bytes, due.size);
    return self->inner->poll(self->inner->user, now_ns, event);
}

static void send(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    worsened *self = user;
    int64_t delay_ns = tw_conditions_roll(&self->conditions, &self->random);
    if (delay_ns == 0)
        self->inner->send(self->inner->user, link, bytes, size);
    else if (delay_ns > 0)
        tw_delay_line_add(&self->line, self->now_ns + delay_ns,
                          &(tw_transport_event){.link = link, .bytes = bytes, .size = size});
}

/// What is on its way would arrive even so. It goes early rather than never.
static void hurry(worsened *self, const tw_link *only) {
    for (uint32_t i = self->line.waiting.count; i-- > 0;) {
        const tw_delayed *packet = &self->line.waiting.items[i];
        if (!only || packet->link.id == only->id)
            self->inner->send(self->inner->user, packet->link, packet->data.bytes,
                              packet->data.size);
    }
}

static void drop(void *user, tw_link link) {
    worsened *self = user;
    hurry(self, &link);
    self->inner->drop(self->inner->user, link);
}

static void close_worsened(void *user) {
    worsened *self = user;
    hurry(self, NULL);
    tw_delay_line_free(&self->line);
    self->inner->close(self->inner->user);
}

tw_transport *tw_worsen_transport(const tw_transport *inner, tw_conditions conditions,
                                  uint64_t seed) {
    worsened *self = TW_NEW(worsened);
    *self = (worsened){.table = {.user = self,
                                 .header_size = inner->header_size,
                                 .host = host,
                                 .join = join,
                                 .take_over = inner->take_over ? take_over : NULL,
                                 .poll = poll,
                                 .send = send,
                                 .drop = drop,
                                 .close = close_worsened},
                       .inner = inner,
                       .conditions = conditions,
                       .random = tw_random_make(seed)};
    return &self->table;
}

void tw_worsened_transport_destroy(tw_transport *transport) {
    if (!transport)
        return;
    tw_delay_line_free(&((worsened *)transport->user)->line);
    tw_free(transport->user);
}
