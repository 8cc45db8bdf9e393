// What a walk can see on the screen: the text that is drawn, for `expect text`, and the place of a
// widget, for `click "Label"`.
#include "base/names.h"
#include "play/walk/internal.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"
#include "sim/ui/sharing.h"
#include <math.h>
#include <string.h>

void tw_walk_screen_size(const tw_game *game, int *width, int *height) {
    tw_vec2 size = tw_input_get_state(tw_game_input(game))->viewport.size;
    *width = (int)tw_clamp(ceilf(size.x), 1, TW_MAX_IMAGE_SIDE);
    *height = (int)tw_clamp(ceilf(size.y), 1, TW_MAX_IMAGE_SIDE);
}

static bool is_letter_or_digit(char character) {
    int letter = character | ' ';
    return (character >= '0' && character <= '9') || (letter >= 'a' && letter <= 'z');
}

/// "Score 10" is not in "Score 100".
static bool has_words(const char *text, const char *words) {
    size_t length = strlen(words);
    for (const char *at = strstr(text, words); at && *at; at = strstr(at + 1, words))
        if (!(at > text && is_letter_or_digit(at[-1]) && is_letter_or_digit(at[0])) &&
            !(is_letter_or_digit(at[length - 1]) && is_letter_or_digit(at[length])))
            return true;
    return false;
}

bool tw_walk_sees_text(tw_walk *walk, tw_game *game, const char *wanted, tw_failure *actual) {
    int width, height;
    tw_walk_screen_size(game, &width, &height);
    tw_buffer *scratch = &walk->scratch;
    scratch->size = 0;
    tw_canvas_transcribe(tw_game_canvas(game), scratch);
    tw_game_draw(game, width, height, 1);
    tw_canvas_transcribe(tw_game_canvas(game), NULL);

    tw_nearest nearest = {.wanted = wanted};
    int count = 0;
    for (size_t offset = 0; offset < scratch->size; count++) {
        const char *text = (const char *)scratch->bytes + offset;
        if (has_words(text, wanted))
            return !tw_fail(actual, "the screen shows \"%s\"", text);
        tw_nearest_offer(&nearest, text);
        offset += strlen(text) + 1;
    }
    if (count == 0)
        return tw_fail(actual, "the screen shows no text");
    return tw_fail(actual, "the %s text on the screen is \"%s\"", count > 1 ? "nearest" : "only",
                   nearest.name);
}

typedef struct search {
    const tw_walk_target *target;
    tw_nearest nearest;
    int matches;
    const char *obstacle; ///< Why one with the right label will not do.
    const tw_ui_view *view;
    const tw_ui_node *node;
} search;

static const char *obstacle_to_using(const tw_ui_shared_view *shared, const tw_ui_node *node) {
    const tw_ui_view *view = shared->view;
    if (!tw_ui_is_control(node->kind))
        return "is only a label, and takes no input";
    if (node->is_disabled)
        return "is disabled";
    const tw_ui_spot *spot = tw_ui_spots_at(view->spots, node->spot);
    if (view->is_covered || !spot->is_usable)
        return "is behind a dialog or a subscene";
    int machine = tw_viewing_machine();
    if (tw_ui_is_for_pointer(shared, node->spot, machine))
        return NULL;
    if (machine == TW_NO_SEAT)
        return "takes no input from a spectator";
    if ((shared->sharing.in_modal >> machine & 1) && (spot->player < 0 || spot->player == machine))
        return "is behind a dialog";
    return tw_format("is another player's, and the pointer is player %d's", machine);
}

static void search_view(search *self, const tw_ui_shared_view *shared) {
    const tw_ui_view *view = shared->view;
    int machine = tw_viewing_machine();
    const char *texts = tw_ui_text_data(view->looks.text);
    TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes) {
        if (node->text == 0 || !tw_ui_shows_node(shared, node, machine))
            continue;
        const char *label =
            node->is_plain ? texts + node->text : tw_markup_to_text(texts + node->text);
        tw_nearest_offer(&self->nearest, label);
        if (self->node || strcmp(label, self->target->label) != 0)
            continue;
        const char *obstacle =
            self->target->must_take_input ? obstacle_to_using(shared, node) : NULL;
        if (obstacle && (!self->obstacle || tw_ui_is_control(node->kind)))
            self->obstacle = obstacle;
        if (!obstacle && self->matches++ == self->target->skip) {
            self->view = view;
            self->node = node;
        }
    }
}

static tw_walk_status explain(const search *self, tw_failure *failure) {
    const char *label = self->target->label;
    if (self->matches > 0)
        tw_fail(failure, "expected %d widgets \"%s\", but found %d", self->target->skip + 1, label,
                self->matches);
    else if (self->obstacle)
        tw_fail(failure, "\"%s\" %s", label, self->obstacle);
    else if (self->nearest.name)
        tw_fail(failure, "there is no widget \"%s\"; the nearest is \"%s\"", label,
                self->nearest.name);
    else
        tw_fail(failure, "there is no widget \"%s\"; none with a label is shown", label);
    return self->matches > 0 || self->obstacle ? TW_WALK_FAILED : TW_WALK_INVALID;
}

static tw_vec2 middle(tw_rect rect) {
    return tw_xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static bool has_area(tw_rect rect) {
    return rect.width > 0 && rect.height > 0;
}

/// Turns the wheel over the innermost list that hides `rect` and can itself be seen. Returns false
/// if the lists are at rest, and there is none.
static bool scroll_towards(tw_game *game, const tw_ui_view *view, int list, tw_rect rect) {
    const tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    for (int i = list; i != TW_UI_NONE; i = spots[i].list)
        if (spots[i].scroll != spots[i].scroll_goal)
            return true;
    for (; list != TW_UI_NONE; list = spots[list].list) {
        const tw_ui_spot *spot = &spots[list];
        tw_rect seen = tw_ui_overlap(spot->rect, spot->clip);
        float distance = middle(rect).y - middle(spot->rect).y;
        if (tw_abs(distance) < spot->rect.height / 2 - 1)
            continue;
        if (!has_area(seen)) {
            rect = spot->rect;
            continue;
        }
        // Over the scroll bar, no list inside this one takes the wheel.
        tw_vec2 bar = {seen.x + seen.width - tw_ui_gutter() / 2, middle(seen).y};
        tw_vec2 notches = {0, distance / tw_ui_notch_distance()};
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = bar});
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_WHEEL, .xy = notches});
        return true;
    }
    return false;
}

tw_walk_status tw_walk_find_widget(tw_game *game, const tw_walk_target *target, tw_vec2 *point,
                                   tw_failure *failure) {
    search self = {.target = target, .nearest.wanted = target->label};
    for (int i = 0; tw_world_in_reach(game, i); i++) {
        tw_ui_shared_view shared;
        for (int layer = TW_UI_LAYER_COUNT; layer-- > 0;)
            if (tw_ui_open_view(tw_world_in_reach(game, i), (tw_ui_layer)layer, &shared))
                search_view(&self, &shared);
    }
    if (!self.node)
        return explain(&self, failure);

    const tw_ui_node *node = self.node;
    if (node->spot != TW_UI_NONE &&
        scroll_towards(game, self.view, tw_ui_spots_at(self.view->spots, node->spot)->list,
                       node->rect))
        return TW_WALK_RUNNING;
    tw_vec2 screen = tw_input_get_state(tw_game_input(game))->viewport.size;
    tw_rect seen =
        tw_ui_overlap(tw_ui_overlap(node->rect, node->clip), tw_xywh(0, 0, screen.x, screen.y));
    *point = middle(seen);
    if (has_area(seen))
        return TW_WALK_PASSED;
    tw_fail(failure, "\"%s\" is out of sight", target->label);
    return TW_WALK_FAILED;
}
