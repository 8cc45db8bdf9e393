#include "base/buffer.h"
#include "host/formats/readers.h"
#include "sim/assets/assets.h"
#include "sim/components/rig.h"
#include "support/memory_host.h"
#include <tickwork/game/reloading.h>

static memory_file files[] = {{.name = "art/hero.json"}, {0}};
static tw_buffer text;

static bool load_blank(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    *pixels = tw_pixels_make(128, 32);
    return true;
}

static const tw_host host = {.read_file = read_memory_file,
                             .user = files,
                             .load_image = load_blank,
                             .stamp_file = stamp_memory_file,
                             .load_sheet = tw_aseprite_load};

/// Written with ' for ".
static void set_file(const char *json) {
    text.size = 0;
    tw_buffer_print(&text, "%s", json);
    for (size_t i = 0; i < text.size; i++)
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    files[0].data = text.bytes;
}

/// Frame n is 8x4 at x = 10n, and was cut from (2, 6) of a 16x16 canvas. Frame 9 lasts 200 ms.
static void set_sheet(bool is_hash, const int *numbers, int count, const char *meta) {
    tw_buffer json = {0};
    tw_buffer_print(&json, "{'frames': %c", is_hash ? '{' : '[');
    for (int i = 0; i < count; i++) {
        int n = numbers ? numbers[i] : i;
        tw_buffer_print(&json,
                        is_hash ? "%s'hero %d.aseprite': {" : "%s{'filename': 'hero %d.ase',",
                        i ? "," : "", n);
        tw_buffer_print(&json,
                        "'frame': {'x': %d, 'y': 0, 'w': 8, 'h': 4}, 'rotated': false,"
                        "'trimmed': true, 'spriteSourceSize': {'x': 2, 'y': 6, 'w': 8, 'h': 4},"
                        "'sourceSize': {'w': 16, 'h': 16}, 'duration': %d}",
                        10 * n, n == 9 ? 200 : 100);
    }
    tw_buffer_print(&json, "%c, 'meta': {%s}}", is_hash ? '}' : ']', meta);
    set_file((const char *)json.bytes);
    tw_buffer_free(&json);
}

static const char *clip;
static int finishes;

static void spawn_hero(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform, .position = {100, 50}),
                  TW(tw_animation, .sheet = tw_sheet("art/hero.json")));
    if (clip)
        tw_play_clip(world, it, clip);
    finishes = 0;
}

static void start_playing(const char *name, const tw_draw_system *draw) {
    static const tw_system systems[] = {{.name = "change", .run = run_change}, {0}};
    clip = name;
    end_scene(NULL);
    scene.desc = (tw_scene_desc){.enter = spawn_hero, .systems = systems, .draw = draw};
    tw_game_desc desc = {.scene = &scene.desc, .log = keep_in(&scene.log)};
    scene.game = tw_game_create(&desc, &(tw_run_desc){.host = &host}, NULL);
    assert_non_null(scene.game);
}

/// Each digit is the frame that must show for six steps, and a dot says that the clip has ended.
static void expect_frames(const char *frames) {
    for (int frame = 0; *frames; frames++) {
        frame = *frames == '.' ? frame : *frames - '0';
        for (int i = 0; i < 6; i++, steps(1)) {
            assert_near(the(tw_sprite)->region.x, 10 * frame, 0);
            assert_int_equal(the(tw_animation)->is_finished, *frames == '.');
        }
    }
}

static void tags_play_as_they_do_in_aseprite(void **state) {
    const char *cases[][2] = {
        {"'from': 3, 'to': 7, 'direction': 'pingpong'", "3456765434"},
        {"'from': 4, 'to': 4, 'direction': 'pingpong'", "444"},
        {"'from': 4, 'to': 4, 'direction': 'pingpong', 'repeat': '2'", "44."},
        {"'from': 8, 'to': 9, 'direction': 'forward'", "899899"},
        {"'from': 1, 'to': 3, 'direction': 'reverse'", "32132"},
        {"'from': 1, 'to': 3, 'direction': 'pingpong_reverse'", "321232"},
        {"'from': 1, 'to': 2, 'direction': 'forward', 'repeat': '2'", "1212.."},
        {"'from': 1, 'to': 3, 'direction': 'reverse', 'repeat': 1", "321."},
        {"'from': 1, 'to': 3, 'direction': 'pingpong', 'repeat': '1'", "123."},
        {"'from': 1, 'to': 3, 'direction': 'pingpong', 'repeat': '2'", "12321."},
        {"'from': 1, 'to': 3, 'direction': 'pingpong_reverse', 'repeat': '3'", "3212321."},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        char meta[200];
        (void)snprintf(meta, sizeof meta, "'frameTags': [{'name': 'go', %s}]", cases[i][0]);
        set_sheet(i % 2, NULL, 10, meta);
        start_playing("go", NULL);
        expect_frames(cases[i][1]);
    }
}

static void with_no_clip_all_frames_loop_in_the_order_of_their_names(void **state) {
    set_sheet(true, (const int[]){0, 1, 10, 2, 3, 4, 5, 6, 7, 8, 9}, 11, "");
    start_playing(NULL, NULL);
    expect_frames("01234567899:0");
}

static void the_image_is_found_beside_the_sheet(void **state) {
    const char *cases[][2] = {{"", "art/hero.png"},
                              {"'image': 'héros.png'", "art/héros.png"},
                              {"'image': '..\\\\all.png'", "all.png"},
                              {"'image': 'C:\\\\Art\\\\a.png'", "art/a.png"},
                              {"'image': '/home/a.png'", "art/a.png"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        set_sheet(false, NULL, 1, cases[i][0]);
        start_playing(NULL, NULL);
        assert_string_equal(tw_name_of(the(tw_sprite)->image), cases[i][1]);
    }
}

static int footsteps;

static void hear(tw_world *world) {
    TW_READ(world, tw_clip_finished, finished)
        finishes += tw_is(finished->clip, "go");
    TW_READ(world, tw_clip_event, event)
        footsteps += tw_is(event->name, "step") && event->frame == 1;
}

static void a_cels_user_data_is_an_event(void **state) {
    set_sheet(true, NULL, 5,
              "'frameTags': [{'name': 'go', 'from': 2, 'to': 3, 'repeat': '3'}], 'layers': [{},"
              "{'cels': [{'frame': 1, 'data': 'step'}, {'frame': 2, 'opacity': 9},"
              "{'frame': 3, 'data': 'step'}]}]");
    start_playing("go", NULL);
    for (int i = 0; i < 60; i++)
        step(hear);
    assert_int_equal(footsteps, 3);
    assert_int_equal(finishes, 1);
}

static void flip(tw_world *world) {
    tw_get(world, it, tw_sprite)->flip_x = true;
}

static void restyle(tw_world *world) {
    tw_sprite *sprite = tw_get(world, it, tw_sprite);
    sprite->flip_y = true;
    sprite->size = tw_xy(40, 40);
    sprite->pivot = tw_xy(0, 1);
}

static void face_left(tw_world *world) {
    tw_get(world, it, tw_transform)->scale.x = -1;
}

static void enlarge_and_turn(tw_world *world) {
    tw_get(world, it, tw_transform)->scale = tw_xy(-2, 2);
    tw_get(world, it, tw_transform)->angle = TW_PI / 2;
}

static void expect_quad(uint32_t index, float left, float top, float right, float bottom) {
    tw_quad quad = quad_at(draw_at(1), index);
    assert_vec2_near(quad.a, left, top, 0);
    assert_vec2_near(quad.b, right, top, 0);
    assert_vec2_near(quad.c, left, bottom, 0);
}

static void a_trimmed_frame_is_drawn_where_it_was_on_its_canvas(void **state) {
    set_sheet(true, NULL, 1, "");
    start_playing(NULL, NULL);
    expect_quad(0, 94, 48, 102, 52);
    step(flip);
    expect_quad(0, 106, 48, 98, 52);

    set_sheet(true, NULL, 1,
              "'slices': [{'name': 'pivot', 'keys': [{'frame': 0,"
              "'bounds': {'x': 1, 'y': 8, 'w': 4, 'h': 4}, 'pivot': {'x': 3, 'y': 2}}]}]");
    start_playing(NULL, NULL);
    expect_quad(0, 98, 46, 106, 50);
}

static void inner_padding_is_no_part_of_a_frame(void **state) {
    set_file(
        "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 12, 'h': 8}, 'sourceSize': {'w': 8, 'h': 4},"
        "'spriteSourceSize': {'x': 0, 'y': 0, 'w': 8, 'h': 4}}]}");
    start_playing(NULL, NULL);
    expect_quad(0, 96, 48, 104, 52);
    assert_vec2_near(the(tw_sprite)->region, 2, 2, 0);
}

static void expect_sword(float x, float y, float width, float height) {
    tw_rect box;
    assert_int_equal(tw_slice_box(world_now(), it, "sword", &box), width > 0);
    assert_vec2_near(box, x, y, 1e-3);
    assert_vec2_near(tw_xy(box.width, box.height), width, height, 1e-3);
}

static void a_slice_follows_its_keys_and_the_transform_but_not_the_sprite(void **state) {
    set_sheet(
        false, NULL, 6,
        "'frameTags': [{'name': 'go', 'from': 1, 'to': 5}], 'slices': [{'name': 'sword',"
        "'keys': [{'frame': 2, 'bounds': {'x': 10, 'y': 2, 'w': 6, 'h': 3},"
        "'pivot': {'x': 6, 'y': 1}}, {'frame': 4, 'bounds': {'x': 0, 'y': 0, 'w': 0, 'h': 0}}]}]");
    start_playing("go", NULL);
    expect_sword(0, 0, 0, 0);
    steps(6);
    expect_sword(102, 44, 6, 3);
    steps(5);
    step(restyle);
    expect_sword(102, 44, 6, 3);
    assert_contains(scene.log.text, "do not follow a sprite's flips, size or pivot");
    scene.log = (kept_log){0};
    step(face_left);
    expect_sword(92, 44, 6, 3);
    tw_vec2 tip;
    assert_true(tw_slice_pivot(world_now(), it, "sword", &tip));
    assert_vec2_near(tip, 92, 45, 0);
    step(enlarge_and_turn);
    expect_sword(106, 34, 6, 12);
    steps(4);
    expect_sword(0, 0, 0, 0);
}

static void tags_and_slices_count_the_frames_that_were_left_out_as_empty(void **state) {
    set_sheet(true, (const int[]){1, 2, 5, 6, 7}, 5,
              "'frameTags': [{'name': 'go', 'from': 5, 'to': 6}], 'slices': [{'name': 'sword',"
              "'keys': [{'frame': 6, 'bounds': {'x': 10, 'y': 2, 'w': 6, 'h': 3}}]}]");
    start_playing("go", NULL);
    expect_sword(0, 0, 0, 0);
    expect_frames("565");
    expect_sword(102, 44, 6, 3);

    // Only the first is left out; and then, the names count from 1.
    set_sheet(true, (const int[]){1, 2, 3}, 3, "'frameTags': [{'name': 'go', 'from': 1, 'to': 2}]");
    start_playing("go", NULL);
    expect_frames("121");
    set_sheet(true, (const int[]){1, 2, 3}, 3, "'frameTags': [{'name': 'go', 'from': 0, 'to': 2}]");
    start_playing("go", NULL);
    expect_frames("1231");
}

static void draw_panel(const tw_world *world) {
    tw_draw_slice(tw_sheet("art/hero.json"), "panel", tw_xywh(10, 20, 40, 30), TW_WHITE);
}

static void a_nine_patch_keeps_its_corners(void **state) {
    set_sheet(true, NULL, 2,
              "'slices': [{'name': 'panel', 'keys': [{'frame': 1, 'pivot': {'x': 2, 'y': 4},"
              "'bounds': {'x': 2, 'y': 6, 'w': 8, 'h': 4}, 'center': {'x': 3, 'y': 1, 'w': 4, 'h': "
              "1}}]}]");
    start_playing(NULL, (const tw_draw_system[]){{.draw = draw_panel, .layer = 1}, {0}});
    assert_int_equal(draw_at(1)->quad_count, 10);
    expect_quad(1, 10, 20, 13, 21);
    expect_quad(5, 13, 21, 49, 48);
    expect_quad(9, 49, 48, 50, 50);

    tw_game_select(scene.game);
    tw_sprite sprite = tw_slice_sprite(tw_sheet("art/hero.json"), "panel");
    assert_vec2_near(sprite.region, 10, 0, 0);
    assert_vec2_near(sprite.pivot, 0.25, 1, 0);
    assert_vec2_near(tw_frame_sprite(tw_sheet("art/hero.json"), 1).region, 10, 0, 0);
}

static void a_mistyped_name_is_logged_once_with_the_nearest(void **state) {
    set_sheet(
        true, NULL, 2,
        "'frameTags': [{'name': 'idle', 'from': 0, 'to': 0}, {'name': 'Run', 'from': 1, 'to': 1}],"
        "'slices': [{'name': 'swords'}]");
    start_playing("run", NULL);
    steps(5);
    assert_true(the(tw_animation)->is_finished);
    expect_sword(0, 0, 0, 0);
    assert_contains(scene.log.text, "\"art/hero.json\" has no tag \"run\"; the nearest is \"Run\"");
    start_playing("Run", NULL);
    expect_sword(0, 0, 0, 0);
    expect_sword(0, 0, 0, 0);
    assert_int_equal(scene.log.errors, 1);
    assert_contains(scene.log.text, "no slice \"sword\"; the nearest is \"swords\"");
}

static void a_broken_sheet_is_logged_once_and_the_game_goes_on(void **state) {
    set_file("{'frames':\n{");
    start_playing("run", NULL);
    steps(5);
    assert_int_equal(scene.log.errors, 1);
    assert_contains(scene.log.text, "art/hero.json:2:");
    expect_quad(0, 92, 42, 108, 58);
}

static void reload(int frame_count, const char *meta) {
    set_sheet(true, NULL, frame_count, meta);
    for (int round = 0; round < 3; round++)
        assert_true(tw_game_check_files(scene.game, 100));
    step(NULL);
}

static void an_animation_follows_its_sheet_through_reloads(void **state) {
    set_sheet(true, NULL, 9, "");
    start_playing("go", NULL);
    step(NULL);
    reload(9, "'frameTags': [{'name': 'go', 'from': 2, 'to': 8}]");
    expect_frames("234567");
    reload(2, "'frameTags': [{'name': 'go', 'from': 0, 'to': 1}]");
    assert_near(the(tw_sprite)->region.x, 10, 0);
    steps(5);
    expect_frames("010");
    assert_int_equal(scene.log.errors, 1);
}

static void expect_refusal(const char *reason) {
    tw_failure failure;
    assert_null(tw_asset_load(&host, &tw_sheet_type, "art/hero.json", &failure));
    assert_contains(failure.text, "art/hero.json");
    assert_contains(failure.text, reason);
}

static void a_refusal_names_the_place_and_the_cause(void **state) {
    const char *wholes[][2] = {
        {"{'layers': []}", "frames: this is missing"},
        {"{'frames': []}", "at least one frame"},
        {"{'frames': [7]}", "frames: element 0 must be an object"},
        {"{'frames': {'a': {}, 'a': {}}}", "duplicate"},
        {"{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 1}}}}",
         "frames.a.frame.h: this is missing"},
        {"{'frames': [{'rotated': true}]}", "frames[0].rotated: rotated frames are not supported"},
        {"\x89PNG", "this is an image"},
    };
    for (int i = 0; i < TW_COUNT(wholes); i++) {
        set_file(wholes[i][0]);
        expect_refusal(wholes[i][1]);
    }
    const char *metas[][2] = {
        {"'size': {'w': 17, 'h': 4}", "frames[1].frame: 8x4 at (10, 0) is not a part of a 17x4"},
        {"'frameTags': [{'name': 'a', 'from': 0, 'to': 2}]", "frameTags[0].to: the tag \"a\" has"},
        {"'frameTags': [{'name': 'a', 'from': 1, 'to': 0}]", "before its start"},
        {"'frameTags': [{'name': 'a', 'from': 0, 'to': 0, 'direction': 'up'}]", "not \"up\""},
        {"'frameTags': [{'name': 'a', 'from': 0, 'to': 0, 'repeat': '-1'}]", "repeat: this must"},
        {"'slices': [{'name': 'a', 'keys': [{'frame': 0}]}]", "meta.slices[0].keys[0].bounds"},
    };
    for (int i = 0; i < TW_COUNT(metas); i++) {
        set_sheet(false, NULL, 2, metas[i][0]);
        expect_refusal(metas[i][1]);
    }
    set_sheet(true, (const int[]){0, 2, 3}, 3, "'frameTags': [{'name': 'a', 'from': 0, 'to': 2}]");
    expect_refusal("has frames 0 to 2, but the sheet has only 2 of them");
    set_sheet(false, (const int[]){0, 0}, 2, "'frameTags': [{'name': 'a', 'from': 0, 'to': 0}]");
    expect_refusal("has frame 0 twice");

    text.size = 0;
    for (int i = 0; i <= TW_MAX_SHEET_ITEMS; i++)
        tw_buffer_print(&text, "%s0", i ? "," : "{\"frames\": [");
    tw_buffer_print(&text, "]}");
    files[0].data = text.bytes;
    expect_refusal("frames: there are 65536, and the limit is 65535");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(tags_play_as_they_do_in_aseprite),
        clean_test(tags_and_slices_count_the_frames_that_were_left_out_as_empty),
        clean_test(with_no_clip_all_frames_loop_in_the_order_of_their_names),
        clean_test(the_image_is_found_beside_the_sheet),
        clean_test(a_cels_user_data_is_an_event),
        clean_test(a_trimmed_frame_is_drawn_where_it_was_on_its_canvas),
        clean_test(inner_padding_is_no_part_of_a_frame),
        clean_test(a_slice_follows_its_keys_and_the_transform_but_not_the_sprite),
        clean_test(a_nine_patch_keeps_its_corners),
        scene_test(a_mistyped_name_is_logged_once_with_the_nearest),
        scene_test(a_broken_sheet_is_logged_once_and_the_game_goes_on),
        scene_test(an_animation_follows_its_sheet_through_reloads),
        cmocka_unit_test(a_refusal_names_the_place_and_the_cause),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tw_buffer_free(&text);
    return failures;
}
