// Each system reads each event once, and events are dropped when nobody can still read them.
#include "fixture.h"

typedef struct {
    int number;
} Ping;
TW_EVENT(Ping, number);

static void ping(int number) {
    tw_emit(world, TW(Ping, number));
}

/// What `system` reads now, as the digits of a number.
static int read_as(const char *system) {
    context.system = system;
    int digits = 0;
    TW_READ(world, Ping, event)
        digits = digits * 10 + event->number;
    return digits;
}

static void readers_before_and_after_the_sender_see_each_event_once_in_order(void **state) {
    const int early[] = {0, 12, 34, 0};
    const int late[] = {12, 34, 0, 0};
    for (int step = 0; step < 4; step++) {
        assert_int_equal(read_as("early"), early[step]);
        for (int i = 1; step < 2 && i <= 2; i++)
            ping(step * 2 + i);
        assert_int_equal(read_as("late"), late[step]);
        assert_int_equal(read_as("late"), 0);
        end_step();
    }
}

static void events_wait_for_a_reader_that_skips_steps(void **state) {
    read_as("slow");
    for (int i = 1; i <= 6; i++) {
        ping(i);
        end_step();
    }
    assert_int_equal(read_as("slow"), 123456);
}

static void a_first_read_reaches_back_to_the_previous_step(void **state) {
    read_as("slow");
    for (int i = 1; i <= 3; i++) {
        end_step();
        ping(i);
    }
    assert_int_equal(read_as("newcomer"), 23);
}

static void a_reader_may_send_and_break(void **state) {
    ping(1);
    int last = 0;
    TW_READ(world, Ping, event) {
        ping(event->number + 1);
        last = event->number;
        if (last == 5000)
            break;
    }
    assert_int_equal(last, 5000);
    assert_int_equal(read_as(NULL), 5001);
}

static void a_tag_is_an_event_with_no_data(void **state) {
    tw_emit(world, TW(Frozen));
    ping(1);
    tw_emit(world, TW(Frozen));
    int count = 0;
    TW_READ(world, Frozen, event)
        count++;
    assert_int_equal(count, 2);
}

static void memory_stays_flat_with_no_reader_or_one_that_left(void **state) {
    read_as("gone");
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < 1000; i++)
            ping(0);
        end_step();
    }
    assert_int_equal(world->events.items[0].data.size, 1000 * sizeof(Ping));
    assert_int_equal(logged.warnings, 1);
    assert_contains(logged.text, "gone has left over 65536 Ping events unread");
}

static void send_a_burst(int count) {
    for (int i = 0; i < count; i++)
        ping(i);
}

static void a_reader_that_takes_a_few_each_step_loses_none(void **state) {
    int next = 0;
    send_a_burst(100000);
    for (int step = 0; step < 100; step++) {
        ping(-1);
        TW_READ(world, Ping, event) {
            assert_int_equal(event->number, next++);
            if (next % 1000 == 0)
                break;
        }
        end_step();
    }
    assert_int_equal(next, 100000);
}

static void one_burst_waits_for_a_reader_that_is_away_or_paused(void **state) {
    for (int is_paused = 0; is_paused < 2; is_paused++) {
        read_as("away");
        send_a_burst(100000);
        for (int step = 0; step < 10; step++) {
            end_step();
            world->events.stands_still = is_paused;
            if (is_paused)
                ping(0);
        }
        int count = 0;
        TW_READ(world, Ping, event)
            count++;
        assert_int_equal(count, is_paused ? 100010 : 100000);
    }
}

typedef struct {
    int level;
} Flash;
TW_COSMETIC(Flash, level);

static void flash_at_pings(tw_world *in) {
    TW_READ(in, Ping, event)
        tw_emit(in, TW(Flash, event->number));
}
TW_HOOKS(Flash, .update = flash_at_pings);

static uint64_t hash_after_pings(bool flashes, tw_hash_scope scope) {
    tear_down(NULL);
    set_up(NULL);
    uint64_t hashes = 0;
    for (int step = 0; step < 6; step++) {
        context.system = "Flash";
        if (flashes && step < 3)
            flash_at_pings(world);
        if (step > 0)
            ping(step);
        end_step();
        hashes = hashes * 31 + hash_of(store, scope);
    }
    return hashes;
}

static void what_a_cosmetic_component_reads_and_sends_stays_out_of_the_hash(void **state) {
    assert_int_equal(hash_after_pings(true, TW_HASH_RULES), hash_after_pings(false, TW_HASH_RULES));
    assert_int_not_equal(hash_after_pings(true, TW_HASH_ALL), hash_after_pings(false, TW_HASH_ALL));
}

static void events_and_cursors_are_in_the_snapshot_and_the_hash(void **state) {
    uint64_t empty = hash_of(store, TW_HASH_RULES);
    ping(1);
    uint64_t sent = hash_of(store, TW_HASH_RULES);
    read_as("reader");
    assert_int_not_equal(sent, empty);
    assert_int_not_equal(hash_of(store, TW_HASH_RULES), sent);

    ping(2);
    tw_buffer saved = {0};
    tw_store_save(store, &saved);
    uint64_t saved_hash = hash_of(store, TW_HASH_RULES);
    ping(3);
    tw_emit(world, TW(Frozen));
    assert_int_equal(read_as("reader"), 23);

    tw_store_load(store, &(tw_reader){saved.bytes});
    assert_int_equal(hash_of(store, TW_HASH_RULES), saved_hash);
    assert_int_equal(read_as("reader"), 2);
    tw_buffer_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(readers_before_and_after_the_sender_see_each_event_once_in_order),
        WORLD_TEST(events_wait_for_a_reader_that_skips_steps),
        WORLD_TEST(a_first_read_reaches_back_to_the_previous_step),
        WORLD_TEST(a_reader_may_send_and_break),
        WORLD_TEST(a_tag_is_an_event_with_no_data),
        WORLD_TEST(memory_stays_flat_with_no_reader_or_one_that_left),
        WORLD_TEST(a_reader_that_takes_a_few_each_step_loses_none),
        WORLD_TEST(one_burst_waits_for_a_reader_that_is_away_or_paused),
        WORLD_TEST(what_a_cosmetic_component_reads_and_sends_stays_out_of_the_hash),
        WORLD_TEST(events_and_cursors_are_in_the_snapshot_and_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
