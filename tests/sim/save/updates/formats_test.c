// Kept files of format 2, which every later release must open as they are.
#include "sim/save/updates/profiles.h"

typedef struct {
    int damage;
} Weapon;
TW_DEFINITION(Weapon);

typedef struct {
    WeaponId weapon;
    char cells[4];
} Board;
TW_COMPONENT(Board, (WeaponId, weapon), cells);

static void copy_fixture(const char *path, const char *name) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    write_file(NULL, name, bytes, fread(bytes, 1, sizeof bytes, file), NULL);
    assert_int_equal(fclose(file), 0);
}

/// It was written by `earn`, and then by `launch1`.
static void a_profile_carries_another_builds_data(void **state) {
    copy_fixture(FIXTURES "/format2/profile.save", "profile.save");
    tw_game *game = START(Profile2, NULL);
    assert_true(tw_shared(Profile2)->launches == 2 && tw_shared(Profile2)->gems == 500);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void a_slot_lists_the_ids_that_named_nothing(void **state) {
    copy_fixture(FIXTURES "/format2/slot-a.save", "slot-a.save");
    tw_game *game = load(start((tw_game_desc){0}, NULL));
    assert_true(tw_is(tw_shared(Board)->weapon, "stray"));
    assert_memory_equal(tw_shared(Board)->cells, "x\0\0o", 4);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_profile_carries_another_builds_data),
        TEST(a_slot_lists_the_ids_that_named_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
