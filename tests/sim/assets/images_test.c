#include "base/context.h"
#include "base/hash.h"
#include "sim/assets/assets.h"
#include "support/log.h"
#include "support/test.h"

typedef struct fixture {
    tw_context context;
    kept_log log;
    int loads;
} fixture;

static const uint8_t straight[3][4] = {{128, 128, 128, 255}, {255, 100, 1, 128}, {9, 200, 30, 0}};
static const uint8_t premultiplied[3][4] = {{128, 128, 128, 255}, {128, 50, 1, 128}, {0, 0, 0, 0}};

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    fixture *f = user;
    f->loads++;
    if (strcmp(name, "missing.png") == 0)
        return tw_fail(failure, "the disk is on fire");
    if (strcmp(name, "forgotten.png") == 0)
        return true;
    *pixels = tw_pixels_make(3, 1);
    memcpy(pixels->rgba, straight, sizeof straight);
    return true;
}

static int set_up(void **state) {
    fixture *f = *state = TW_NEW(fixture);
    f->context = (tw_context){.activity = TW_IN_STEP, .log = keep_in(&f->log)};
    tw_thread_assets =
        tw_assets_create(&(tw_host){.load_image = load_image, .user = f}, &f->context.names);
    tw_context_swap(&f->context);
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    tw_context_swap(NULL);
    tw_assets_destroy(tw_thread_assets);
    tw_context_free(&f->context);
    tw_free(f);
    return 0;
}

static const tw_image_data *data_of(fixture *f, const char *name) {
    return tw_assets_image(tw_thread_assets, tw_image(name));
}

static void an_image_loads_once_and_only_when_it_is_needed(void **state) {
    fixture *f = *state;
    tw_image_id ship = tw_image("ship.png");
    assert_int_equal(ship.hash, tw_hash_name("ship.png"));
    assert_int_equal(f->loads, 0);

    assert_vec2_near(tw_image_size(ship), 3, 1, 0);
    uint64_t allocations = tw_allocation_count();
    assert_false(data_of(f, "ship.png")->is_placeholder);
    tw_assets_collect(tw_thread_assets);
    assert_int_equal(f->loads, 1);
    assert_int_equal(tw_allocation_count(), allocations);
}

static void pixels_are_premultiplied_with_rounding(void **state) {
    assert_memory_equal(data_of(*state, "ship.png")->rgba, premultiplied, sizeof premultiplied);
}

static void a_failed_image_is_a_checkerboard_and_is_reported_once(void **state) {
    fixture *f = *state;
    const tw_image_data *data = data_of(f, "missing.png");
    assert_true(data->is_placeholder);
    assert_vec2_near(tw_image_size(tw_image("missing.png")), 16, 16, 0);
    assert_memory_equal(data->rgba, "\xff\x00\xff\xff", 4);
    assert_memory_equal(data->rgba + 4 * 4, "\x00\x00\x00\xff", 4);
    assert_int_equal(f->loads, 1);

    tw_image_release(tw_image("missing.png"));
    tw_assets_collect(tw_thread_assets);
    assert_true(data_of(f, "missing.png")->is_placeholder);
    assert_int_equal(f->log.errors, 1);
    assert_contains(f->log.text, "\"missing.png\": the disk is on fire");
}

static void a_host_that_gives_no_pixels_has_failed(void **state) {
    fixture *f = *state;
    assert_true(data_of(f, "forgotten.png")->is_placeholder);
    assert_contains(f->log.text, "no usable pixels");
}

static void with_no_host_images_are_silent_placeholders(void **state) {
    fixture *f = *state;
    tw_assets *assets = tw_assets_create(NULL, &f->context.names);
    assert_true(tw_assets_image(assets, tw_image("ship.png"))->is_placeholder);
    assert_string_equal(f->log.text, "");
    tw_assets_destroy(assets);
}

static void a_release_waits_for_the_collection_and_can_be_undone_by_use(void **state) {
    fixture *f = *state;
    tw_assets *assets = tw_thread_assets;
    const tw_image_data *ship = data_of(f, "ship.png");
    const tw_image_data *rock = data_of(f, "rock.png");
    const tw_image_data ship_before = *ship, rock_before = *rock;
    uint32_t version = tw_assets_version(assets);

    tw_image_release(tw_image("ship.png"));
    tw_image_release(tw_image("never loaded.png"));
    assert_memory_equal(ship->rgba, premultiplied, sizeof premultiplied);
    assert_int_equal(tw_assets_version(assets), version);

    tw_assets_collect(assets);
    assert_null(tw_assets_image_at(assets, ship_before.index)->rgba);
    assert_int_not_equal(ship->version, ship_before.version);
    assert_int_not_equal(tw_assets_version(assets), version);
    assert_int_equal(rock->version, rock_before.version);

    assert_ptr_equal(data_of(f, "ship.png"), ship);
    assert_int_equal(f->loads, 3);
    tw_image_release(tw_image("rock.png"));
    tw_assets_collect(assets);
    assert_non_null(ship->rgba);
    assert_memory_equal(ship->rgba, premultiplied, sizeof premultiplied);
}

static void a_step_that_runs_again_releases_nothing(void **state) {
    fixture *f = *state;
    const tw_image_data *ship = data_of(f, "ship.png");
    f->context.is_rerun = true;
    tw_image_release(tw_image("ship.png"));
    tw_assets_collect(tw_thread_assets);
    assert_non_null(ship->rgba);
}

static void images_keep_their_addresses_and_have_dense_indices(void **state) {
    fixture *f = *state;
    const tw_image_data *first = data_of(f, "first.png");
    for (uint32_t i = 1; i <= 1000; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%u.png", (unsigned)i);
        assert_int_equal(data_of(f, name)->index, first->index + i);
    }
    assert_ptr_equal(data_of(f, "first.png"), first);
    assert_null(tw_assets_image_at(tw_thread_assets, first->index + 1001));
}

static void a_defined_image_needs_no_file_and_survives_a_release(void **state) {
    fixture *f = *state;
    tw_assets *assets = tw_thread_assets;
    tw_image_id dots = tw_assets_define_image(assets, "dots", 1, 3, (const uint8_t *)straight);
    tw_image_release(dots);
    tw_assets_collect(assets);
    assert_vec2_near(tw_image_size(dots), 1, 3, 0);
    assert_memory_equal(data_of(f, "dots")->rgba, premultiplied, sizeof premultiplied);
    assert_int_equal(f->loads, 0);
}

static void defining_an_image_again_replaces_it_and_a_bad_size_gives_a_placeholder(void **state) {
    fixture *f = *state;
    tw_assets *assets = tw_thread_assets;
    const uint8_t *rgba = (const uint8_t *)straight;
    const tw_image_data *map =
        tw_assets_image(assets, tw_assets_define_image(assets, "map", 1, 2, rgba));
    uint32_t version = map->version;
    tw_assets_define_image(assets, "map", 1, 3, rgba);
    assert_int_not_equal(map->version, version);
    assert_int_equal(map->height, 3);

    tw_assets_define_image(assets, "map", 0, 33, rgba);
    assert_true(map->is_placeholder);
    assert_contains(f->log.text, "\"map\" at 0x33");
}

static void an_id_with_no_name_is_a_placeholder_until_it_is_named(void **state) {
    fixture *f = *state;
    tw_image_id ship = {tw_hash_name("ship.png")};
    assert_vec2_near(tw_image_size(ship), 16, 16, 0);
    assert_int_equal(f->log.errors, 1);
    tw_image("ship.png");
    assert_vec2_near(tw_image_size(ship), 3, 1, 0);
}

static void no_name_is_a_mistake_and_gives_the_zero_id(void **state) {
    fixture *f = *state;
    assert_int_equal(tw_image(NULL).hash, 0);
    assert_int_equal(tw_image("").hash, 0);
    assert_vec2_near(tw_image_size((tw_image_id){0}), 0, 0, 0);
    tw_image_release((tw_image_id){0});
    assert_int_equal(f->log.errors, 1);
}

static void pixels_start_clear_and_refuse_impossible_sizes(void **state) {
    assert_null(tw_pixels_make(0, 1).rgba);
    assert_null(tw_pixels_make(1, -1).rgba);
    assert_null(tw_pixels_make(16385, 1).rgba);
    tw_pixels pixels = tw_pixels_make(1, 2);
    assert_memory_equal(pixels.rgba, (uint8_t[8]){0}, 8);
    tw_pixels_free(&pixels);
    assert_null(pixels.rgba);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_image_loads_once_and_only_when_it_is_needed),
        TEST(pixels_are_premultiplied_with_rounding),
        TEST(a_failed_image_is_a_checkerboard_and_is_reported_once),
        TEST(a_host_that_gives_no_pixels_has_failed),
        TEST(with_no_host_images_are_silent_placeholders),
        TEST(a_release_waits_for_the_collection_and_can_be_undone_by_use),
        TEST(a_step_that_runs_again_releases_nothing),
        TEST(images_keep_their_addresses_and_have_dense_indices),
        TEST(a_defined_image_needs_no_file_and_survives_a_release),
        TEST(defining_an_image_again_replaces_it_and_a_bad_size_gives_a_placeholder),
        TEST(an_id_with_no_name_is_a_placeholder_until_it_is_named),
        TEST(no_name_is_a_mistake_and_gives_the_zero_id),
        TEST(pixels_start_clear_and_refuse_impossible_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
