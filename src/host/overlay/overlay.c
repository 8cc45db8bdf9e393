// Opens and closes the overlay, fits it to the window, steps its view, and carries out what that
// asks.
#include "host/overlay/internal.h"

#include "base/memory.h"
#include "host/overlay/clipboard.h"
#include "sim/game/game.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define DEAF_NS TW_SECOND_NS

enum {
    // The least room in which the panel is easy to use, in its own pixels.
    LEAST_WIDTH = 200,
    LEAST_HEIGHT = 170,
    MOST_STEPS_A_FRAME = 4,
};

// ---- Its own game ------------------------------------------------------------------------------

static void show(tw_world *world) {
    (void)world;
    tw_overlay_show(tw_context_current()->log.user);
}

/// It runs after the view, which keeps these for itself while its field is being edited.
static void close_on_back(tw_world *world) {
    (void)world;
    tw_overlay *self = tw_context_current()->log.user;
    if (self->is_open && (tw_key_pressed(TW_KEY_ESCAPE) || tw_pad_pressed(0, TW_PAD_EAST)))
        self->panel.command = TW_OVERLAY_CLOSE;
}

/// Drops faults in the program's descriptions, which the run's game has reported already, and
/// warnings about letters that a message has and the font lacks.
static void log_errors(const tw_log_entry *entry, void *user) {
    const tw_overlay *self = user;
    if (self->ui && entry->level == TW_LOG_ERROR)
        tw_log_print(entry);
}

static void follow_typing(tw_value request, void *user) {
    tw_overlay *self = user;
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (text)
        self->desc.run->filter.wants_text = text->on;
}

static void create_ui(tw_overlay *self) {
    static const tw_system systems[] = {{.name = "close_on_back", .run = close_on_back}, {0}};
    static const tw_scene_desc scene = {.view = show, .systems = systems};
    self->ui = tw_game_create(&(tw_game_desc){.scene = &scene,
                                              .screen.scaling = TW_SCALE_EXPAND,
                                              .theme = &tw_overlay_theme,
                                              .log = {.sink = log_errors, .user = self}},
                              NULL, NULL);
    assert(self->ui); // The run's game was made from the same registries.
    static const tw_observer typing = {.on_request = follow_typing};
    tw_game_add_observer(self->ui, &typing, self);
}

/// The font is sharp only at whole scales. A line is about 21 of a plain monitor's pixels high:
/// more on a screen so large that it is seen from afar, and less where the panel would not fit.
static float choose_scale(tw_vec2 size_px, float density) {
    float wanted = tw_max(tw_round(1.75f * density), tw_floor(tw_min(size_px.x, size_px.y) / 360));
    float most = tw_floor(tw_min(size_px.x / LEAST_WIDTH, size_px.y / LEAST_HEIGHT));
    return tw_max(tw_min(wanted, most), 1);
}

static void fit_ui(tw_overlay *self) {
    if (!self->ui)
        create_ui(self);
    const tw_run_state *run = self->desc.run;
    tw_vec2 size_px = {tw_max((float)run->width_px, 1), tw_max((float)run->height_px, 1)};
    self->scale = choose_scale(size_px, self->display.density);
    self->size = tw_vec2_scale(size_px, 1 / self->scale);
    tw_canvas_resize_screen(tw_game_canvas(self->ui), (int)self->size.x, (int)self->size.y);
    tw_game_post(self->ui, &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = self->size});
}

// ---- Opening and closing -----------------------------------------------------------------------

static void set_open(tw_overlay *self, bool is_open) {
    if (is_open == self->is_open)
        return;
    self->is_open = self->desc.run->filter.is_modal = is_open;
    self->panel = (tw_overlay_panel){0};
    self->notices.news_count = 0;
    tw_overlay_display_set_open(is_open);
    fit_ui(self);
    // Whichever loses the devices will not hear of their release.
    tw_game_post(is_open ? self->desc.run->game : self->ui,
                 &(tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
    tw_game_post(self->ui, &(tw_input_event){.kind = TW_INPUT_FOCUS, .on = is_open});
    tw_game_step(self->ui); // The next event may come before a frame, and needs the widgets.
}

void tw_overlay_toggle(tw_overlay *overlay) {
    if (overlay->is_open && tw_overlay_is_farewell(overlay))
        overlay->desc.calls.quit(overlay->desc.calls.user);
    else
        set_open(overlay, !overlay->is_open);
}

// ---- What the view asks ------------------------------------------------------------------------

/// Without the spaces around it, or the line breaks that a chat or a mail may have put into it.
static char *tidy(char *text) {
    size_t length = 0;
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at >= ' ' && *at != 0x7f)
            text[length++] = *at;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    text[length] = '\0';
    return text + strspn(text, " ");
}

static void take_pasted(tw_overlay *self) {
    tw_overlay_panel *panel = &self->panel;
    char pasted[4 * TW_INVITATION_SIZE];
    if (!tw_clipboard_take(pasted, sizeof pasted))
        return;
    const char *text = tidy(pasted);
    size_t length = strlen(text);
    panel->paste_problem =
        length == 0 ? "Nothing came from the clipboard. Copy the invitation, then press Ctrl+V."
        : length >= sizeof panel->entry ? "What was pasted is too long to be an invitation."
                                        : NULL;
    if (panel->paste_problem)
        return;
    memcpy(panel->entry, text, length + 1);
    panel->is_entry_hidden = true;
    panel->paste_count++;
    tw_game_step(self->ui); // So that the next key finds the focus on "Join".
}

static void carry_out(tw_overlay *self, tw_overlay_command command) {
    const tw_overlay_calls *calls = &self->desc.calls;
    tw_overlay_panel *panel = &self->panel;
    switch (command) {
    case TW_OVERLAY_NOTHING: break;
    case TW_OVERLAY_CLOSE: tw_overlay_toggle(self); break;
    case TW_OVERLAY_HOST:
        *panel = (tw_overlay_panel){0};
        calls->host(calls->user);
        break;
    case TW_OVERLAY_JOIN:
    case TW_OVERLAY_WATCH:
        panel->is_joining = true;
        panel->paste_problem = NULL;
        (command == TW_OVERLAY_JOIN ? calls->join : calls->watch)(calls->user, tidy(panel->entry));
        break;
    case TW_OVERLAY_LEAVE:
        panel->is_joining = panel->shows_invitation = panel->has_copied = false;
        calls->leave(calls->user);
        if (calls->quit)
            calls->quit(calls->user);
        break;
    case TW_OVERLAY_COPY:
        panel->has_copied = true;
        calls->copy(calls->user);
        break;
    case TW_OVERLAY_PASTE: tw_clipboard_ask(); break;
    }
}

void tw_overlay_step(tw_overlay *overlay) {
    if (overlay->is_open)
        take_pasted(overlay);
    tw_game_step(overlay->ui);
    tw_overlay_command command = overlay->panel.command;
    overlay->panel.command = TW_OVERLAY_NOTHING;
    carry_out(overlay, command);
}

// ---- A frame -----------------------------------------------------------------------------------

static void greet(tw_overlay *self) {
    char hint[TW_NOTICE_SIZE];
    (void)snprintf(hint, sizeof hint, "Online play: press %s%s",
                   self->display.has_button ? "the globe or F2" : "F2",
                   self->has_pad ? ", or click both sticks" : "");
    tw_notices_add(&self->notices, hint, false, self->now_ns);
    tw_overlay_display_set_open(self->is_open);
}

bool tw_overlay_update(tw_overlay *overlay, tw_overlay_display display, int64_t now_ns) {
    const tw_match_status *status = overlay->desc.status;
    overlay->display = display;
    overlay->now_ns = now_ns;
    if (!overlay->has_begun)
        greet(overlay);
    overlay->has_begun = true;

    if (overlay->panel.is_joining && status->phase != TW_MATCH_OFFLINE &&
        status->phase != TW_MATCH_CONNECTING)
        set_open(overlay, false);
    if (tw_overlay_is_farewell(overlay) && !overlay->is_open) {
        overlay->deaf_until_ns = now_ns + DEAF_NS;
        set_open(overlay, true);
    }
    tw_notices_update(&overlay->notices, status, now_ns);
    if (!overlay->is_open && overlay->notices.news_count == 0 && !overlay->notices.standing.text[0])
        return false;

    fit_ui(overlay);
    int due = tw_game_begin_frame(overlay->ui, now_ns);
    for (int i = 0; i == 0 || (i < due && i < MOST_STEPS_A_FRAME); i++)
        tw_overlay_step(overlay);
    return true;
}

bool tw_overlay_prepare(tw_overlay *overlay, tw_window *window, int64_t now_ns,
                        tw_failure *failure) {
    const tw_run_state *run = overlay->desc.run;
    tw_renderer *renderer = tw_window_renderer(window);
    if (tw_renderer_has_overlay(renderer)) {
        set_open(overlay, false);
        return true;
    }
    tw_rect whole = tw_xywh(0, 0, (float)run->width_px, (float)run->height_px);
    return !tw_overlay_update(overlay, tw_overlay_display_of(window), now_ns) ||
           tw_renderer_prepare_overlay(renderer, whole, overlay->ui, run->width_px, run->height_px,
                                       failure);
}

tw_overlay *tw_overlay_create(const tw_overlay_desc *desc) {
    assert(!desc->run->filter.take);
    tw_overlay *overlay = TW_NEW(tw_overlay);
    overlay->desc = *desc;
    desc->run->filter = (tw_input_filter){.take = tw_overlay_take_event, .user = overlay};
    return overlay;
}

void tw_overlay_destroy(tw_overlay *overlay) {
    if (!overlay)
        return;
    tw_game_destroy(overlay->ui);
    overlay->desc.run->filter = (tw_input_filter){0};
    tw_free(overlay);
}
