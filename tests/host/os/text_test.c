// Bytes into UTF-8, alone and as the folder storage hands a game its settings.
#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include <tickwork/app.h>

#define BYTES(literal) ((tw_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void assert_decodes_to(tw_bytes text, const char *expected) {
    tw_buffer converted = {0};
    assert_true(tw_decode_text(&text, &converted, NULL));
    assert_int_equal(text.size, strlen(expected));
    assert_string_equal((const char *)text.data, expected);
    tw_buffer_free(&converted);
}

static void utf16_is_read_in_both_orders_with_or_without_its_mark(void **state) {
    const char *expected = "z\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\r\n"; // z, é, €, U+1F600.
    assert_decodes_to(BYTES("\xff\xfez\0\xe9\0\xac\x20\x3d\xd8\x00\xde\r\0\n\0"), expected);
    assert_decodes_to(BYTES("z\0\xe9\0\xac\x20\x3d\xd8\x00\xde\r\0\n\0"), expected);
    assert_decodes_to(BYTES("\xfe\xff\0z\0\xe9\x20\xac\xd8\x3d\xde\x00\0\r\0\n"), expected);
    assert_decodes_to(BYTES("\0z\0\xe9\x20\xac\xd8\x3d\xde\x00\0\r\0\n"), expected);
    assert_decodes_to(BYTES("\xff\xfe"), "");
}

static void other_bytes_lose_only_their_mark_and_are_not_copied(void **state) {
    assert_decodes_to(BYTES(""), "");
    assert_decodes_to(BYTES("\xef\xbb\xbf"), "");
    assert_decodes_to(BYTES("Latin-1: \xe9\r\r\n\x1a"), "Latin-1: \xe9\r\r\n\x1a");

    const tw_bytes file = BYTES("\xef\xbb\xbfwait 1");
    tw_bytes text = file;
    tw_buffer converted = {0};
    assert_true(tw_decode_text(&text, &converted, NULL));
    assert_ptr_equal(text.data, file.data + 3);
    assert_null(converted.bytes);
}

static void a_lone_surrogate_is_replaced_and_half_a_character_fails(void **state) {
    assert_decodes_to(BYTES("\xff\xfe\x3d\xd8"), "\xef\xbf\xbd");
    assert_decodes_to(BYTES("\xff\xfe\x3d\xd8z\0"), "\xef\xbf\xbdz");
    assert_decodes_to(BYTES("\xff\xfez\0\x00\xde"), "z\xef\xbf\xbd");

    tw_buffer converted = {0};
    tw_failure failure;
    assert_false(tw_decode_text(&BYTES("\xff\xfez\0z"), &converted, &failure));
    assert_contains(failure.text, "UTF-16");
    assert_null(converted.bytes);
}

static tw_read_status read_back(const char *name, tw_bytes bytes, tw_blob *file) {
    assert_true(tw_file_write(name, bytes.data, bytes.size, NULL));
    tw_storage *storage = tw_folder_storage_create(".");
    tw_read_status status = storage->read(storage->user, name, file, NULL);
    tw_folder_storage_destroy(storage);
    return status;
}

static void the_storage_decodes_the_settings_and_no_other_file(void **state) {
    tw_blob file;
    assert_int_equal(read_back("settings.txt", BYTES("\xff\xfev\0=\0\xe9\0"), &file), TW_READ_DONE);
    assert_string_equal((const char *)file.data, "v=\xc3\xa9");
    tw_blob_free(&file);
    assert_int_equal(read_back("settings.txt", BYTES("\xff\xfev\0\n"), &file), TW_READ_DONE);
    assert_string_equal((const char *)file.data, "v");
    tw_blob_free(&file);
    assert_int_equal(read_back("slot-a.save", BYTES("\xff\xfev\0"), &file), TW_READ_DONE);
    assert_int_equal(file.size, 4);
    tw_blob_free(&file);
}

static void go_fullscreen(tw_world *world) {
    tw_set_fullscreen(true);
}

static void settings_that_cannot_be_decoded_are_not_written_over(void **state) {
    const tw_bytes stray = BYTES("\0vsync = off\n\n"); // It only looks like UTF-16.
    tw_blob file;
    assert_true(tw_file_write("settings.txt", stray.data, stray.size, NULL));

    tw_storage *storage = tw_folder_storage_create(".");
    const tw_scene_desc scene = {.enter = go_fullscreen};
    const tw_game_desc desc = {.scene = &scene};
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.storage = storage}, NULL);
    tw_game_step(game);
    assert_true(tw_game_settings(game)->fullscreen);
    tw_game_destroy(game);
    tw_folder_storage_destroy(storage);

    assert_true(tw_file_read("settings.txt", &file, NULL));
    assert_int_equal(file.size, stray.size);
    assert_memory_equal(file.data, stray.data, stray.size);
    tw_blob_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_read_in_both_orders_with_or_without_its_mark),
        cmocka_unit_test(other_bytes_lose_only_their_mark_and_are_not_copied),
        cmocka_unit_test(a_lone_surrogate_is_replaced_and_half_a_character_fails),
        TEST(the_storage_decodes_the_settings_and_no_other_file),
        TEST(settings_that_cannot_be_decoded_are_not_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
