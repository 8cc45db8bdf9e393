#include "host/formats/scratch.h"
#include <fcntl.h>
#include <signal.h>

static int width_of(const char *path) {
    tw_pixels pixels;
    assert_true(tw_png_read(path, &pixels, NULL));
    int width = pixels.width;
    tw_pixels_free(&pixels);
    return width;
}

static void noise_comes_back_unchanged_from_a_path_that_is_not_ascii(void **state) {
    tw_pixels written = tw_pixels_make(301, 77);
    size_t size = 301 * 77 * 4;
    uint32_t noise = 1;
    for (size_t i = 0; i < size; i++) {
        noise = noise * 1664525 + 1013904223;
        written.rgba[i] = (uint8_t)(noise >> 24);
    }
    tw_pixels back;
    assert_true(tw_png_write("größe 画像.png", &written, NULL));
    assert_true(tw_png_read("größe 画像.png", &back, NULL));
    assert_int_equal(back.width, 301);
    assert_int_equal(back.height, 77);
    assert_memory_equal(back.rgba, written.rgba, size);
    tw_pixels_free(&written);
    tw_pixels_free(&back);
}

#ifndef _WIN32 // It has no limit on a file's size.
static bool write_with_room(const tw_pixels *pixels, rlim_t bytes, tw_failure *failure) {
    struct rlimit usual;
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &usual) == 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    bool is_written = tw_png_write("shot.png", pixels, failure);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return is_written;
}

static void a_write_that_runs_out_of_room_keeps_the_old_file(void **state) {
    struct stat status;
    write_png("whole.png", 9);
    assert_int_equal(stat("whole.png", &status), 0);
    write_png("shot.png", 5);

    tw_pixels pixels = tw_pixels_make(9, 1);
    for (rlim_t room = 0; room < (rlim_t)status.st_size; room++) {
        tw_failure failure;
        assert_false(write_with_room(&pixels, room, &failure));
        assert_contains(failure.text, "cannot write shot.png: ");
        assert_int_equal(width_of("shot.png"), 5);
        assert_int_equal(access("shot.png.0.tmp", F_OK), -1);
    }
    assert_true(write_with_room(&pixels, (rlim_t)status.st_size, NULL));
    assert_int_equal(width_of("shot.png"), 9);
    tw_pixels_free(&pixels);
}
#endif

static void another_writers_temporary_file_is_left_alone(void **state) {
    write_png("shot.png.0.tmp", 3);
    write_png("shot.png", 4);
    assert_int_equal(width_of("shot.png.0.tmp"), 3);
    assert_int_equal(width_of("shot.png"), 4);
}

static void a_link_is_written_through(void **state) {
    write_png("real.png", 3);
    assert_int_equal(symlink("real.png", "link.png"), 0);
    write_png("link.png", 4);
    assert_int_equal(width_of("real.png"), 4);
}

static void a_pipe_is_written_into_and_not_replaced(void **state) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    write_png("pipe", 4);
    char start[4];
    assert_true(reader >= 0 && read(reader, start, sizeof start) == sizeof start);
    assert_memory_equal(start, "\x89PNG", sizeof start);
    close(reader);
}

static void a_failure_names_the_file_and_the_cause(void **state) {
    tw_pixels dot = {.width = 1, .height = 1, .rgba = (uint8_t[4]){0}};
    tw_failure failure;
    assert_false(tw_png_write("gone/a.png", &dot, &failure));
    assert_string_equal(failure.text, "cannot write gone/a.png: its folder does not exist");
    assert_false(tw_png_write(".", &dot, &failure));
    assert_string_equal(failure.text, "cannot write .: it is a folder");
    assert_false(tw_png_write("", &dot, &failure));
    assert_contains(failure.text, "no name");
    assert_false(tw_png_write("a.png", &(tw_pixels){0}, &failure));
    assert_string_equal(failure.text, "cannot write a.png: there are no pixels");
    dot.height = -1;
    assert_false(tw_png_write("a.png", &dot, &failure));
    assert_contains(failure.text, "a.png at 1x-1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(noise_comes_back_unchanged_from_a_path_that_is_not_ascii),
#ifndef _WIN32
        TEST(a_write_that_runs_out_of_room_keeps_the_old_file),
#endif
        TEST(another_writers_temporary_file_is_left_alone),
        TEST(a_link_is_written_through),
        TEST(a_pipe_is_written_into_and_not_replaced),
        TEST(a_failure_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
