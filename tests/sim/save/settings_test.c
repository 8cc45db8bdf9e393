// The settings file.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"

static const char *settings_text(void) {
    return (const char *)file_at("saves/settings.txt")->data;
}

static void settings_and_bindings_are_there_in_the_next_run(void **state) {
    tw_game *game = start(tale());
    tw_set_fullscreen(true);
    tw_set_frame_cap(30);
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_LEFT_SHIFT);
    tw_rebind(1, "fire", TW_BINDING_PAD + 1, TW_NO_CONTROL);
    tw_game_step(game);
    tw_game_destroy(game);

    game = start(tale());
    const tw_settings *settings = tw_game_settings(game);
    assert_true(settings->fullscreen && !settings->no_vsync && settings->frame_cap == 30);
    tap(game, TW_KEY_LEFT_SHIFT);
    assert_int_equal(tw_shared(Profile)->best, 1);
    assert_int_equal(tw_binding(1, "fire", TW_BINDING_PAD + 1), TW_NO_CONTROL);
    assert_contains(settings_text(), "\nplayer1.jump.key1 = Left Shift\n");
    tw_reset_bindings(0);
    tw_game_step(game);
    tw_game_destroy(game);
    assert_null(strstr(settings_text(), "Left Shift"));
    assert_contains(settings_text(), "\nplayer2.fire.pad2 = none\n");
}

static void a_default_binding_gives_way_to_the_files_which_all_hold(void **state) {
    assert_int_equal(mkdir("saves", 0777), 0);
    write_text("saves/settings.txt",
               "player1.jump.key1 = J\nplayer1.up.key2 = K\nplayer1.down.key2 = K\n");
    for (int run = 0; run < 2; run++) {
        tw_game *game = start(tale());
        tw_game_step(game);
        assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_J);
        assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY + 1), TW_NO_CONTROL);
        assert_int_equal(tw_binding(0, "up", TW_BINDING_KEY + 1), TW_KEY_K);
        assert_int_equal(tw_binding(0, "down", TW_BINDING_KEY + 1), TW_KEY_K);
        tw_game_destroy(game);
    }
}

static void widen_dead_zones(tw_world *world) {
    tw_set_dead_zones(0.3f, 0.1f);
}

static void steps_see_the_settings_and_the_players_dead_zones_outlast_the_games(void **state) {
    tw_game_desc desc = tale();
    desc.enter = widen_dead_zones;
    put_file("saves/settings.txt", "vsync = off\ndead_zone.stick = 45%\n", 34);
    tw_game *game = start(desc);
    assert_false(tw_vsync());
    save(game, "a");
    tw_set_frame_cap(75);
    assert_int_equal(tw_frame_cap(), 0);
    tw_game_step(game);
    load(game, "a");
    assert_int_equal(tw_frame_cap(), 75);
    assert_near(tw_stick_dead_zone(), 0.45, 1e-6);
    assert_near(tw_trigger_dead_zone(), 0.1, 1e-6);
    tw_set_dead_zones(0.5f, tw_trigger_dead_zone());
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(settings_text(), "vsync = off\ndead_zone.stick = 0.50\nframe_cap = 75\n");
}

static void every_control_comes_back_from_the_settings(void **state) {
    tw_game_destroy(start(tale()));
    for (tw_control control = 1; control < TW_CONTROL_LIMIT; control++) {
        if (!tw_is_control(control))
            continue;
        char line[80];
        int slot = tw_is_pad_control(control) ? TW_BINDING_PAD : TW_BINDING_KEY;
        int size = snprintf(line, sizeof line, "player1.up.%s4 = %s ; so", slot ? "pad" : "key",
                            tw_control_name(control));
        put_file("saves/settings.txt", line, (size_t)size);
        tw_game *game = start(tale());
        tw_game_step(game);
        assert_int_equal(tw_binding(0, "up", slot + 3), control);
        tw_game_destroy(game);
    }
}

static void an_edited_file_keeps_all_that_its_player_wrote(void **state) {
    const char edited[] = "\xef\xbb\xbf# Mine\r\n[Video]\r\n\r\n  VSync=OFF  # tears\r\n"
                          "frame_cap = fast\r\nbloom = 3\r\nwhat\r\nVolume.Music = 0,5\r\n"
                          "volume = \"80%\"\r\nPlayer1.JUMP.key1\xc2\xa0= left_shift";
    put_file("saves/settings.txt", edited, sizeof edited - 1);
    tw_game *game = start(tale());
    assert_true(tw_game_settings(game)->no_vsync);
    assert_near(tw_shared(tw_volumes)->buses[TW_BUS_MUSIC], 0.5, 0);
    assert_near(tw_shared(tw_volumes)->master, 0.8, 1e-6);
    assert_contains(logged.text, "settings.txt:5: frame_cap must be a whole number");
    assert_contains(logged.text, "settings.txt:6: this game has no setting \"bloom\"");
    assert_contains(logged.text, "settings.txt:7: a setting is written as");
    assert_int_equal(logged.warnings, 3);
    run_steps(game, 10);
    assert_string_equal(settings_text(), edited);

    tw_set_vsync(true);
    tw_set_frame_cap(144);
    tw_shared(tw_volumes)->buses[TW_BUS_MUSIC] = 0.125f;
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(settings_text(),
                        "# Mine\r\n[Video]\r\n\r\n  VSync=on  # tears\r\nframe_cap = fast\r\n"
                        "bloom = 3\r\nwhat\r\nVolume.Music = 0.125\r\nvolume = \"80%\"\r\n"
                        "Player1.JUMP.key1\xc2\xa0= left_shift\r\nframe_cap = 144\r\n");
}

static void settings_in_utf16_are_read_and_newer_ones_are_left_alone(void **state) {
    put_file("saves/settings.txt", "\xff\xfev\0s\0y\0n\0c\0=\0n\0o\0", 18);
    tw_game *game = start(tale());
    assert_true(tw_game_settings(game)->no_vsync);
    tw_game_destroy(game);

    write_text("saves/settings.txt", "version = 2\nvsync = off\n");
    game = start(tale());
    assert_false(tw_game_settings(game)->no_vsync);
    assert_contains(logged.text, "settings.txt:1: it is from a newer version");
    tw_set_fullscreen(true);
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(settings_text(), "version = 2\nvsync = off\n");
}

static void a_change_to_settings_in_utf16_loses_nothing(void **state) {
    // With an accent, and a character that takes two units.
    static const char big_endian[] = "\xfe\xff\0#\0\xe9\xd8\x3d\xde\x00\0\r\0\n"
                                     "\0v\0s\0y\0n\0c\0=\0n\0o\0\r\0\n";
    put_file("saves/settings.txt", big_endian, sizeof big_endian - 1);
    tw_game *game = start(tale());
    tw_set_frame_cap(30);
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(settings_text(),
                        "#\xc3\xa9\xf0\x9f\x98\x80\r\nvsync=no\r\nframe_cap = 30\r\n");
}

static void a_comment_in_another_encoding_stays_and_harms_no_setting(void **state) {
    put_file("saves/settings.txt", "# Caf\xe9\nvsync = off\n", 19);
    tw_game *game = start(tale());
    assert_false(tw_vsync());
    tw_set_vsync(true);
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(settings_text(), "# Caf\xe9\nvsync = on\n");
}

static void list_nothing(void *user, void (*found)(const char *name, void *list), void *list) {}

static void utf16_from_a_programs_own_storage_is_refused_and_left_alone(void **state) {
    static const char marked[] = "\xff\xfev\0s\0y\0n\0c\0=\0n\0o\0";
    for (size_t skipped = 0; skipped <= 2; skipped += 2) {
        const size_t size = sizeof marked - 1 - skipped;
        tw_memory_files files = {0};
        tw_storage own = tw_memory_storage(&files);
        own.list = list_nothing;
        own.write(own.user, "settings.txt", marked + skipped, size, NULL);
        tw_game_desc desc = tale();
        desc.log = keep_in(&logged);
        tw_game *game = tw_game_create(&desc, &(tw_run_desc){.storage = &own}, NULL);
        tw_game_select(game);
        assert_contains(logged.text, "settings.txt is not UTF-8 text; this run's settings are not");
        assert_true(tw_vsync());
        tw_set_frame_cap(30);
        tw_game_step(game);
        tw_game_destroy(game);

        tw_blob file;
        assert_int_equal(own.read(own.user, "settings.txt", &file, NULL), TW_READ_DONE);
        assert_int_equal(file.size, size);
        assert_memory_equal(file.data, marked + skipped, size);
        tw_blob_free(&file);
        tw_memory_files_free(&files);
    }
}

static void settings_never_grow_past_what_can_be_read(void **state) {
    static char comment[1 << 20];
    memset(comment, '#', sizeof comment);
    put_file("saves/settings.txt", comment, sizeof comment);
    tw_game *game = start(tale());
    tw_set_fullscreen(true);
    tw_game_step(game);
    tw_game_destroy(game);
    assert_contains(logged.text, "the settings are not saved: settings.txt would be over 1 MiB");
    assert_int_equal(file_at("saves/settings.txt")->size, sizeof comment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(steps_see_the_settings_and_the_players_dead_zones_outlast_the_games),
        TEST(settings_and_bindings_are_there_in_the_next_run),
        TEST(a_default_binding_gives_way_to_the_files_which_all_hold),
        TEST(every_control_comes_back_from_the_settings),
        TEST(an_edited_file_keeps_all_that_its_player_wrote),
        TEST(settings_in_utf16_are_read_and_newer_ones_are_left_alone),
        TEST(a_change_to_settings_in_utf16_loses_nothing),
        TEST(a_comment_in_another_encoding_stays_and_harms_no_setting),
        TEST(utf16_from_a_programs_own_storage_is_refused_and_left_alone),
        TEST(settings_never_grow_past_what_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
