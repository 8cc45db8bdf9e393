// The overlay's state, which its files share.
#pragma once

#include "host/overlay/display.h"
#include "host/overlay/notices.h"
#include "host/overlay/overlay.h"

/// What a button asks for. It is done once the view's step is over.
typedef enum tw_overlay_command {
    TW_OVERLAY_NOTHING,
    TW_OVERLAY_CLOSE,
    TW_OVERLAY_HOST,
    TW_OVERLAY_JOIN,
    TW_OVERLAY_WATCH,
    TW_OVERLAY_LEAVE,
    TW_OVERLAY_COPY,
    TW_OVERLAY_PASTE,
} tw_overlay_command;

/// What the open panel holds. Closing it forgets all of this.
typedef struct tw_overlay_panel {
    char entry[TW_INVITATION_SIZE]; ///< The invitation to join.
    bool is_entry_hidden;           ///< It was pasted, so nobody needs to read it.
    int paste_count;
    const char *paste_problem; ///< Or NULL.
    bool shows_invitation, has_copied;
    bool is_joining; ///< So it closes once the match begins.
    tw_overlay_command command;
} tw_overlay_panel;

typedef struct tw_overlay_control {
    bool is_down;
    bool is_taken;   ///< It went down for the overlay, so the game must not find it down.
    uint64_t device; ///< The pad that last pressed it.
} tw_overlay_control;

struct tw_overlay {
    tw_overlay_desc desc;
    tw_game *ui; ///< NULL until there is something to show.
    tw_overlay_display display;
    float scale;  ///< The window's pixels to one of `ui`'s.
    tw_vec2 size; ///< Of the window, in `ui`'s pixels.
    int64_t now_ns;
    bool has_begun;

    tw_notices notices;
    bool is_open;
    int64_t deaf_until_ns; ///< A panel that opens by itself is not worked by a press for the game.
    tw_overlay_panel panel;

    tw_overlay_control controls[TW_CONTROL_LIMIT];
    bool has_pad;
};

/// Whether the run was only for a match, which is over.
static inline bool tw_overlay_is_farewell(const tw_overlay *overlay) {
    return overlay->desc.calls.quit && overlay->desc.status->phase == TW_MATCH_OFFLINE;
}

// ---- overlay.c ---------------------------------------------------------------------------------

/// All of a frame but its picture. Returns whether `ui` has anything to draw.
bool tw_overlay_update(tw_overlay *overlay, tw_overlay_display display, int64_t now_ns);

/// As the player asks, so closing a farewell ends the run.
void tw_overlay_toggle(tw_overlay *overlay);

/// Steps the view, and does what it asks.
void tw_overlay_step(tw_overlay *overlay);

// ---- events.c ----------------------------------------------------------------------------------

/// The run's `tw_input_filter`. `user` is the overlay.
bool tw_overlay_take_event(void *user, const tw_input_event *event);

// ---- view.c ------------------------------------------------------------------------------------

extern const tw_theme tw_overlay_theme;

void tw_overlay_show(tw_overlay *overlay);
