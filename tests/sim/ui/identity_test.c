// Knowing a widget again in a long list that changes.
#include "screen.h"

enum {
    ROWS = 200
};

static int focused_row, focused_rows;

static void note_focus(int row) {
    if (row == 0)
        focused_rows = 0;
    if (tw_last_widget().has_focus) {
        focused_row = row;
        focused_rows++;
    }
}

/// Leaves the focus on row 3, and then turns the page.
static void go_down_and_change(void (*view)(tw_world *)) {
    start(view);
    for (int i = 0; i < 3; i++)
        tap(TW_KEY_DOWN);
    model()->page = 1;
    tw_game_step(game);
}

static void ticking(tw_world *world) {
    TW_SCROLL(.height = 100) {
        for (int i = 0; i < ROWS; i++) {
            tw_button(tw_format("%d at %d", i, (int)tw_time()->step));
            note_focus(i);
        }
    }
}

static void focus_stays_on_a_row_whose_label_changes_in_every_step(void **state) {
    go_down_and_change(ticking);
    assert_focus(tw_format("3 at %d", (int)tw_time()->step));
    assert_int_equal(focused_row, 3);
    assert_int_equal(focused_rows, 1);
}

static void reversing(tw_world *world) {
    TW_SCROLL(.height = 100) {
        for (int i = 0; i < ROWS; i++) {
            tw_button(tw_format("Row %d", model()->page ? ROWS - 1 - i : i));
            note_focus(i);
        }
    }
}

static void focus_follows_a_row_to_the_other_end(void **state) {
    go_down_and_change(reversing);
    assert_int_equal(focused_row, ROWS - 4);
    tw_game_step(game);
    assert_int_equal(focused_row, ROWS - 4);
    assert_int_equal(focused_rows, 1);
}

static void rewrapped(tw_world *world) {
    int box = tw_begin_box_with(model()->page ? TW_WIDGET_PANEL : TW_WIDGET_COLUMN, 0, NULL);
    for (int i = 0; i < 6; i++) {
        tw_button("Buy");
        note_focus(i);
    }
    tw_end_box(box);
}

static void rows_with_one_label_keep_their_order_in_a_new_container(void **state) {
    go_down_and_change(rewrapped);
    tw_game_step(game);
    assert_int_equal(focused_row, 3);
    assert_int_equal(focused_rows, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(focus_stays_on_a_row_whose_label_changes_in_every_step),
        UI_TEST(focus_follows_a_row_to_the_other_end),
        UI_TEST(rows_with_one_label_keep_their_order_in_a_new_container),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
