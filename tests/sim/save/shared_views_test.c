// A slot that was saved in a match, with a guest in the middle of typing, is loaded offline.
#define _XOPEN_SOURCE 700
#include "disk.h"
#include "sim/ui/sharing.h"
#include "support/machines.h"

typedef struct {
    char name[8];
    int presses;
} Form;
TW_COMPONENT(Form, name, presses);

static void enter(tw_world *world) {
    tw_spawn(world, TW(Form));
}

static void form(tw_world *world) {
    Form *model = tw_single(world, Form);
    tw_text_field("Name", &model->name, .player = 1);
    model->presses += tw_button("Go");
}

TW_SCENE(Lobby, .enter = enter, .view = form);
TW_STATE(Waiting, .scene = "Lobby");

static tw_interface_sharing *sharing_of(tw_game *game) {
    return tw_single((tw_world *)tw_game_scene(game), tw_interface_sharing);
}

static tw_game *start_with_a_guest_typing(void) {
    tw_game *game = start((tw_game_desc){.state = "Waiting"});
    seat_machine(game, 0, TW_NO_SEAT);
    seat_machine(game, 1, TW_NO_SEAT);
    run_steps(game, 1);
    post_button(game, 1, tw_name_hash("confirm"), true);
    run_steps(game, 1);
    assert_int_equal(tw_game_typing_players(game), 1 << 1);
    return game;
}

/// Saves the match and ends it, and returns an offline game that has just loaded that.
static tw_game *load_offline(tw_game *match) {
    assert_true(tw_game_save(match, "match", NULL));
    tw_game_destroy(match);
    tw_game *game = start((tw_game_desc){.state = "Waiting"});
    load(game, "match");
    assert_non_null(tw_game_draw(game, 320, 180, 1));
    return game;
}

static void the_guests_editing_ends_and_the_menu_works(void **state) {
    tw_game *game = load_offline(start_with_a_guest_typing());
    post_action(game, "confirm", 1);
    run_steps(game, 2);
    assert_int_equal(tw_single(tw_game_scene(game), Form)->presses, 1);
    assert_int_equal(tw_game_typing_players(game), 0);
    assert_null(sharing_of(game));
    assert_int_equal(tw_game_error_count(game), 0);
    tw_game_destroy(game);
}

static void a_spot_that_does_not_exist_is_dropped_on_loading(void **state) {
    tw_game *match = start_with_a_guest_typing();
    sharing_of(match)->layers[TW_UI_SCENE].machines[1].engaged = 1000;
    tw_game *game = load_offline(match);
    assert_false(sharing_of(game)->layers[TW_UI_SCENE].is_used);
    run_steps(game, 1);
    assert_int_equal(tw_game_error_count(game), 0);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_guests_editing_ends_and_the_menu_works),
        TEST(a_spot_that_does_not_exist_is_dropped_on_loading),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tw_folder_storage_destroy(storage);
    return failures;
}
