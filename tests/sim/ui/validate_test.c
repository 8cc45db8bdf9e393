// A stored view is valid as a step leaves it, and each kind of damage is named.
#include "screen.h"
#include "sim/ui/view.h"

/// Nodes: the screen, a panel, a list, a button. Spots: the last three.
static void menu(tw_world *world) {
    TW_PANEL() {
        TW_SCROLL(.height = 100) {
            tw_button("Play");
        }
    }
}

static tw_ui_view *start_menu(void) {
    start(menu);
    wait_steps(1);
    tw_ui_view *view =
        &tw_single((tw_world *)tw_game_scene(game), tw_interface)->layers[TW_UI_SCENE];
    assert_true(tw_ui_view_validate(view, NULL));
    return view;
}

static void assert_invalid_with(const tw_ui_view *view, int *field, int value, const char *words) {
    int before = *field;
    *field = value;
    tw_failure failure;
    assert_false(tw_ui_view_validate(view, &failure));
    assert_non_null(strstr(failure.text, words));
    *field = before;
}

static void an_index_out_of_range_is_named(void **state) {
    tw_ui_view *view = start_menu();
    assert_invalid_with(view, &tw_ui_spots_at(view->spots, 1)->list, 1, "spot 1");
    assert_invalid_with(view, &view->focus[0], 3, "player 0");
    assert_invalid_with(view, &view->hovered, -2, "hovered");
    assert_invalid_with(view, &view->caret, -1, "caret");
    assert_invalid_with(view, &tw_ui_nodes_at(view->looks.nodes, 3)->text, 99, "text offset");
    assert_invalid_with(view, &view->looks.tip_spot, 3, "tooltip");
    view->grips[1] = (tw_ui_grip){.hold = TW_HOLD_WIDGET, .finger = TW_UI_NONE};
    assert_invalid_with(view, &view->grips[1].spot, TW_UI_NONE, "grip 1");
}

// Tab could otherwise search for ever for a widget that takes the focus.
static void the_focus_cannot_be_on_a_panel(void **state) {
    tw_ui_view *view = start_menu();
    assert_invalid_with(view, &view->focus[0], 0, "player 0");
}

// Drawing its scroll bar reads the spot.
static void a_list_must_have_a_spot(void **state) {
    tw_ui_view *view = start_menu();
    assert_invalid_with(view, &tw_ui_nodes_at(view->looks.nodes, 2)->spot, TW_UI_NONE, "node");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(an_index_out_of_range_is_named),
        UI_TEST(the_focus_cannot_be_on_a_panel),
        UI_TEST(a_list_must_have_a_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
