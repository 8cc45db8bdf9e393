// Messages that a host posts reach a step once, in order, as part of its input.
#include "sim/game/game.h"
#include "support/game.h"
#include <tickwork/record.h>

typedef struct Chat {
    tw_string text;
} Chat;
TW_STRUCT(Chat, text);

typedef struct Heard {
    tw_string text;
} Heard;
TW_COMPONENT(Heard, text);
TW_TAG(Ping);

static void enter(tw_world *world) {
    tw_spawn(world, TW(Heard));
}

static void listen(tw_world *world) {
    TW_READ(tw_game_world(), Chat, chat)
        tw_string_append(&tw_single(world, Heard)->text, "%s@%d ", tw_string_text(chat->text),
                         (int)tw_time()->step);
    TW_READ(tw_game_world(), Ping, ping)
        tw_request(TW(Ping));
}

static void answer(const tw_game *game, tw_value request) {
    tw_post_message(TW(Chat, tw_string_make("pong")));
}

static tw_game *game;
static kept_log log_of_game;

static void start(const tw_system *systems) {
    static tw_scene_desc scene = {.enter = enter};
    scene.systems = systems;
    game = make_game((tw_game_desc){.scene = &scene, .serve = answer, .log = keep_in(&log_of_game)},
                     1);
    tw_game_select(game);
}

static int end(void **state) {
    tw_game_destroy(game);
    return 0;
}

static const char *heard(void) {
    return tw_string_text(tw_single(tw_game_scene(game), Heard)->text);
}

static void messages_arrive_once_and_in_order_even_when_steps_run_again(void **state) {
    start(TW_SYSTEMS(listen));
    tw_sync_test *test = tw_sync_test_create(game, 4);
    for (int step = 1; step <= 9; step++) {
        for (int i = 0; step == 2 && i < 3; i++)
            tw_game_post_message(game, TW(Chat, tw_string_make("%c", 'a' + i)));
        if (step == 4)
            tw_game_post_message(game, TW(Ping));
        tw_failure failure;
        if (!tw_sync_test_step(test, &failure))
            fail_msg("%s", failure.text);
    }
    assert_string_equal(heard(), "a@2 b@2 c@2 pong@5 ");
    assert_string_equal(log_of_game.text, "");
    tw_sync_test_destroy(test);
}

static void the_host_pauses_and_resumes_the_game(void **state) {
    start(NULL);
    tw_game_post_message(game, TW(tw_system_pause, true));
    run_steps(game, 3);
    assert_true(tw_is_paused_by(tw_game_scene(game), TW_PAUSE_SYSTEM));
    tw_game_post_message(game, TW(tw_system_pause, false));
    run_steps(game, 2);
    assert_int_equal(tw_game_time(game)->scene_steps, 2);
}

static void post_from_a_step(tw_world *world) {
    tw_post_message(TW(Chat, tw_string_make("no")));
}

static void a_step_cannot_post(void **state) {
    start(TW_SYSTEMS(post_from_a_step, listen));
    run_steps(game, 3);
    assert_string_equal(heard(), "");
    assert_contains(log_of_game.text, "tw_post_message");
}

static void a_damaged_message_is_skipped(void **state) {
    start(TW_SYSTEMS(listen));
    tw_step_input input = {0};
    tw_game_post_message(game, TW(Chat, tw_string_make("a")));
    tw_game_post_message(game, TW(Chat, tw_string_make("b")));
    tw_game_step_live(game, &input);
    input.payloads.items[0].size--;
    tw_game_step_again(game, &input);
    assert_string_equal(heard(), "a@1 b@1 b@2 ");
    tw_step_input_free(&input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(messages_arrive_once_and_in_order_even_when_steps_run_again, end),
        cmocka_unit_test_teardown(the_host_pauses_and_resumes_the_game, end),
        cmocka_unit_test_teardown(a_step_cannot_post, end),
        cmocka_unit_test_teardown(a_damaged_message_is_skipped, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
