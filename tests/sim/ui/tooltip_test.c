// When a tooltip is drawn, and where, as the draw list shows it.
#include "screen.h"
#include "sim/draw/batcher.h"
#include "sim/game/game.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    DELAY_STEPS = 30, // The theme's half a second.
    FADE_STEPS = 10,
    TIP_LETTERS = 53,
};

// Its letters are the only ones in this colour, and it is too long for one line.
#define TIP "[color=#ff00ff]Trades all of your coins for one more life, if you have room for it[/]"

static const tw_bounds whole_screen = {{0, 0}, {WIDTH, HEIGHT}};
static tw_anchor anchor;

static void one_button(tw_world *world) {
    tw_button("Buy", .anchor = anchor, .tooltip = tw_markup(TIP));
}

/// What a picture shows of the tooltip.
typedef struct {
    int letters;
    float opacity;
    tw_bounds text, box;
} drawn_tip;

static drawn_tip draw_tip(void) {
    const tw_draw_list *list = tw_game_draw(game, WIDTH, HEIGHT, 1);
    drawn_tip tip = {0};
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next)
        for (const tw_quad *quad = chunk->quads; quad < chunk->quads + chunk->count; quad++) {
            tw_bounds bounds = tw_quad_bounds(quad);
            if (quad->kind == TW_QUAD_BOX && tip.letters == 0)
                tip.box = bounds; // The last one before the letters is its border.
            if (quad->kind != TW_QUAD_GLYPH || quad->color.r != 1 || quad->color.g != 0)
                continue;
            tip.text = tip.letters++ == 0 ? bounds : tw_bounds_union(tip.text, bounds);
            tip.opacity = quad->color.a;
        }
    return tip;
}

static void hover_at(tw_anchor place) {
    anchor = place;
    start(one_button);
    wait_steps(1);
    // Only a pointer that has moved takes the tooltip from the focus.
    point_at(tw_xy(WIDTH / 2.0f, HEIGHT / 2.0f));
    point_at(tw_xy(WIDTH / 2.0f + 1, HEIGHT / 2.0f));
    wait_steps(2 * DELAY_STEPS);
    assert_int_equal(draw_tip().letters, 0);
    point_at(middle_of("Buy"));
}

static void a_tooltip_fades_in_after_a_wait_and_leaves_with_the_pointer(void **state) {
    hover_at(TW_TOP_LEFT);
    wait_steps(DELAY_STEPS - 2);
    assert_int_equal(draw_tip().letters, 0);
    wait_steps(5);
    assert_true(draw_tip().opacity > 0 && draw_tip().opacity < 1);
    wait_steps(FADE_STEPS);
    assert_int_equal(draw_tip().letters, TIP_LETTERS);
    assert_near(draw_tip().opacity, 1, 1e-6);

    point_at(tw_xy(WIDTH - 1, HEIGHT - 1));
    assert_int_equal(draw_tip().letters, 0);
}

static void a_tooltip_stays_on_the_screen_and_off_its_widget(void **state) {
    const tw_anchor corners[] = {TW_TOP_LEFT, TW_TOP_RIGHT, TW_BOTTOM_LEFT, TW_BOTTOM_RIGHT};
    for (int i = 0; i < TW_COUNT(corners); i++) {
        hover_at(corners[i]);
        wait_steps(DELAY_STEPS + FADE_STEPS);
        drawn_tip tip = draw_tip();
        assert_int_equal(tip.letters, TIP_LETTERS);
        assert_true(tw_bounds_contain(tip.box, tip.text));
        assert_true(tw_bounds_contain(whole_screen, tip.box));
        assert_false(tw_bounds_overlap(tip.box, tw_bounds_of_rect(widget("Buy").rect)));
    }
}

static void a_focused_widgets_tooltip_is_at_the_far_edge_of_the_screen(void **state) {
    for (int is_low = 0; is_low < 2; is_low++) {
        anchor = is_low ? TW_BOTTOM_LEFT : TW_TOP_LEFT;
        start(one_button);
        wait_steps(2 * DELAY_STEPS);
        drawn_tip tip = draw_tip();
        assert_int_equal(tip.letters, TIP_LETTERS);
        assert_true(tw_bounds_contain(whole_screen, tip.box));
        assert_true(is_low ? tip.box.high.y < HEIGHT / 2.0f : tip.box.low.y > HEIGHT / 2.0f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_tooltip_fades_in_after_a_wait_and_leaves_with_the_pointer),
        UI_TEST(a_tooltip_stays_on_the_screen_and_off_its_widget),
        UI_TEST(a_focused_widgets_tooltip_is_at_the_far_edge_of_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
