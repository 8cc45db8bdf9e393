// The inspector as a whole. Its panels are the view of a second, small game, which reads the first
// and is drawn over it.
#pragma once

#include "host/dev/inspector/fields.h"
#include "host/dev/inspector/playback.h"
#include "host/os/process.h"
#include "host/platform/sdl_window.h"

typedef enum tw_pane {
    TW_PANE_WORLD,
    TW_PANE_ENTITY,
    TW_PANE_LOG,
    TW_PANE_TIME,
    TW_PANE_COUNT,
} tw_pane;

/// In the panels' logical pixels. What is not shown has no width.
typedef struct tw_panel_layout {
    float scale; ///< Window pixels to a logical one.
    tw_vec2 size;
    tw_rect stage;   ///< The room that the panes leave for the game.
    tw_rect picture; ///< Where in that the game's picture is, in window pixels.
    tw_rect tabs, panes[TW_PANE_COUNT], plot, controls, status;
    tw_rect track; ///< The timeline's.
} tw_panel_layout;

/// What is drawn in the game's own worlds, and the entity that is being picked there.
typedef struct tw_gizmos {
    bool shows_physics;
    tw_entity selected, hovered;
    bool is_picking;  ///< The next picture selects what is at `point`, or nothing.
    tw_vec2 point;    ///< On the game's logical screen.
    tw_entity picked; ///< So far, in the worlds that have been drawn.
} tw_gizmos;

/// All zeros is idle.
typedef struct tw_walk_saver {
    tw_process process; ///< It runs unless the saver is idle.
    bool is_written;    ///< The process is the one that plays the walk.
    int number;         ///< The walk and its frame are both named "played-NUMBER".
    tw_arena paths;
    const char *program, *walk_path, *replay_path;
} tw_walk_saver;

enum {
    TW_LINE = 16, ///< The height of a row.
    TW_MOST_LISTED = 128,
    TW_PLOT_HEIGHT = 44,
};

struct tw_inspector {
    tw_playback playback;
    tw_monitor monitor;
    tw_gizmos gizmos;
    tw_walk_saver saver;
    bool is_open;

    tw_game *panels; ///< NULL while it is closed.
    tw_panel_layout layout;
    tw_pane tab; ///< The pane that a narrow window shows.
    tw_vec2 pointer;
    bool is_typing, is_scrubbing;
    bool has_started_text; ///< It turned on the window's text input, and so must turn it off.
    tw_failure status;     ///< The text of the status line, or "".
    bool is_status_bad;

    char search[96];
    float first_listed; ///< How far the list of matches is scrolled, in rows.
    tw_entity listed[TW_MOST_LISTED];
    uint32_t listed_count, match_count;
    tw_fields fields;
    uint64_t draft_key; ///< Of the value that is being typed, or 0.
    char draft[256];

    // What the panels have asked for, which is done once their step is over.
    SDL_Scancode command; ///< The key of a button that was pressed, or 0.
    tw_buffer edit;       ///< "PATH VALUE", or empty.
};

static inline tw_game *tw_inspected(const tw_inspector *inspector) {
    return inspector->playback.run.state->game;
}

// ---- ../development.c --------------------------------------------------------------------------

/// Where walks are saved; see `tw_set_checks_folder`.
const char *tw_checks_folder(void);

// ---- inspector.c -------------------------------------------------------------------------------

extern const tw_inspector_calls tw_inspector_functions;

void tw_inspector_toggle(tw_inspector *inspector);

/// Carries out the command on `key`, which is from F2 to F8, or Page Up or Page Down.
void tw_inspector_do(tw_inspector *inspector, SDL_Scancode key);

/// While the timeline is dragged, seeks to where the pointer is on it.
void tw_inspector_scrub(tw_inspector *inspector);

/// For each frame while it is open: steps the panels, and does what they ask.
void tw_inspector_update(tw_inspector *inspector, int64_t now_ns);

/// The one whose panels are running on this thread, for their view and drawing.
tw_inspector *tw_current_inspector(void);

// ---- events.c ----------------------------------------------------------------------------------

bool tw_inspector_take_event(tw_inspector *inspector, const tw_window_event *window_event);

// ---- walk_saver.c ------------------------------------------------------------------------------

/// Starts on the first `steps` steps of the run. The walk gets a new name in `folder`.
bool tw_walk_saver_start(tw_walk_saver *saver, const tw_inspected_run *run, uint64_t steps,
                         const char *folder, tw_failure *failure);

/// It never waits. Returns true once the saving is over, and only then sets `has_failed` and
/// `message`, which says where the walk went or what went wrong.
bool tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message, bool *has_failed);

// ---- gizmos.c ----------------------------------------------------------------------------------

/// Call these around the drawing of the game's picture.
void tw_gizmos_begin(tw_gizmos *gizmos, tw_game *game);
void tw_gizmos_end(tw_gizmos *gizmos, tw_game *game);

// ---- layout.c ----------------------------------------------------------------------------------

tw_panel_layout tw_lay_out_panels(int width_px, int height_px, tw_scaling scaling, tw_pane tab);

/// Draws what is not a widget: the backgrounds, the plot and the timeline.
void tw_draw_panels(const tw_world *world);

// ---- panels.c and entity_panel.c ---------------------------------------------------------------

void tw_show_panels(tw_world *world);
void tw_show_entity_panel(tw_inspector *inspector);

/// How many entities the list has room for.
uint32_t tw_list_room(const tw_inspector *inspector);

#define TW_FAINT (tw_current_theme()->faint_text)

/// `text` cut to a width, in scratch memory.
const char *tw_shortened(const char *text, float width);
