// A recorder and a trace reach the outside only through the stream that they are given.
#include "play/compare/trace.h"
#include "play/replay/timeline.h"
#include "support/game.h"
#include <errno.h>

static const tw_scene_desc empty;
static const tw_game_desc desc = {.scene = &empty};

/// A stream in memory. Each function fails with its `errno`, unless that is 0.
typedef struct memory_file {
    tw_buffer bytes;
    int write_error, truncate_error, read_error, close_error;
    int close_count;
} memory_file;

static bool succeeds(int error) {
    errno = error;
    return error == 0;
}

static bool write_memory(void *user, const void *bytes, size_t size) {
    memory_file *file = user;
    if (!file->write_error)
        tw_buffer_write(&file->bytes, bytes, size);
    return succeeds(file->write_error);
}

static bool truncate_memory(void *user, uint64_t size) {
    memory_file *file = user;
    if (!file->truncate_error)
        file->bytes.size = (size_t)size;
    return succeeds(file->truncate_error);
}

static bool read_memory(void *user, tw_buffer *bytes) {
    memory_file *file = user;
    tw_buffer_write(bytes, file->bytes.bytes, file->bytes.size);
    return succeeds(file->read_error);
}

static bool close_memory(void *user) {
    memory_file *file = user;
    file->close_count++;
    return succeeds(file->close_error);
}

static tw_output output_to(memory_file *file) {
    return (tw_output){"memory", file, write_memory, truncate_memory, read_memory, close_memory};
}

static uint64_t count_steps(tw_replay *replay) {
    assert_non_null(replay);
    uint64_t count = tw_replay_about(replay)->step_count;
    tw_replay_close(replay);
    return count;
}

/// Records 100 steps, goes back to step 40, and finishes after the game is destroyed.
static bool record_and_go_back(memory_file *file, tw_failure *failure) {
    tw_game *game = make_game(desc, 0);
    tw_recorder *recorder = tw_recorder_start(game, NULL);
    assert_int_equal(tw_recorder_set_output(recorder, output_to(file), NULL), !file->write_error);
    tw_timeline *timeline = tw_timeline_create(game, &(tw_timeline_desc){.recorder = recorder});
    for (int step = 0; step < 100; step++) {
        tw_game_step(game);
        tw_timeline_add_step(timeline);
    }
    tw_timeline_seek(timeline, 40);
    tw_timeline_drop_future(timeline);
    tw_timeline_destroy(timeline);
    tw_game_destroy(game);
    bool is_whole = tw_recorder_finish(recorder, failure);
    assert_int_equal(file->close_count, 1);
    return is_whole;
}

static void a_recording_needs_no_file(void **state) {
    memory_file file = {0};
    assert_true(record_and_go_back(&file, NULL));
    tw_replay *replay = tw_replay_open_bytes(file.bytes.bytes, file.bytes.size, "it", NULL);
    assert_true(tw_replay_check(replay, &desc, NULL, NULL));
    assert_int_equal(count_steps(replay), 40);
    tw_buffer_free(&file.bytes);
}

static void a_stream_that_fails_is_named_with_the_cause_and_still_closed(void **state) {
    struct {
        memory_file file;
        const char *message;
    } cases[] = {
        {{.write_error = ENOSPC}, "cannot write memory: "},
        {{.truncate_error = ENOSPC}, "cannot take the dropped steps out of memory: "},
        {{.close_error = ENOSPC}, "cannot write memory: "},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_failure failure;
        assert_false(record_and_go_back(&cases[i].file, &failure));
        assert_contains(failure.text, cases[i].message);
        assert_contains(failure.text, strerror(ENOSPC));
        tw_buffer_free(&cases[i].file.bytes);
    }
}

static void a_stream_that_cannot_be_read_back_is_still_recorded_to(void **state) {
    memory_file file = {.read_error = ESPIPE};
    tw_game *game = make_game(desc, 0);
    tw_recorder *recorder = tw_recorder_start(game, NULL);
    assert_true(tw_recorder_set_output(recorder, output_to(&file), NULL));
    tw_failure failure;
    assert_null(tw_recorder_read_back(recorder, &failure));
    assert_string_equal(failure.text, "memory cannot be read back, as it is not a plain file");
    file.read_error = 0;
    run_steps(game, 7);
    assert_int_equal(count_steps(tw_recorder_read_back(recorder, NULL)), 7);
    assert_true(tw_recorder_finish(recorder, NULL));
    tw_game_destroy(game);
    tw_buffer_free(&file.bytes);
}

static void a_trace_writes_a_hash_a_step_and_reports_a_failed_write(void **state) {
    memory_file file = {0};
    tw_trace_request request;
    assert_false(tw_trace_parse("all:a", &request, NULL));
    assert_true(tw_trace_parse("hashes:a", &request, NULL));
    tw_trace *trace = tw_trace_start(&request, output_to(&file), &(tw_buffer){0});
    tw_game *game = make_game(desc, 0);
    assert_true(tw_trace_step(trace, game));
    tw_wire in = {.next = file.bytes.bytes, .left = file.bytes.size};
    assert_int_equal(tw_wire_take_fixed(&in, 8), tw_game_hash(game));
    assert_int_equal(in.left, 0);
    file.write_error = ENOSPC;
    tw_trace_step(trace, game);
    assert_false(tw_trace_end(trace, game, NULL));
    tw_trace_destroy(trace);
    assert_int_equal(file.close_count, 1);
    tw_game_destroy(game);
    tw_buffer_free(&file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_needs_no_file),
        cmocka_unit_test(a_stream_that_fails_is_named_with_the_cause_and_still_closed),
        cmocka_unit_test(a_stream_that_cannot_be_read_back_is_still_recorded_to),
        cmocka_unit_test(a_trace_writes_a_hash_a_step_and_reports_a_failed_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
