#include "host/formats/scratch.h"
#include "host/os/files/system.h"

#include <utime.h>

static void make_folders(void) {
    const char *folders[] = {"assets", "bin", "bin/assets", "bin/assets/game"};
    for (int i = 0; i < TW_COUNT(folders); i++)
        assert_int_equal(mkdir(folders[i], 0700), 0);
}

/// 0 if the image does not load.
static int width_of(tw_file_host_desc desc, const char *name, tw_failure *failure) {
    tw_host *host = tw_file_host_create(&desc);
    tw_pixels pixels = {0};
    int width = host->load_image(host->user, name, &pixels, failure) ? pixels.width : 0;
    tw_pixels_free(&pixels);
    tw_file_host_destroy(host);
    return width;
}

static const tw_file_host_desc game = {.executable_folder = "bin", .executable_name = "game"};

static void the_games_own_folder_comes_first_and_the_working_directory_last(void **state) {
    make_folders();
    write_png("assets/a.png", 1);
    assert_int_equal(width_of(game, "a.png", NULL), 1);
    write_png("bin/assets/a.png", 2);
    assert_int_equal(width_of(game, "a.png", NULL), 2);
    write_png("bin/assets/game/a.png", 3);
    assert_int_equal(width_of(game, "a.png", NULL), 3);
    assert_int_equal(width_of((tw_file_host_desc){0}, "a.png", NULL), 1);
}

static void the_executables_name_may_be_a_whole_path(void **state) {
    make_folders();
    write_png("bin/assets/game/a.png", 3);
    tw_file_host_desc desc = {.executable_folder = "bin/", .executable_name = "../v1.2/game.exe"};
    assert_int_equal(width_of(desc, "a.png", NULL), 3);
}

static void a_missing_file_says_where_it_was_looked_for(void **state) {
    tw_failure failure;
    assert_int_equal(width_of(game, "a.png", &failure), 0);
    assert_string_equal(failure.text, "there is no such file in bin/assets/game/ or bin/assets/ or "
                                      "bin/../share/game/assets/ or ./assets/");
    make_folders();
    assert_int_equal(width_of(game, "a.png", &failure), 0);
    assert_string_equal(failure.text,
                        "there is no such file in bin/assets/game/ or bin/assets/ or ./assets/");
}

static void a_misspelt_file_gets_the_nearest_name(void **state) {
    make_folders();
    write_png("bin/assets/witch.png", 1);
    tw_failure failure;
    assert_int_equal(width_of(game, "wich.png", &failure), 0);
    assert_contains(failure.text, "; the nearest is \"witch.png\"");
    assert_int_equal(width_of(game, "witch", &failure), 0);
    assert_contains(failure.text, "; the nearest is \"witch.png\"");
    write_png("bin/assets/game/bat.png", 1);
    assert_int_equal(width_of(game, "game/bta.png", &failure), 0);
    assert_contains(failure.text, "; the nearest is \"game/bat.png\"");
    assert_int_equal(width_of(game, "dragon.png", &failure), 0);
    assert_null(strstr(failure.text, "nearest"));
}

static void a_broken_file_is_not_hidden_by_a_good_one_further_on(void **state) {
    make_folders();
    write_text("bin/assets/a.png", "");
    write_png("assets/a.png", 1);
    tw_failure failure;
    assert_int_equal(width_of(game, "a.png", &failure), 0);
    assert_string_equal(failure.text, "bin/assets/a.png: the file is empty");
}

static void given_folders_replace_the_usual_ones(void **state) {
    make_folders();
    write_png("assets/a.png", 1);
    write_png("bin/assets/b.png", 2);
    tw_file_host_desc desc = {.folders = (const char *[]){"gone", "bin", NULL}};
    assert_int_equal(width_of(desc, "a.png", NULL), 0);
    assert_int_equal(width_of(desc, "assets/b.png", NULL), 2);
}

static void an_absolute_name_is_used_as_it_is(void **state) {
    write_png("a.png", 7);
    char *path = realpath("a.png", NULL);
    assert_int_equal(width_of(game, path, NULL), 7);
    free(path);
}

#define MAKE_FOLDERS(...) make_each((const char *[]){__VA_ARGS__, NULL})

static void make_each(const char *const *folders) {
    for (; *folders; folders++)
        assert_int_equal(mkdir(*folders, 0700), 0);
}

static void an_installed_game_finds_its_share_folder(void **state) {
    MAKE_FOLDERS("bin", "share", "share/game", "share/game/assets");
    write_png("share/game/assets/a.png", 4);
    assert_int_equal(width_of(game, "a.png", NULL), 4);
}

static void a_bundle_is_searched_from_either_of_its_folders(void **state) {
    MAKE_FOLDERS("G.app", "G.app/Contents", "G.app/Contents/MacOS", "G.app/Contents/MacOS/assets",
                 "G.app/Contents/MacOS/assets/game", "G.app/Contents/Resources",
                 "G.app/Contents/Resources/assets");
    write_png("G.app/Contents/MacOS/assets/game/a.png", 1);
    write_png("G.app/Contents/Resources/assets/b.png", 2);
    const char *starts[] = {"G.app/Contents/MacOS", "G.app/Contents/Resources/"};
    for (int i = 0; i < TW_COUNT(starts); i++) {
        tw_file_host_desc desc = {.executable_folder = starts[i], .executable_name = "game"};
        assert_int_equal(width_of(desc, "a.png", NULL), 1);
        assert_int_equal(width_of(desc, "b.png", NULL), 2);
    }
}

static void a_development_build_reads_its_source_folder_until_it_is_moved(void **state) {
#ifdef TW_SHIPPING
    skip();
#endif
    make_folders();
    MAKE_FOLDERS("my art");
    write_png("my art/a.png", 5);
    write_png("bin/assets/game/a.png", 3);
    write_png("bin/assets/game/deleted.png", 3);
    write_text("bin/assets/game.source", "./bin\r\nmy art\r\n");
    assert_int_equal(width_of(game, "a.png", NULL), 5);
    assert_int_equal(width_of(game, "deleted.png", NULL), 0);

    assert_int_equal(rename("bin", "moved"), 0);
    tw_file_host_desc moved = {.executable_folder = "moved", .executable_name = "game"};
    assert_int_equal(width_of(moved, "a.png", NULL), 3);

    assert_int_equal(rename("moved", "bin") | rename("my art", "gone"), 0);
    assert_int_equal(width_of(game, "a.png", NULL), 3);
}

static void a_name_may_have_any_letter_case_and_either_slash(void **state) {
    MAKE_FOLDERS("assets", "assets/Ships");
    write_png("assets/Ships/Red.PNG", 6);
    const char *names[] = {"Ships/Red.PNG", "ships/red.png", "SHIPS\\RED.png",
                           "./gone/../ships/./red.png"};
    for (int i = 0; i < TW_COUNT(names); i++)
        assert_int_equal(width_of(game, names[i], NULL), 6);
    assert_int_equal(width_of(game, "ships/re.png", NULL), 0);

    char *folder = realpath(".", NULL), path[1024];
    (void)snprintf(path, sizeof path, "%s/ASSETS\\ships/red.png", folder);
    free(folder);
    assert_int_equal(width_of(game, path, NULL), 6);
}

static void accents_and_other_alphabets_match_as_on_a_mac(void **state) {
    MAKE_FOLDERS("assets", "assets/Герой");
    write_png("assets/Герой/E\u0301te\u0301.png", 2);
    assert_int_equal(width_of(game, "гЕРОЙ/\u00e9t\u00c9.png", NULL), 2);
    assert_int_equal(width_of(game, "герой/ete.png", NULL), 0);
}

static void of_files_that_differ_only_by_case_a_name_must_spell_one(void **state) {
    MAKE_FOLDERS("assets", "assets/art");
    if (mkdir("assets/Art", 0700) != 0)
        skip(); // This file system cannot hold both.
    write_png("assets/art/a.png", 1);
    write_png("assets/Art/a.png", 2);
    write_png("assets/Art/b.png", 3);
    assert_int_equal(width_of(game, "art/a.png", NULL), 1);
    assert_int_equal(width_of(game, "Art/a.png", NULL), 2);
    assert_int_equal(width_of(game, "art/b.png", NULL), 3);
    tw_failure failure;
    assert_int_equal(width_of(game, "ART/a.png", &failure), 0);
    assert_contains(failure.text, "it could be ./assets/Art/a.png or ./assets/art/a.png");
}

static void a_stamp_tells_of_a_file_that_was_renamed_into_place(void **state) {
    MAKE_FOLDERS("assets");
    tw_host *host = tw_file_host_create(&game);
    assert_int_equal(host->stamp_file(host->user, "A.txt"), 0);
    write_text("assets/a.txt", "one");
    uint64_t first = host->stamp_file(host->user, "A.txt");
    assert_int_not_equal(first, 0);
    assert_int_equal(host->stamp_file(host->user, "A.txt"), first);

    write_text("assets/new", "two");
    assert_int_equal(utime("assets/new", &(struct utimbuf){1, 1}), 0);
    assert_true(tw_system_rename("assets/new", "assets/a.txt"));
    assert_int_not_equal(host->stamp_file(host->user, "A.txt"), first);
    tw_file_host_destroy(host);
}

static void what_is_too_large_or_no_file_is_refused_unread(void **state) {
    MAKE_FOLDERS("assets", "assets/folder");
    write_text("assets/huge", "");
    assert_int_equal(truncate("assets/huge", TW_MAX_FILE_SIZE + 1), 0);
    assert_int_equal(mkfifo("assets/pipe", 0600), 0);
    const char *cases[][2] = {{"huge", "268435457 bytes, and the limit for a file is 256 MB"},
                              {"folder", "it is a folder"},
                              {"pipe", "it is a device or a pipe"}};
    tw_host *host = tw_file_host_create(&game);
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_blob file;
        tw_failure failure;
        assert_false(host->read_file(host->user, cases[i][0], &file, &failure));
        assert_contains(failure.text, cases[i][1]);
    }
    tw_file_host_destroy(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_games_own_folder_comes_first_and_the_working_directory_last),
        TEST(the_executables_name_may_be_a_whole_path),
        TEST(a_missing_file_says_where_it_was_looked_for),
        TEST(a_misspelt_file_gets_the_nearest_name),
        TEST(a_broken_file_is_not_hidden_by_a_good_one_further_on),
        TEST(given_folders_replace_the_usual_ones),
        TEST(an_absolute_name_is_used_as_it_is),
        TEST(an_installed_game_finds_its_share_folder),
        TEST(a_bundle_is_searched_from_either_of_its_folders),
        TEST(a_development_build_reads_its_source_folder_until_it_is_moved),
        TEST(a_name_may_have_any_letter_case_and_either_slash),
        TEST(accents_and_other_alphabets_match_as_on_a_mac),
        TEST(of_files_that_differ_only_by_case_a_name_must_spell_one),
        TEST(a_stamp_tells_of_a_file_that_was_renamed_into_place),
        TEST(what_is_too_large_or_no_file_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
