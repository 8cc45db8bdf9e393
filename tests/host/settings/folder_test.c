// The folder that a player's saves and settings go in.
#define _XOPEN_SOURCE 700
#include "host/settings/folder.h"
#include "support/test.h"
#include <stdlib.h>

static void a_title_becomes_one_folder_in_the_usual_place(void **state) {
    static const char *const cases[][3] = {{"/data", "Café: II", "/data/Café_ II"},
                                           {"/data", "../..", "/data/_._._"},
                                           {"relative", "Con", "/home/a/.local/share/_Con"},
                                           {"", "Conquest", "/home/a/.local/share/Conquest"}};
    setenv("HOME", "/home/a", 1);
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_buffer path = {0};
        setenv("XDG_DATA_HOME", cases[i][0], 1);
        assert_true(tw_player_folder(cases[i][1], &path));
        assert_string_equal((const char *)path.bytes, cases[i][2]);
        tw_buffer_free(&path);
    }
}

static void a_user_with_no_home_has_no_storage(void **state) {
    unsetenv("HOME");
    unsetenv("XDG_DATA_HOME");
    assert_null(tw_player_storage_create(&(tw_game_desc){.title = "Tale"}, "tale"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_becomes_one_folder_in_the_usual_place),
        cmocka_unit_test(a_user_with_no_home_has_no_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
