// One run of a view function, all in scratch memory. The function declares a tree of widgets
// (declare.c), which is laid out (layout.c), matched with the last run's (match.c) and stored
// (commit.c). Input lands on the stored widgets, and reaches the next run's as events.
#pragma once

#include "sim/ui/sharing.h"

/// What a node needs only while it is declared and laid out. The tree is an array in depth-first
/// order, with the screen at 0. Pairs are for x and y.
typedef struct tw_ui_box {
    int parent, end; ///< Its descendants lie between it and `end`.
    int columns;
    float size[2]; ///< From its options; or `TW_AUTO`.
    float grow, padding, gap;
    tw_anchor anchor;
    tw_vec2 offset;
    float preferred[2], minimum[2];
    float text_width;
    float scrolled; ///< By all of the lists around it.
    bool is_modal;
    unsigned barred; ///< Players who cannot use it, though it may show on their machines.

    // What its children inherit, or take their identity from.
    uint64_t key, scope;
    int box_count, spot_count;
    int list, player, owner;
    unsigned hidden; ///< As in `tw_ui_access`.
    bool no_focus, first_focus;
} tw_ui_box;

typedef enum tw_ui_event_kind {
    TW_UI_EVENT_PRESS,
    TW_UI_EVENT_NUDGE, ///< `amount`: -1 or 1.
    TW_UI_EVENT_POINT, ///< `amount`: the x on its track.
    TW_UI_EVENT_BIND,  ///< `control`.
    TW_UI_EVENT_TYPE,  ///< `typed`.
    TW_UI_EVENT_KEY,   ///< `control`: a key that edits, or the d-pad.
    TW_UI_EVENT_SUBMIT,
} tw_ui_event_kind;

/// What a player did to a stored spot. It waits until the widget with `key` is declared again.
typedef struct tw_ui_event {
    tw_ui_event_kind kind;
    int spot, player;
    float amount;
    tw_control control;
    const char *typed;
    int machine;
    uint64_t key;
    bool is_handled;
} tw_ui_event;

enum {
    TW_UI_MAX_EVENTS = 32 ///< From one machine. Any more in one step are dropped.
};

typedef struct tw_ui_events {
    int count;
    tw_ui_event items[TW_UI_MAX_EVENTS * TW_MAX_PLAYERS];
} tw_ui_events;

/// Reads one machine's input into a view.
typedef struct tw_ui_reader {
    tw_ui_shared_view *shared;
    tw_ui_view *view;
    int machine;
    tw_ui_machine *here; ///< What that machine is doing to the view.
    tw_ui_events *events;
    int event_count; ///< How many it has sent.
} tw_ui_reader;

/// The hashes by which a spot is matched with one of the last run, the most reliable first.
typedef enum tw_ui_identity {
    TW_UI_BY_KEY,
    TW_UI_BY_NAME,  ///< A container has come or gone around it.
    TW_UI_BY_PLACE, ///< Its label has changed.
    TW_UI_IDENTITY_COUNT,
} tw_ui_identity;

typedef struct tw_ui_entry {
    uint64_t hash; ///< 0 in an empty entry.
    int value;
} tw_ui_entry;

/// A hash table in scratch memory, with linear probing. It is kept at most half full.
typedef struct tw_ui_table {
    tw_ui_entry *entries;
    int capacity; ///< A power of two.
} tw_ui_table;

/// The entry that has `hash`, or the empty one where it would go.
static inline tw_ui_entry *tw_ui_table_find(tw_ui_table table, uint64_t hash) {
    uint32_t mask = (uint32_t)table.capacity - 1, at = (uint32_t)hash & mask;
    while (table.entries[at].hash && table.entries[at].hash != hash)
        at = (at + 1) & mask;
    return &table.entries[at];
}

/// Finds spots by one of their hashes.
typedef struct tw_ui_index {
    tw_ui_table first; ///< For each hash, the first spot that may still be matched.
    int *next;         ///< For each spot, the next with the same hash, or none.
} tw_ui_index;

typedef struct tw_ui_run {
    tw_ui_shared_view *shared;
    tw_ui_view *view;
    const tw_theme *theme;
    tw_ui_events *events; ///< NULL in a run that is only to be shown.

    tw_ui_node *nodes;
    tw_ui_box *boxes;
    int count, capacity;
    tw_ui_spot *spots;
    int spot_count, spot_capacity;
    tw_ui_access *access; ///< For each spot, once the run is being committed.
    char *text;
    int text_size, text_capacity;
    tw_ui_table keys; ///< How many widgets have had each key.
    int key_count;
    tw_ui_index shown_indices[TW_UI_IDENTITY_COUNT]; ///< Of the view's spots, made when needed.

    int open;  ///< The container that is being filled.
    int modal; ///< The last modal container that has no owner, or 0.
    bool has_owners;
    int arranged_owner; ///< Of the screen's children that are being arranged.
    int last_control;   ///< The spot of the latest control, or none.
    int last_player;    ///< Who sent that control its latest event, or none.
    bool was_submitted;
} tw_ui_run;

// ---- Declaring ---------------------------------------------------------------------------------

/// Runs a view, which fills `run`.
void tw_ui_declare(tw_ui_run *run, tw_ui_shared_view *shared, const tw_ui_source *source,
                   tw_ui_events *events);

/// The run under way. Otherwise logs once that `widget` is outside a view, and returns NULL.
tw_ui_run *tw_ui_current_run(const char *widget);

/// As `tw_ui_current_run`, but also logs and returns NULL if `value` is NULL.
tw_ui_run *tw_ui_current_run_with(const char *widget, const char *label, const void *value);

/// Adds a node to the open container. `label` and `options` may be NULL. The result lasts until the
/// next node is added.
tw_ui_node *tw_ui_add(tw_ui_run *run, tw_widget_kind kind, const char *label,
                      const tw_widget_options *options);

/// Copies `text`, which may be NULL, and returns its offset.
int tw_ui_add_text(tw_ui_run *run, const char *text);

/// `options`, or the defaults for NULL.
const tw_widget_options *tw_ui_options(const tw_widget_options *options);

/// Takes the next event for the control that was just added, or returns NULL.
const tw_ui_event *tw_ui_next_event(tw_ui_run *run);

// ---- Showing -----------------------------------------------------------------------------------

/// Gives each node its rectangle as if no list had scrolled, and each list its range. The
/// cameras of `world` say how owners split a screen.
void tw_ui_lay_out(tw_ui_run *run, const tw_world *world);

/// Scrolls and clips the nodes, and gives the spots their rectangles.
void tw_ui_place(tw_ui_run *run);

/// For each spot of the run's view, the run's spot that is the same widget, or none.
int *tw_ui_match(const tw_ui_run *run);

/// The view's spot that best matches a spot of an unfinished run, or none.
int tw_ui_shown_spot(tw_ui_run *run, int spot);

/// Makes the run what its view shows, carrying over what players have done.
void tw_ui_commit(tw_ui_run *run, tw_ui_routing *routing);

// ---- Input -------------------------------------------------------------------------------------

/// Queues an event. A press on a text field or binding also engages it.
void tw_ui_send_event(tw_ui_reader *reader, tw_ui_event event);

/// Returns whether the view keeps the pointer from those beneath it.
bool tw_ui_read_pointer(tw_ui_reader *reader, bool has_pointer);

/// Moves and uses the focus of these players, who are bits.
void tw_ui_read_keys(tw_ui_reader *reader, unsigned players);

/// Gives the engaged widget this step's keys and pad.
void tw_ui_read_engaged(tw_ui_reader *reader);

/// Whether a key or mouse button of the machine is held, even if a view has taken it from the game.
bool tw_ui_is_down(const tw_ui_reader *reader, tw_control control);

static inline tw_player_devices *tw_ui_devices(const tw_ui_reader *reader) {
    return tw_devices_of(tw_input_get_state(tw_thread_input), reader->machine);
}

/// Scrolls the lists around a spot until all of it shows.
void tw_ui_scroll_into_view(tw_ui_view *view, int spot);

/// Moves a list's `scroll_goal`, and returns whether it could.
bool tw_ui_scroll_by(tw_ui_spot *list, float distance);
