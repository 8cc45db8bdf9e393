// The inspector as a whole. Its panels are the view of a second, small game, which reads the first
// and is drawn over it.
#pragma once

#include "host/dev/inspector/fields.h"
#include "host/dev/inspector/gizmos.h"
#include "host/dev/inspector/playback.h"
#include "host/dev/inspector/walk_saver.h"

typedef enum tw_pane {
    TW_PANE_WORLD,
    TW_PANE_ENTITY,
    TW_PANE_LOG,
    TW_PANE_TIME,
    TW_PANE_COUNT,
} tw_pane;

/// In the panels' logical pixels. What is not shown has no width.
typedef struct tw_panel_layout {
    float scale; ///< Pixels to one of those.
    tw_vec2 size;
    tw_rect stage;   ///< The room for the game.
    tw_rect picture; ///< Where in that it is, in pixels.
    tw_rect tabs, panes[TW_PANE_COUNT], plot, controls, track, status;
} tw_panel_layout;

/// What a button or a key asks for.
typedef enum tw_command {
    TW_NO_COMMAND,
    TW_SHOW_PHYSICS,
    TW_SLOW_DOWN,
    TW_SPEED_UP,
    TW_PLAY_OR_PAUSE,
    TW_STEP_BACK,
    TW_STEP_ON,
    TW_SECOND_BACK,
    TW_SECOND_ON,
    TW_SAVE_WALK,
} tw_command;

enum {
    TW_LINE = 16, ///< The height of a row.
    TW_MOST_LISTED = 128,
    TW_PLOT_HEIGHT = 44,
};

typedef struct tw_session {
    tw_inspector calls; ///< First, so that it leads back here.
    tw_playback playback;
    tw_monitor monitor;
    tw_markings markings;
    tw_walk_saver saver;
    const char *checks_folder;
    bool is_open;

    tw_game *panels; ///< NULL while it is closed.
    tw_scene_desc scene;
    tw_panel_layout layout;
    tw_pane tab; ///< The pane that a narrow window shows.
    tw_vec2 pointer;
    bool is_typing, has_started_text, is_scrubbing;
    tw_failure status;
    bool is_status_bad;

    char search[96];
    float first_listed;
    tw_entity listed[TW_MOST_LISTED];
    uint32_t listed_count, match_count;
    tw_fields fields;
    uint64_t draft_key; ///< Of the value that is being typed, or 0.
    char draft[256];

    // What the panels have asked for, which is done once their step is over.
    tw_command command;
    tw_buffer edit;
} tw_session;

static inline tw_game *tw_inspected(const tw_session *session) {
    return session->playback.runner->game;
}

// ---- session.c ---------------------------------------------------------------------------------

tw_inspector *tw_session_create(tw_runner *runner, tw_log_desc *log, const char *checks_folder);
void tw_session_open(tw_session *session, bool is_open);
void tw_session_obey(tw_session *session, tw_command command);

/// While the timeline is held, goes to where the pointer is on it.
void tw_session_scrub(tw_session *session);

/// For each frame while it is open: steps the panels, and does what they ask.
void tw_session_update(tw_session *session, int64_t now_ns);

/// For the panels' view and drawing.
tw_session *tw_current_session(void);

// ---- events.c ----------------------------------------------------------------------------------

bool tw_session_take_event(tw_inspector *inspector, const union SDL_Event *event,
                           const struct tw_window_map *map);

// ---- layout.c ----------------------------------------------------------------------------------

tw_panel_layout tw_lay_out_panels(int width_px, int height_px, tw_scaling games_scaling,
                                  tw_pane tab);

/// Draws what is no widget: the backgrounds, the plot and the timeline.
void tw_draw_panels(const tw_world *world);

// ---- panels.c and entity_panel.c ---------------------------------------------------------------

void tw_show_panels(tw_world *world);
void tw_show_entity_panel(tw_session *session);

/// How many entities the list has room for.
uint32_t tw_list_room(const tw_session *session);

#define TW_FAINT (tw_current_theme()->faint_text)
#define TW_AT(rect) .offset = {(rect).x, (rect).y}, .width = (rect).width, .height = (rect).height

/// `text` cut to a width, in scratch memory.
const char *tw_shortened(const char *text, float width);
