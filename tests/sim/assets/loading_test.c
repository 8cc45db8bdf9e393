#include "sim/assets/speech.h"
#include "support/game.h"
#include "support/memory_host.h"
#include <tickwork/components.h>

// ---- Running out of memory ---------------------------------------------------------------------

static int allocations_until_failure = -1;

#ifdef WRAPS_REALLOC
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size) {
    bool fails = allocations_until_failure >= 0 && allocations_until_failure-- == 0;
    return fails ? NULL : __real_realloc(memory, size);
}

/// An optimiser turns the realloc of NULL into this.
void *__wrap_malloc(size_t size);
void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

// ---- With no game ------------------------------------------------------------------------------

static memory_file two_files[] = {
    {"signs/a.txt", "@..\\words/./b.txt", 0}, {"words/b.txt", "Hello.", 0}, {0}};

static void a_loader_follows_one_file_to_another(void **state) {
    tw_host host = memory_host(two_files);
    tw_asset *asset = tw_asset_load(&host, TW_ASSET_TYPE(Speech), "signs/a.txt", NULL);
    const Speech *speech = tw_asset_data(asset);
    assert_string_equal(speech->text, "Hello.");
    assert_int_equal(speeches_alive, 1);
    tw_asset_free(asset);
    assert_int_equal(speeches_alive, 0);
}

static void each_allocation_that_fails_gives_an_error_and_leaves_nothing(void **state) {
#ifndef WRAPS_REALLOC
    skip();
#endif
    tw_host host = memory_host(two_files);
    int failures = 0;
    for (tw_asset *asset = NULL; !asset; failures++) {
        tw_failure failure;
        allocations_until_failure = failures;
        asset = tw_asset_load(&host, TW_ASSET_TYPE(Speech), "signs/a.txt", &failure);
        bool has_failed = allocations_until_failure < 0;
        allocations_until_failure = -1;
        assert_int_equal(asset == NULL, has_failed);
        if (!asset)
            assert_contains(failure.text, "there is no memory");
        tw_asset_free(asset);
        assert_int_equal(speeches_alive, 0);
    }
    assert_in_range(failures, 7, 20);
}

static void *check_paths(tw_loader *loader, const char *name, tw_failure *failure) {
    static const char *const cases[][3] = {
        {"cave.tmx", "rock.png", "rock.png"},
        {"maps/cave.tmx", "..\\art\\rock.png", "art/rock.png"},
        {"maps\\deep\\cave.tmx", "./a/../b.png", "maps/deep/b.png"},
        {"maps/cave.tmx", "../../../rock.png", "../../rock.png"},
        {"../cave.tmx", "a/../../rock.png", "../../rock.png"},
        {"/maps/cave.tmx", "../..rock.png", "/..rock.png"},
        {"maps/cave.tmx", "/art/rock.png", "/art/rock.png"},
        {"maps/cave.tmx", "C:\\art\\..\\rock.png", "C:/rock.png"},
        {"maps/cave.tmx", "\\\\server\\rock.png", "//server/rock.png"},
        {"карты/cave.tmx", "é.png", "карты/é.png"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++)
        assert_string_equal(tw_loader_path(loader, cases[i][0], cases[i][1]), cases[i][2]);
    return loader;
}

static void a_path_is_taken_from_the_file_that_names_it(void **state) {
    const tw_asset_type type = {.name = "path", .load = check_paths};
    tw_asset *asset = tw_asset_load(NULL, &type, "", NULL);
    assert_non_null(asset);
    tw_asset_free(asset);
}

static void *copy_words(tw_loader *loader, const char *name, tw_failure *failure) {
    char line[] = "red green";
    const char **words = tw_loader_memory(loader, 2, sizeof *words, failure);
    words[0] = tw_loader_text(loader, line, 3);
    words[1] = tw_loader_text(loader, line, 0);
    memset(line, 'x', sizeof line);
    return (void *)words;
}

static void part_of_a_text_is_copied_with_a_zero_after_it(void **state) {
    const tw_asset_type type = {.name = "words", .load = copy_words};
    tw_asset *asset = tw_asset_load(NULL, &type, "", NULL);
    const char *const *words = (const char *const *)tw_asset_data(asset);
    assert_string_equal(words[0], "red");
    assert_string_equal(words[1], "");
    tw_asset_free(asset);
}

static void *ask_too_much(tw_loader *loader, const char *name, tw_failure *failure) {
    assert_null(tw_loader_memory(loader, SIZE_MAX / 2, 4, NULL));
    assert_null(tw_loader_scratch(loader, TW_MAX_ASSET_MEMORY, 1, NULL));
    return tw_loader_memory(loader, 1, 1, failure);
}

static void a_load_that_passes_the_limit_fails_whatever_it_returns(void **state) {
    const tw_asset_type type = {.name = "glutton", .load = ask_too_much};
    tw_failure failure;
    assert_null(tw_asset_load(NULL, &type, "a", &failure));
    assert_string_equal(failure.text, "it needs more memory than the limit for one asset, 1024 MB");
}

static void *keep_file(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_bytes *kept = tw_loader_memory(loader, 1, sizeof *kept, failure), again;
    assert_true(tw_loader_kept_file(loader, name, kept, failure));
    assert_true(tw_loader_file(loader, name, &again, failure));
    assert_ptr_equal(again.data, kept->data);
    return kept;
}

static void a_kept_file_outlasts_the_load(void **state) {
    tw_host host = memory_host((memory_file[]){{"a.bin", "x\0y", 3}, {0}});
    const tw_asset_type type = {.name = "stream", .load = keep_file};
    tw_asset *asset = tw_asset_load(&host, &type, "a.bin", NULL);
    const tw_bytes *bytes = tw_asset_data(asset);
    assert_int_equal(bytes->size, 3);
    assert_memory_equal(bytes->data, "x\0y", 4);
    tw_asset_free(asset);
}

// ---- In a game ---------------------------------------------------------------------------------

typedef struct {
    int number;
} Number;
TW_ASSET(Number);

static bool load_number(tw_loader *loader, const char *name, Number *number, tw_failure *failure) {
    tw_bytes file;
    if (!tw_loader_file(loader, name, &file, failure))
        return false;
    number->number = file.data[0] - '0';
    return (number->number >= 0 && number->number <= 9) || tw_fail(failure, "it is no digit");
}
TW_LOADER(Number, .load = load_number, .extensions = ".txt");

static struct {
    kept_log log;
    char reads[4096]; ///< The names that the host was asked for, each with a space after it.
    const char *const *preloads;
    tw_game *game;
} rig;

static void note_read(const char *name) {
    size_t used = strlen(rig.reads);
    (void)snprintf(rig.reads + used, sizeof rig.reads - used, "%s ", name);
}

static bool read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    note_read(name);
    return read_memory_file(user, name, file, failure);
}

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    note_read(name);
    *pixels = tw_pixels_make(1, 1);
    return true;
}

static void preload(tw_world *world) {
    if (rig.preloads)
        tw_preload_all(world, rig.preloads);
}

static memory_file files[] = {{"hello.txt", "Hello.", 0},
                              {"broken.txt", "Hel", 0},
                              {"seven.txt", "7", 0},
                              {"lost.speech", "@gone.txt", 0},
                              {"signs/ART.SPEECH", "#face.png", 0},
                              {0}};

static void start(const char *const *preloads, bool has_host) {
    static const tw_scene_desc scene = {.enter = preload};
    tw_host host = {.read_file = read_file, .load_image = load_image, .user = files};
    tw_game_destroy(rig.game);
    rig.reads[0] = 0;
    rig.preloads = preloads;
    rig.game = tw_game_create(&(tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)},
                              &(tw_run_desc){.host = has_host ? &host : NULL}, NULL);
    tw_game_select(rig.game);
}

static int stop(void **state) {
    tw_game_destroy(rig.game);
    rig.game = NULL;
    return speeches_alive;
}

static float progress(void) {
    return tw_preload_progress(tw_game_scene(rig.game));
}

static void an_asset_is_read_once_when_it_is_first_used(void **state) {
    start(NULL, true);
    SpeechId hello = Speech_id("hello.txt");
    assert_string_equal(rig.reads, "");
    assert_string_equal(Speech_of(hello)->text, "Hello.");
    assert_string_equal(Speech_of(hello)->text, "Hello.");
    assert_string_equal(rig.reads, "hello.txt ");
    assert_string_equal(tw_name_of(hello), "hello.txt");
    assert_string_equal(Speech_of((SpeechId){0})->text, "...");
    assert_int_equal(rig.log.errors, 0);
}

static void one_that_fails_gives_the_defaults_and_says_why_once(void **state) {
    start(NULL, true);
    for (int i = 0; i < 2; i++) {
        assert_string_equal(Speech_of(Speech_id("broken.txt"))->text, "...");
        assert_string_equal(Speech_of(Speech_id("lost.speech"))->text, "...");
    }
    assert_string_equal(rig.log.text,
                        "assets: cannot load the Speech \"broken.txt\": it has no full stop\n"
                        "assets: cannot load the Speech \"lost.speech\": cannot read \"gone.txt\": "
                        "there is no such file\n");
}

static void preloading_takes_a_step_for_each_file(void **state) {
    start((const char *[]){"hello.txt", "sky.PNG", "signs/ART.SPEECH", "seven.txt", NULL}, true);
    const char *reads[] = {"hello.txt hello.txt ", "sky.PNG ", "signs/ART.SPEECH signs/face.png ",
                           "seven.txt "};
    assert_string_equal(rig.reads, "");
    for (int i = 0; i < 4; i++) {
        assert_near(progress(), i / 4.0, 0);
        tw_game_step(rig.game);
        assert_string_equal(rig.reads, reads[i]);
        rig.reads[0] = 0;
    }
    assert_near(progress(), 1, 0);
    assert_string_equal(Speech_of(Speech_id("hello.txt"))->text, "Hello.");
    assert_int_equal(Number_of(Number_id("seven.txt"))->number, 7);
    assert_string_equal(rig.reads, "");
    assert_string_equal(rig.log.text, "");
}

static void what_cannot_be_preloaded_is_logged_and_counts_as_done(void **state) {
    start((const char *[]){"broken.txt", "notes.doc", NULL}, true);
    run_steps(rig.game, 2);
    assert_near(progress(), 1, 0);
    assert_contains(rig.log.text, "cannot load the Number \"broken.txt\": it is no digit");
    assert_contains(rig.log.text, "cannot load the Speech \"broken.txt\": it has no full stop");
    assert_contains(rig.log.text, "\"notes.doc\" is not preloaded");
}

static void the_engines_types_are_known_though_this_program_never_names_them(void **state) {
    start((const char *[]){"gone.json", NULL}, true);
    tw_game_step(rig.game);
    assert_contains(rig.log.text, "cannot load the map \"gone.json\"");
    assert_contains(rig.log.text, "cannot load the sheet \"gone.json\"");
}

static void a_long_list_takes_no_more_than_the_limit_of_steps(void **state) {
    static const char *names[601];
    for (int i = 0; i < 600; i++)
        names[i] = "a.png";
    start(names, true);
    run_steps(rig.game, 30);
    assert_near(progress(), 0.5, 0);
    run_steps(rig.game, 30);
    assert_near(progress(), 1, 0);
}

static const char *const three[] = {"a.png", "b.png", "hello.txt", NULL};

static void each_slow_load_gets_a_frame_of_its_own(void **state) {
    start(three, true);
    const int due[] = {0, 1, 1, 1, 12};
    for (int frame = 0; frame < TW_COUNT(due); frame++) {
        assert_int_equal(tw_game_begin_frame(rig.game, frame * INT64_C(200000000)), due[frame]);
        run_steps(rig.game, due[frame]);
    }
}

static void preloading_hashes_the_same_with_no_files_at_all(void **state) {
    uint64_t hashes[2][4];
    for (int has_host = 0; has_host < 2; has_host++) {
        start(three, has_host);
        for (int step = 0; step < 4; step++) {
            tw_game_step(rig.game);
            hashes[has_host][step] = tw_game_hash(rig.game);
        }
        assert_string_equal(rig.log.text, "");
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

#define TEST(name) cmocka_unit_test_teardown(name, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_loader_follows_one_file_to_another),
        TEST(each_allocation_that_fails_gives_an_error_and_leaves_nothing),
        TEST(a_path_is_taken_from_the_file_that_names_it),
        TEST(part_of_a_text_is_copied_with_a_zero_after_it),
        TEST(a_load_that_passes_the_limit_fails_whatever_it_returns),
        TEST(a_kept_file_outlasts_the_load),
        TEST(an_asset_is_read_once_when_it_is_first_used),
        TEST(one_that_fails_gives_the_defaults_and_says_why_once),
        TEST(preloading_takes_a_step_for_each_file),
        TEST(what_cannot_be_preloaded_is_logged_and_counts_as_done),
        TEST(the_engines_types_are_known_though_this_program_never_names_them),
        TEST(a_long_list_takes_no_more_than_the_limit_of_steps),
        TEST(each_slow_load_gets_a_frame_of_its_own),
        TEST(preloading_hashes_the_same_with_no_files_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
