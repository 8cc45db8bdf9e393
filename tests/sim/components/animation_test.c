#include "rig.h"

// In each clip, a region's x is the frame's number in its sheet.
TW_CLIP(swing, .first = {3, 0, 1, 1}, .count = 5, .mode = TW_CLIP_PING_PONG);
TW_CLIP(still, .first = {4, 0, 1, 1}, .count = 1, .mode = TW_CLIP_PING_PONG);
TW_CLIP(back, .first = {0, 0, 1, 1}, .count = 3, .reverse = true);
TW_CLIP(pop, .image = "grey", .first = {0, 0, 1, 1}, .count = 3, .mode = TW_CLIP_ONCE,
        .events = {{0, "start"}, {2, "hit"}});
TW_CLIP(uneven, .count = 2, .regions = (const tw_rect[]){{7, 0, 1, 1}, {2, 0, 1, 1}},
        .durations = (const float[]){0.1f, 0.3f});
TW_CLIP(rows, .first = {1, 1, 4, 4}, .count = 4, .columns = 2, .stride = {5, 6});
TW_CLIP(quick, .first = {0, 0, 1, 1}, .count = 5, .frame_seconds = 0.008f, .events = {{3, "hit"}});
TW_CLIP(empty, .count = 0);

static const char *clip;
static int finishes, hits, starts;

static void spawn_actor(tw_world *world) {
    it = tw_spawn(world, TW(tw_sprite), TW(tw_animation, .clip = tw_clip(clip)));
    finishes = hits = starts = 0;
}

static void hear(tw_world *world) {
    TW_READ(world, tw_clip_finished, finished)
        finishes += tw_same(finished->entity, it) && tw_is(finished->clip, clip);
    TW_READ(world, tw_clip_event, event) {
        hits += tw_is(event->name, "hit");
        starts += strcmp(tw_name_of(event->name), "start") == 0;
    }
}

/// Each digit is the frame that must show for six steps.
static void expect_frames(const char *frames) {
    for (; *frames; frames++)
        for (int i = 0; i < 6; i++, steps(1))
            assert_near(the(tw_sprite)->region.x, *frames - '0', 0);
}

static void each_mode_shows_its_frames_in_order(void **state) {
    const char *cases[][2] = {{"swing", "3456765434"},
                              {"still", "444"},
                              {"back", "210210"},
                              {"pop", "01222"},
                              {"uneven", "722272"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        clip = cases[i][0];
        start(spawn_actor, NULL);
        expect_frames(cases[i][1]);
        step(spawn_actor);
        expect_frames(cases[i][1]);
    }
}

static void a_strip_goes_on_in_the_next_row(void **state) {
    clip = "rows";
    start(spawn_actor, NULL);
    steps(18);
    assert_vec2_near(the(tw_sprite)->region, 6, 7, 0);
}

static void a_clip_that_plays_once_emits_each_event_once(void **state) {
    clip = "pop";
    start(spawn_actor, NULL);
    for (int i = 1; i <= 60; i++) {
        step(hear);
        assert_int_equal(the(tw_animation)->is_finished, i >= 18);
        assert_int_equal(hits, i > 12);
    }
    assert_int_equal(starts, 1);
    assert_int_equal(finishes, 1);
    assert_true(tw_is(the(tw_sprite)->image, "grey"));
}

static void frames_shorter_than_a_step_lose_no_time_and_no_events(void **state) {
    clip = "quick";
    start(spawn_actor, NULL);
    for (int i = 0; i < 602; i++) // 10.017 s are heard of, in rounds of 0.04 s.
        step(hear);
    assert_int_equal(finishes, 250);
    assert_int_equal(hits, 250);
}

static void play(tw_world *world) {
    tw_play_clip(world, it, clip);
}

static void restart(tw_world *world) {
    tw_restart_clip(world, it, clip);
}

static void hurry_and_go(tw_world *world) {
    tw_add(world, it, TW(tw_animation, .clip = tw_clip("pop"), .speed = 2, .removes_entity = true));
}

static void playing_the_same_clip_does_not_restart_it(void **state) {
    clip = "swing";
    start(spawn_actor, NULL);
    for (int i = 0; i < 12; i++)
        step(play);
    assert_int_equal(the(tw_animation)->frame, 2);
    step(restart);
    expect_frames("34");
    clip = "back";
    step(play);
    expect_frames("21");
    step(hurry_and_go);
    steps(8);
    assert_true(tw_is_alive(world_now(), it));
    steps(1);
    assert_false(tw_is_alive(world_now(), it));
}

static void a_wrong_clip_is_logged_once(void **state) {
    const char *cases[][2] = {{"swong", "the nearest is \"swing\""}, {"empty", "needs a count"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        clip = cases[i][0];
        start(spawn_actor, NULL);
        steps(5);
        assert_int_equal(scene.log.errors, 1);
        assert_contains(scene.log.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(each_mode_shows_its_frames_in_order),
        clean_test(a_strip_goes_on_in_the_next_row),
        clean_test(a_clip_that_plays_once_emits_each_event_once),
        clean_test(frames_shorter_than_a_step_lose_no_time_and_no_events),
        clean_test(playing_the_same_clip_does_not_restart_it),
        scene_test(a_wrong_clip_is_logged_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
