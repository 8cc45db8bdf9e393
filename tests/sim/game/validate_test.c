// The check of a game's scene records names each way in which they can be wrong.
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "trace.h"

TW_SCENE(menu, .enter = on_enter);
TASK(present_menu, tw_present("menu"));

static void unlink_subscene(void) {
    tw_game_edit_scene(game, 2)->beneath = 0;
}

static void strand_subscene(void) {
    tw_game_edit_scene(game, 1)->above = 0;
}

static void close_only_the_record(void) {
    strand_subscene();
    tw_game_edit_scene(game, 2)->role = TW_ROLE_NONE;
}

static void name_another_entity(void) {
    tw_game_edit_scene(game, 1)->self.entity = tw_game_entity();
}

static void dismiss_the_scene(void) {
    tw_errands_push(
        &tw_game_edit_progress(game)->queued,
        (tw_queued_change){.kind = TW_QUEUED_DISMISS, .world = tw_current_scene(game)->self});
}

static void run_a_transition_backwards(void) {
    tw_game_edit_progress(game)->transition_step = -1;
}

static void sink_the_state(void) {
    tw_game_edit_progress(game)->state_depth = 4;
}

static void each_kind_of_damage_is_named(void **state) {
    static const struct {
        void (*damage)(void);
        const char *message;
    } cases[] = {
        {unlink_subscene, "a stack of scenes is not linked both ways"},
        {strand_subscene, "a scene is neither dormant nor in a stack"},
        {close_only_the_record, "only one of world 2 and its record is open"},
        {name_another_entity, "the record of world 1 names a wrong world"},
        {dismiss_the_scene, "a queued change names a wrong world"},
        {run_a_transition_backwards, "a transition's kind or step is out of range"},
        {sink_the_state, "the state's depth is out of range"},
    };
    static const tw_system systems[] = {{.name = "task", .run = run_task}, {0}};
    start_game((tw_game_desc){.scene = &(const tw_scene_desc){.systems = systems}});
    step_with(present_menu);
    tw_snapshot *whole = tw_snapshot_create();
    tw_game_snapshot(game, whole);
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_failure failure;
        assert_true(tw_game_enter(game, __func__, TW_IN_STEP));
        cases[i].damage();
        tw_game_leave(game);
        assert_false(tw_game_validate(game, &failure));
        assert_string_equal(failure.text, cases[i].message);
        tw_game_restore(game, whole);
        assert_true(tw_game_validate(game, NULL));
    }
    tw_snapshot_destroy(whole);
    end_game(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(each_kind_of_damage_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
