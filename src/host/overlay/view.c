// The overlay's widgets: the panel while it is open, and otherwise the notices. A label is plain
// text unless it comes from `tw_markup`, which nothing here calls.
#include "host/overlay/clipboard.h"
#include "host/overlay/internal.h"

enum {
    PANEL_WIDTH = 260,
    MARGIN = 4,
    ROOMY_HEIGHT = 220,
};

const tw_theme tw_overlay_theme = {
    .text_size = 12,
    .padding = 8,
    .gap = 3,
    .radius = 3,
    .line = 1,
    .text = {0.93f, 0.95f, 0.99f, 1},
    .faint_text = {0.62f, 0.67f, 0.78f, 1},
    .panel = {0.075f, 0.09f, 0.15f, 1},
    .control = {0.17f, 0.2f, 0.31f, 1},
    .well = {0.03f, 0.04f, 0.075f, 1},
    .outline = {0.62f, 0.7f, 1, 0.2f},
    .accent = {0.3f, 0.68f, 1, 1},
    .fade_seconds = 0.08f,
    .tooltip_seconds = 0.5f,
};

#define FAINT (tw_overlay_theme.faint_text)
#define WARNING ((tw_color){1, 0.76f, 0.35f, 1})

static tw_color color_of(const tw_notice *notice) {
    return notice->is_warning ? WARNING : tw_overlay_theme.text;
}

static void ask_if(tw_overlay *self, bool is_pressed, tw_overlay_command command) {
    if (is_pressed)
        self->panel.command = command;
}

/// Where there is room, controls are high enough for a finger.
static float control_padding(const tw_overlay *self) {
    return self->size.y >= ROOMY_HEIGHT ? 5 : TW_AUTO;
}

#define BUTTON(self, ...) tw_button(__VA_ARGS__, .padding = control_padding(self))

// ---- Notices -----------------------------------------------------------------------------------

static void show_notice(const tw_notice *notice) {
    TW_PANEL(.anchor = TW_CENTER, .padding = 3, .fill = tw_fade(tw_overlay_theme.panel, 0.88f)) {
        tw_label(notice->text, .color = color_of(notice), .align = TW_CENTER);
    }
}

static void show_notices(const tw_overlay *self) {
    const tw_notices *notices = &self->notices;
    TW_COLUMN(.anchor = TW_BOTTOM, .gap = 2) {
        for (int i = 0; i < notices->news_count; i++)
            show_notice(&notices->news[i]);
        if (notices->standing.text[0])
            show_notice(&notices->standing);
    }
}

// ---- With no match -----------------------------------------------------------------------------

static void show_entry(tw_overlay *self) {
    tw_overlay_panel *panel = &self->panel;
    TW_ROW() {
        if (panel->is_entry_hidden) {
            tw_label("Pasted, and hidden", .grow = 1);
            panel->is_entry_hidden = !BUTTON(self, "Edit");
        } else {
            tw_text_field("", &panel->entry, .id = "entry", .grow = 1, .hint = "Invitation or link",
                          .padding = control_padding(self), .max_length = TW_INVITATION_SIZE - 1);
            ask_if(self, tw_last_widget().was_submitted && panel->entry[0], TW_OVERLAY_JOIN);
        }
        ask_if(self, BUTTON(self, "Paste"), TW_OVERLAY_PASTE);
    }
    if (panel->paste_problem)
        tw_label(panel->paste_problem, .color = WARNING);
}

static void show_ways_in(tw_overlay *self) {
    bool has_entry = self->panel.entry[0];
    ask_if(self, BUTTON(self, "Host a match", .first_focus = !has_entry), TW_OVERLAY_HOST);
    tw_label("Or join a friend's:", .color = FAINT);
    show_entry(self);
    TW_CELLS(2, .disabled = !has_entry) {
        ask_if(self, BUTTON(self, "Join", .first_focus = has_entry), TW_OVERLAY_JOIN);
        ask_if(self, BUTTON(self, "Watch"), TW_OVERLAY_WATCH);
    }
}

// ---- In a match --------------------------------------------------------------------------------

static void show_invitation(tw_overlay *self) {
    tw_overlay_panel *panel = &self->panel;
    TW_ROW() {
        ask_if(self, BUTTON(self, "Copy the invitation", .grow = 1, .first_focus = true),
               TW_OVERLAY_COPY);
        panel->shows_invitation ^= BUTTON(self, panel->shows_invitation ? "Hide" : "Show");
    }
    if (panel->has_copied && tw_clipboard_was_refused())
        tw_label("The clipboard refused it. Click or tap to try again.", .color = WARNING);
    else if (panel->has_copied)
        tw_label("Copied. Whoever has it can join.", .color = FAINT);
    if (panel->shows_invitation) {
        TW_PANEL(.fill = tw_overlay_theme.well, .padding = 3) {
            tw_label(self->desc.status->invitation);
        }
    }
}

static void show_machine(const tw_machine_status *machine) {
    const char *who = machine->players ? tw_format("%s", tw_name_players(machine->players).text)
                      : machine->waits_for_seat ? "Waiting for a seat"
                                                : "Spectator";
    const char *part = machine->is_local ? (machine->is_host ? " (you, host)" : " (you)")
                                         : (machine->is_host ? " (host)" : "");
    TW_ROW() {
        tw_label(tw_format("%s%s", who, part), .grow = 1,
                 .color = machine->is_local ? tw_overlay_theme.accent : tw_overlay_theme.text);
        const char *link = machine->is_silent ? "reconnecting"
                           : machine->is_host ? ""
                                              : tw_format("%d ms", machine->ping_ms);
        // With a width of its own, it is the name that wraps.
        tw_label(link, .color = machine->is_silent ? WARNING : FAINT,
                 .width = tw_ceil(tw_measure_text(NULL, link).x));
    }
}

static void show_match(tw_overlay *self) {
    const tw_match_status *status = self->desc.status;
    const tw_notice *standing = &self->notices.standing;
    if (status->phase != TW_MATCH_PLAYING && standing->text[0])
        tw_label(standing->text, .color = color_of(standing));
    if (status->invitation[0])
        show_invitation(self);
    TW_COLUMN(.id = "machines", .gap = 1) {
        for (int i = 0; i < status->machine_count; i++)
            show_machine(&status->machines[i]);
    }
}

// ---- The panel ---------------------------------------------------------------------------------

static void show_message(const tw_overlay *self) {
    char line[sizeof self->desc.status->message];
    tw_copy_as_line(line, sizeof line, self->desc.status->message);
    if (line[0])
        tw_label(line, .color = WARNING);
    else if (tw_overlay_is_farewell(self))
        tw_label("The match is over.");
}

static const char *way_out(const tw_overlay *self) {
    return self->desc.calls.quit                             ? "Leave and quit"
           : self->desc.status->phase == TW_MATCH_CONNECTING ? "Cancel"
                                                             : "Leave the match";
}

static void show_panel(tw_overlay *self) {
    const tw_match_status *status = self->desc.status;
    bool is_offline = status->phase == TW_MATCH_OFFLINE, is_farewell = tw_overlay_is_farewell(self);
    // A new id makes new widgets, which puts the focus on what the player will want next.
    const char *id = is_offline              ? tw_format("offline %d", self->panel.paste_count)
                     : status->invitation[0] ? "inviting"
                                             : "online";
    tw_shape_box(.anchor = TW_FILL, .color = {0, 0, 0, 0.35f}, .radius = 0);
    TW_PANEL(.id = id, .anchor = TW_CENTER, .padding = 6,
             .width = tw_min(PANEL_WIDTH, tw_floor(self->size.x) - 2 * MARGIN)) {
        TW_ROW() {
            tw_label("Online play", .grow = 1);
            ask_if(self, BUTTON(self, is_farewell ? "Quit" : "Close"), TW_OVERLAY_CLOSE);
        }
        TW_SCROLL(.id = "body") {
            show_message(self);
            if (!is_offline)
                show_match(self);
            else if (!is_farewell)
                show_ways_in(self);
        }
        if (!is_offline)
            ask_if(self, BUTTON(self, way_out(self)), TW_OVERLAY_LEAVE);
    }
}

void tw_overlay_show(tw_overlay *overlay) {
    if (overlay->is_open)
        show_panel(overlay);
    else
        show_notices(overlay);
}
