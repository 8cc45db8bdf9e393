// Messages arrive whole, once and in order, whatever the link does to their packets.
#include "base/hash.h"
#include "play/match/connection.h"
#include "play/match/network/conditions.h"
#include "sim/time/clock.h"
#include "support/test.h"

#define MS TW_MILLISECOND_NS

enum {
    MESSAGE_COUNT = 120,
    LARGEST = 300 << 10, ///< More than a window.
};

typedef struct side {
    tw_transport transport;
    tw_connection *connection;
    uint64_t bytes_sent;
    tw_delay_line sent;
    tw_conditions conditions;
    tw_random random;
    int64_t now_ns;
    uint64_t hashes[MESSAGE_COUNT]; ///< Of what it has put.
    int put_count, taken_count;
} side;

/// Some packets come several times, and a few of those seconds late.
static void send_badly(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    side *self = user;
    assert_in_range(size, 1, TW_MAX_PACKET_SIZE);
    const tw_transport_event event = {TW_TRANSPORT_PACKET, link, bytes, size, NULL};
    do {
        int64_t delay_ns = tw_conditions_roll(&self->conditions, &self->random);
        int64_t extra_ns = tw_random_chance(&self->random, 0.02f) ? 3000 * MS : 0;
        if (delay_ns >= 0)
            tw_delay_line_add(&self->sent, self->now_ns + delay_ns + extra_ns, &event);
    } while (tw_random_chance(&self->random, 0.2f));
}

static void open_side(side *self, uint64_t seed, tw_conditions conditions) {
    *self = (side){.transport = {.user = self, .send = send_badly},
                   .conditions = conditions,
                   .random = tw_random_make(seed)};
    self->connection =
        tw_connection_create(&self->transport, (tw_link){1}, LARGEST, &self->bytes_sent, 0);
}

static void close_side(side *self) {
    tw_connection_destroy(self->connection);
    tw_delay_line_free(&self->sent);
}

/// Sizes are spread over every order of magnitude, and lie thick around a segment's.
static void put_message(side *self) {
    tw_random *random = &self->random;
    int size = self->put_count == MESSAGE_COUNT / 2 ? LARGEST
               : tw_random_chance(random, 0.2f)
                   ? tw_random_int(random, 1018, 1028)
                   : tw_random_int(random, 1, 1 << tw_random_int(random, 0, 14));
    tw_buffer message = {0};
    while (message.size < (size_t)size)
        tw_wire_put_fixed(&message, tw_random_bits(random), 4);
    message.size = (size_t)size;
    self->hashes[self->put_count++] = tw_hash_bytes(message.bytes, message.size, 0);
    tw_connection_put(self->connection, &message);
    tw_buffer_free(&message);
}

static void update(side *self, side *other, int64_t now_ns) {
    self->now_ns = now_ns;
    for (tw_transport_event event; tw_delay_line_take(&other->sent, now_ns, &event);) {
        assert_null(tw_connection_receive(self->connection, event.bytes, event.size, now_ns));
        for (tw_wire message; tw_connection_take(self->connection, &message);) {
            assert_null(message.fault);
            assert_true(self->taken_count < other->put_count);
            assert_int_equal(tw_hash_bytes(message.next, message.left, 0),
                             other->hashes[self->taken_count++]);
        }
    }
    while (self->put_count < MESSAGE_COUNT && tw_random_chance(&self->random, 0.4f))
        put_message(self);
    tw_connection_flush(self->connection, now_ns);
}

static bool is_done(const side *self) {
    return self->put_count == MESSAGE_COUNT && tw_connection_is_drained(self->connection);
}

static void messages_of_all_sizes_arrive_whole_once_and_in_order(void **state) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const int64_t delay_ns = (int64_t)(seed % 3) * 100 * MS;
        const tw_conditions conditions = {delay_ns, delay_ns, (float)(seed % 4) * 0.15f};
        side a, b;
        open_side(&a, 2 * seed, conditions);
        open_side(&b, 2 * seed + 1, conditions);
        // The last seconds are for late copies, which must bring nothing more.
        for (int64_t now_ns = 0, end_ns = 4000 * MS; now_ns < end_ns; now_ns += 16 * MS) {
            update(&a, &b, now_ns);
            update(&b, &a, now_ns);
            end_ns = is_done(&a) && is_done(&b) ? end_ns : now_ns + 4000 * MS;
            if (now_ns > 200 * TW_SECOND_NS)
                fail_msg("the seed %d is stuck", (int)seed);
        }
        assert_int_equal(a.taken_count, MESSAGE_COUNT);
        assert_int_equal(b.taken_count, MESSAGE_COUNT);
        close_side(&a);
        close_side(&b);
    }
}

static void a_message_that_is_too_large_is_refused_by_its_first_bytes(void **state) {
    side self;
    open_side(&self, 1, (tw_conditions){0});
    // A head, and segment 0 with three bytes: a size of 2 MiB, less one.
    const uint8_t packet[] = {0, 0, 0, 0, 0, 3, 0xff, 0xff, 0x7f};
    assert_null(tw_connection_receive(self.connection, packet, sizeof packet, 0));
    tw_wire message;
    assert_true(tw_connection_take(self.connection, &message));
    assert_string_equal(message.fault, "it is too large");
    close_side(&self);
}

static void a_segment_that_is_empty_or_beyond_the_window_is_a_fault(void **state) {
    side self;
    open_side(&self, 1, (tw_conditions){0});
    const uint8_t empty[] = {0, 0, 0, 0, 0, 0}, far_ahead[] = {0, 0, 0, 0, 0x80, 0x40, 1, 1};
    assert_contains(tw_connection_receive(self.connection, empty, sizeof empty, 0), "wrong size");
    assert_contains(tw_connection_receive(self.connection, far_ahead, sizeof far_ahead, 0),
                    "out of turn");
    close_side(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_of_all_sizes_arrive_whole_once_and_in_order),
        cmocka_unit_test(a_message_that_is_too_large_is_refused_by_its_first_bytes),
        cmocka_unit_test(a_segment_that_is_empty_or_beyond_the_window_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
