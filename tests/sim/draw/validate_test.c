// The validation of a draw list: it passes a frame that has every kind of pass, and names each way
// in which that frame is then corrupted.
#include "lists.h"

static tw_shader_desc wavy = {.name = "wavy"};

static void enter_shaded(tw_world *world) {
    spawn_sprite(world, 9, 9, .image = tw_image("tiles"));
    tw_spawn(world,
             TW(tw_look, .material = {.shader = tw_shader("wavy"), .image = tw_texture("sign")}));
}

static void draw_box(const tw_world *world) {
    tw_draw_rect(tw_xywh(0, 0, 8, 8), TW_RED);
}

TW_SCENE(Empty, .enter = NULL);

static void leave(tw_world *world) {
    tw_change_scene("Empty", .transition = {TW_CROSS_FADE, .seconds = 1});
}

// A copy of the list that a test may change, in which each pass has one batch.
static tw_draw_list list;
static tw_batch batches[7];
static tw_prepass prepasses[2];
static tw_world_pass worlds[2];
static tw_quad_chunk chunk;
static tw_quad quads[7];
static tw_batch *in_prepass, *in_scene, *in_post, *in_transition;

static void copy_list(void) {
    list = *draw_at(1);
    assert_int_equal(list.batch_count, TW_COUNT(batches));
    assert_int_equal(list.prepass_count, TW_COUNT(prepasses));
    assert_int_equal(list.world_count, TW_COUNT(worlds));
    assert_int_equal(list.quad_count, TW_COUNT(quads));
    for (uint32_t i = 0; i < list.quad_count; i++)
        quads[i] = quad_at(&list, i);
    chunk = (tw_quad_chunk){.quads = quads, .count = list.quad_count};
    list.chunks = &chunk;
    list.batches = memcpy(batches, list.batches, sizeof batches);
    list.prepasses = memcpy(prepasses, list.prepasses, sizeof prepasses);
    list.worlds = memcpy(worlds, list.worlds, sizeof worlds);
    in_prepass = &batches[prepasses[0].batches.first];
    in_scene = &batches[worlds[0].scene.first];
    in_post = &batches[worlds[0].post.first];
    in_transition = &batches[list.transition.first];
    assert_true(tw_draw_list_validate(&list, NULL));
}

static int start_in_transition(void **state) {
    static const tw_draw_system systems[] = {
        {"first", draw_box, .into = "sign", .width = 16, .height = 16},
        {"second", draw_box, .into = "sign", .width = 16, .height = 16},
        {"hud", draw_box, .space = TW_SCREEN},
        {0}};
    tw_shader_register(&wavy);
    start(enter_shaded, systems);
    step(leave);
    step(NULL);
    return 0;
}

#define assert_caught(corruption, words)                      \
    do {                                                      \
        tw_failure failure = {0};                             \
        copy_list();                                          \
        corruption;                                           \
        assert_false(tw_draw_list_validate(&list, &failure)); \
        assert_contains(failure.text, words);                 \
    } while (0)

static void map_quads(uint32_t first, uint32_t used, uint32_t capacity) {
    chunk.is_mapped = true;
    list.mapped = (tw_mapped_quads){quads + first, used, capacity};
}

static void the_chunks_must_hold_the_quads(void **state) {
    assert_caught(list.quad_count++, "too few");
    assert_caught(list.quad_count--, "passes the list's 6 quads");
    assert_caught(chunk.next = &chunk, "passes the list's 7 quads");
    assert_caught(quads[3].kind = TW_QUAD_TRIANGLE + 1, "no known kind");
    assert_caught(map_quads(0, 7, 6), "7 mapped quads are in use, of 6");
    assert_caught(map_quads(0, 6, 7), "outside the mapped quads");
    assert_caught(map_quads(1, 7, 7), "outside the mapped quads");
    map_quads(0, 7, 7);
    assert_true(tw_draw_list_validate(&list, NULL));
}

static void batches_must_lie_within_the_quads(void **state) {
    assert_caught(in_scene->quad_count = 0, "of a scene, is empty");
    assert_caught(in_scene->first_quad = 7, "outside the quads");
    assert_caught(in_scene->first_quad = UINT32_MAX, "outside the quads");
}

static void each_batch_must_be_in_one_pass(void **state) {
    assert_caught(worlds[1].ui.count = 8, "an interface is outside the list's 7 batches");
    assert_caught(list.transition.first = UINT32_MAX, "the transition is outside");
    assert_caught(worlds[0].ui.count = 0, "in no pass");
    assert_caught(worlds[1].ui = worlds[0].ui, "in two");
    assert_caught(worlds[1].role = TW_NO_TRANSITION, "whether there is a transition");
}

static void areas_must_lie_within_their_targets(void **state) {
    assert_caught(list.area.x = 1, "outside the picture");
    assert_caught(list.area.height = 0, "area is empty");
    assert_caught(in_scene->view.clip.y = -1, "clip outside");
    assert_caught(in_scene->view.clip.width = 321, "clip outside");
    assert_caught(in_prepass->view.clip.height = 17, "of a pre-pass, has a clip outside");
}

static void what_is_sampled_must_exist_and_not_be_the_target(void **state) {
    const tw_source missing[] = {{TW_SOURCE_ASSET, 99},
                                 {TW_SOURCE_PAGE, 1},
                                 {TW_SOURCE_TEXTURE, 99},
                                 {TW_SOURCE_SCENE, 0},
                                 {TW_SOURCE_TRANSITION, TW_OUTGOING}};
    for (int i = 0; i < TW_COUNT(missing); i++)
        assert_caught(in_scene->state.source = missing[i], "of a scene, samples");
    assert_caught(in_prepass->state.source = ((tw_source){TW_SOURCE_TEXTURE, prepasses[0].texture}),
                  "its own target");
    assert_caught(worlds[0].role = TW_INCOMING, "of the transition, samples");
    assert_caught(prepasses[0].texture = list.texture_count, "has no texture");
    assert_caught(prepasses[0].clears = false, "none has cleared");
}

static void draw_states_must_be_resolved(void **state) {
    static const tw_shader_desc stranger = {.name = "stranger"};
    const tw_shading unknown = {.shader = &stranger};
    const tw_shading imageless = {.shader = &wavy, .second = {TW_SOURCE_TEXTURE, 99}};
    assert_caught(in_post->state.shading = &unknown, "not registered");
    assert_caught(in_post->state.shading = &imageless, "of a scene's shader, samples");
    assert_caught(in_transition->state.blend = TW_BLEND_ADD, "not resolved");
    assert_caught(in_transition->state.filter = TW_FILTER_DEFAULT, "not resolved");
}

static void enter_mistaken(tw_world *world) {
    spawn_sprite(world, 9, 9, .size = {8, 8}, .filter = (tw_filter)7, .blend = (tw_blend)9);
    spawn_sprite(world, 9, 9, .image = tw_texture("never drawn"));
    tw_spawn(world, TW(tw_look, .material = {.shader = tw_shader("missing")}));
    tw_spawn(world, TW(tw_camera, .viewport = {-1, -1, 9, 9}, .background = TW_RED));
    tw_spawn(world, TW(tw_camera, .viewport = {0.5f, 0.5f, -1, -1}));
}

static void draw_mistaken(const tw_world *world) {
    tw_pen_blend((tw_blend)9);
    tw_pen_clip(tw_xywh(1e9f, -1e9f, -5, 1e30f));
    tw_draw_image(tw_texture("sign"), tw_xy(0, 0), TW_WHITE);
    draw_box(world);
}

static void a_games_mistakes_leave_the_list_valid(void **state) {
    start(enter_mistaken, TW_DRAW_SYSTEMS((draw_mistaken, .into = "sign", .width = 9, .height = 9),
                                          (draw_mistaken, .into = "sign"), draw_mistaken));
    assert_true(draw_at(1)->batch_count > 0);
    assert_true(tw_draw_list_validate(tw_game_draw(scene.game, 0, -3, 1), NULL));
}

#define list_test(test) cmocka_unit_test_setup_teardown(test, start_in_transition, end_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        list_test(the_chunks_must_hold_the_quads),
        list_test(batches_must_lie_within_the_quads),
        list_test(each_batch_must_be_in_one_pass),
        list_test(areas_must_lie_within_their_targets),
        list_test(what_is_sampled_must_exist_and_not_be_the_target),
        list_test(draw_states_must_be_resolved),
        scene_test(a_games_mistakes_leave_the_list_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
