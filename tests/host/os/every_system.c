// What each system's file in host/os/files must do. scripts/cross runs this on Windows and the web
// too, so it needs no cmocka. It prints nothing unless a check fails.
#include "host/os/files/files.h"
#include <errno.h>
#include <string.h>

#define NAME "every_system_\xc3\xa9\xe2\x82\xac.txt"
#define CHECK(condition) check(condition, #condition)

static int failed_count;

static void check(bool holds, const char *condition) {
    if (!holds)
        printf("every_system.c: not true: %s\n", condition);
    failed_count += !holds;
}

static bool holds_text(const char *text) {
    tw_blob file;
    bool is_same = tw_file_read(NAME, &file, NULL) && strcmp((const char *)file.data, text) == 0;
    tw_blob_free(&file);
    return is_same;
}

static bool put(tw_write_mode mode, const char *text, uint64_t size) {
    FILE *file = tw_file_open_to_write(NAME, mode, NULL);
    return file && fputs(text, file) >= 0 && tw_file_truncate(file, size) && fclose(file) == 0;
}

static bool decodes_to(const char *bytes, size_t size, const char *expected) {
    tw_bytes text = {(const uint8_t *)bytes, size};
    tw_buffer converted = {0};
    bool is_same =
        tw_decode_text(&text, &converted, NULL) && strcmp((const char *)text.data, expected) == 0;
    tw_buffer_free(&converted);
    return is_same;
}

int main(void) {
    CHECK(tw_file_write(NAME, "one\n", 4, NULL) && holds_text("one\n"));
    CHECK(tw_file_write_private(NAME, "two\n", 4, NULL) && holds_text("two\n"));
    CHECK(put(TW_WRITE_APPEND, "three\n", 10) && holds_text("two\nthree\n"));
    CHECK(put(TW_WRITE_PRIVATE, "kept, cut", 4) && holds_text("kept"));
    CHECK(!put(TW_WRITE_NEW, "", 0) && errno == EEXIST);
    CHECK(tw_file_remove(NAME) && tw_file_kind_of(NAME) == TW_FILE_MISSING);
    CHECK(tw_file_kind_of(".") == TW_FILE_FOLDER);

    CHECK(decodes_to("\xfe\xff\0z\x20\xac\xd8\x3d\xde\x00", 10, "z\xe2\x82\xac\xf0\x9f\x98\x80"));
    CHECK(decodes_to("z\0\xe9\0", 4, "z\xc3\xa9"));
    CHECK(decodes_to("z\0\x3d\xd8z", 6, "z\xef\xbf\xbdz"));
    return failed_count > 0;
}
