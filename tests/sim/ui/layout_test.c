// Where containers put their widgets, and how large they make them.
#include "screen.h"

// The screen is 320 by 180, with a margin of 4.
#define assert_rect(label, left, top, across, down)                                               \
    (assert_near(widget(label).rect.x, left, 0.01), assert_near(widget(label).rect.y, top, 0.01), \
     assert_near(widget(label).rect.width, across, 0.01),                                         \
     assert_near(widget(label).rect.height, down, 0.01))

static void corners(tw_world *world) {
    tw_label("a", .width = 20, .height = 10, .anchor = TW_TOP_LEFT);
    tw_label("b", .width = 20, .height = 10, .anchor = TW_BOTTOM_RIGHT, .offset = {-5, 1});
    tw_label("c", .anchor = TW_FILL);
    tw_label("d", .width = 40, .height = 10);
    tw_label("e", .width = 20, .height = 11);
}

static void anchors_go_to_the_screens_edges_and_the_rest_to_its_middle(void **state) {
    start(corners);
    assert_rect("a", 4, 4, 20, 10);
    assert_rect("b", 291, 167, 20, 10);
    assert_rect("c", 0, 0, 320, 180);
    assert_rect("d", 140, 78, 40, 10);
    assert_rect("e", 150, 91, 20, 11);

    post(.kind = TW_INPUT_VIEWPORT, .xy = {400, 200});
    wait_steps(1);
    assert_rect("b", 371, 187, 20, 10);
}

static void nested(tw_world *world) {
    TW_COLUMN(.anchor = TW_TOP_LEFT, .padding = 6, .gap = 2) {
        TW_ROW(.gap = 5) {
            tw_label("a", .width = 30, .height = 20);
            tw_label("b", .width = 40, .height = 10);
        }
        tw_label("c");
        tw_label("d", .width = 10, .anchor = TW_RIGHT);
    }
}

static void containers_fit_their_children_and_columns_stretch_them(void **state) {
    start(nested);
    assert_rect("a", 10, 10, 30, 20);
    assert_rect("b", 45, 15, 40, 10);
    assert_rect("c", 10, 32, 75, 12);
    assert_rect("d", 75, 46, 10, 12);
}

static void growing(tw_world *world) {
    TW_COLUMN(.anchor = TW_TOP_LEFT, .width = 200, .gap = 0) {
        TW_ROW(.gap = 10) {
            tw_label("a", .width = 30);
            tw_label("b", .grow = 1);
            tw_label("c", .grow = 2);
        }
        TW_ROW(.gap = 0) {
            tw_label("d", .grow = 1, .width = 150);
            tw_label("e", .grow = 1);
        }
        TW_ROW(.gap = 0) {
            tw_spacer();
            tw_label("f", .width = 20);
        }
    }
}

static void growers_share_the_room_by_weight_unless_one_needs_more(void **state) {
    start(growing);
    assert_rect("b", 44, 4, 50, 12);
    assert_rect("c", 104, 4, 100, 12);
    assert_rect("e", 154, 16, 50, 12);
    assert_rect("f", 184, 28, 20, 12);
}

static void cells_and_overlay(tw_world *world) {
    TW_CELLS(2, .anchor = TW_TOP_LEFT, .gap = 2) {
        tw_label("a", .width = 30, .height = 20);
        tw_label("b");
        tw_label("c");
    }
    TW_OVERLAY(.anchor = TW_BOTTOM_LEFT) {
        tw_label("under", .width = 60, .height = 40);
        tw_label("d", .width = 10, .anchor = TW_CENTER);
    }
}

static void cells_are_equally_wide_and_an_overlay_is_as_large_as_its_largest(void **state) {
    start(cells_and_overlay);
    assert_rect("b", 36, 4, 30, 20);
    assert_rect("c", 4, 26, 30, 12);
    assert_rect("d", 29, 150, 10, 12);
}

static void wrapping(tw_world *world) {
    TW_COLUMN(.anchor = TW_TOP_LEFT, .width = tw_text_size(12, "aaaa aaaa").x + 12, .gap = 0) {
        TW_ROW(.gap = 0) {
            tw_shape_box(.width = 10, .height = 10);
            tw_label(tw_markup("aaaa aaaa [color=red]aaaa[/] aaaa aaaa"));
        }
        tw_label("[color=red]", .width = 100);
    }
}

static void a_label_wraps_to_the_room_that_it_gets_and_moves_what_follows(void **state) {
    start(wrapping);
    assert_near(widget("aaaa aaaa aaaa aaaa aaaa").rect.height, 36, 0);
    assert_near(widget("[color=red]").rect.y, 40, 0);
}

static void too_tall(tw_world *world) {
    TW_PANEL(.gap = 0) {
        tw_label("head");
        TW_SCROLL(.gap = 0) {
            for (int i = 0; i < 100; i++)
                tw_label(tw_format("%d", i));
        }
        tw_label("foot");
    }
}

static void a_list_gives_way_so_that_its_panel_fits_the_screen(void **state) {
    start(too_tall);
    assert_near(widget("head").rect.y, 12, 0.01);
    assert_near(widget("foot").rect.y, 156, 0.01);
    assert_true(shows("10"));
    assert_false(shows("12"));
}

static void bars(tw_world *world) {
    tw_progress_bar(25, .max = 100);
    tw_progress_bar(7);
    tw_progress_bar(tw_sqrt(-1), .width = tw_sqrt(-1), .offset = {tw_sqrt(-1), 0});
    tw_image_box(tw_image("sheet.png"), .region = {0, 0, 10, 5}, .width = 40);
    tw_shape_box(.width = -3);
}

static void values_and_sizes_are_kept_in_range(void **state) {
    start(bars);
    const tw_shown_widget *shown;
    assert_int_equal(tw_shown_widgets(tw_game_scene(game), &shown), 4);
    assert_near(shown[0].value, 0.25, 0);
    assert_near(shown[1].value, 1, 0);
    assert_near(shown[2].value, 0, 0);
    assert_near(shown[2].rect.x, shown[0].rect.x, 0);
    assert_near(shown[3].rect.height, 20, 0);
}

static void one_label(tw_world *world) {
    tw_label("a", .anchor = TW_TOP_LEFT);
}

static void the_theme_sets_sizes(void **state) {
    static const tw_theme theme = {TW_DEFAULTS_(tw_theme).text_size = 24, .padding = 20};
    static const tw_scene_desc scene = {.view = one_label};
    start_with((tw_game_desc){.scene = &scene, .theme = &theme});
    assert_rect("a", 10, 10, tw_text_size(24, "a").x, 24);
}

static void narrow_form(tw_world *world) {
    TW_COLUMN(.width = 70, .anchor = TW_TOP_LEFT) {
        tw_text_field("a", &model()->name);
        tw_slider("b", &model()->volume);
        tw_binding_button("c", "fire", TW_BINDING_KEY);
    }
}

static void tracks_narrow_to_stay_inside_their_container(void **state) {
    start(narrow_form);
    assert_near(widget("a").rect.width, 70, 0);
    assert_near(widget("b").rect.width, 70, 0);
    assert_near(widget("c").rect.width, 70, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(anchors_go_to_the_screens_edges_and_the_rest_to_its_middle),
        UI_TEST(containers_fit_their_children_and_columns_stretch_them),
        UI_TEST(growers_share_the_room_by_weight_unless_one_needs_more),
        UI_TEST(cells_are_equally_wide_and_an_overlay_is_as_large_as_its_largest),
        UI_TEST(a_label_wraps_to_the_room_that_it_gets_and_moves_what_follows),
        UI_TEST(a_list_gives_way_so_that_its_panel_fits_the_screen),
        UI_TEST(tracks_narrow_to_stay_inside_their_container),
        UI_TEST(values_and_sizes_are_kept_in_range),
        UI_TEST(the_theme_sets_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
