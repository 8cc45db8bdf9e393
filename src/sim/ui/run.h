// One run of a view. All of it is in scratch memory.
#pragma once

#include "sim/ui/view.h"

/// A node while it is declared and laid out. Pairs are for x and y.
typedef struct tw_ui_box {
    int parent, end; ///< Its descendants lie between it and `end`.
    int columns;
    float size[2]; ///< As it was asked for.
    float grow, padding, gap;
    tw_anchor anchor;
    tw_vec2 offset;
    float wanted[2], least[2];
    float text_width;
    float scrolled; ///< By all of the lists around it.

    // For its children.
    uint64_t key, scope;
    int box_count, spot_count;
    int list, player;
    bool no_focus, first_focus;
} tw_ui_box;

typedef enum tw_ui_use_kind {
    TW_USE_PRESS,
    TW_USE_NUDGE, ///< `amount`: -1 or 1.
    TW_USE_POINT, ///< `amount`: the x on its track.
    TW_USE_BIND,  ///< `control`.
    TW_USE_TYPE,  ///< The `typed` of the uses.
    TW_USE_KEY,   ///< `control`: a key that edits, or the d-pad.
    TW_USE_SUBMIT,
} tw_ui_use_kind;

/// What a player did to a spot, until its widget is declared and can answer.
typedef struct tw_ui_use {
    tw_ui_use_kind kind;
    int spot, player;
    float amount;
    tw_control control;
    uint64_t key;
    bool is_answered;
} tw_ui_use;

typedef struct tw_ui_uses {
    int count;
    tw_ui_use items[32];
    const char *typed;
} tw_ui_uses;

typedef struct tw_ui_key_count {
    uint64_t key;
    int count;
} tw_ui_key_count;

/// The ways to know a spot again, the surest first.
typedef enum tw_ui_likeness {
    TW_BY_KEY,
    TW_BY_NAME,  ///< A container has come or gone around it.
    TW_BY_PLACE, ///< Its label has changed.
    TW_UI_LIKENESS_COUNT,
} tw_ui_likeness;

typedef struct tw_ui_mark {
    uint64_t mark; ///< A key, name or place; 0 in an empty entry.
    int spot;      ///< The first that has it and is still wanted.
} tw_ui_mark;

/// A hash table of spots, by one likeness.
typedef struct tw_ui_index {
    tw_ui_mark *entries;
    int *next; ///< For each spot, the next with the same mark, or none.
    uint32_t mask;
} tw_ui_index;

typedef struct tw_ui_run {
    tw_ui_view *view;
    const tw_theme *theme;
    tw_ui_uses *uses; ///< NULL in a run that is only to be shown.

    tw_ui_node *nodes;
    tw_ui_box *boxes;
    int count, capacity;
    tw_ui_spot *spots;
    int spot_count, spot_capacity;
    char *text;
    int text_size, text_capacity;
    tw_ui_key_count *keys; ///< A hash table.
    int key_count, key_capacity;
    tw_ui_index shown_indices[TW_UI_LIKENESS_COUNT]; ///< Of the view's spots, made when needed.

    int open;  ///< The container that is being filled.
    int modal; ///< The last modal container, or 0.
    int last_control;
    int last_player;
    bool was_submitted;
} tw_ui_run;

// ---- Declaring ---------------------------------------------------------------------------------

/// Runs a view, which fills `run`.
void tw_ui_declare(tw_ui_run *run, tw_ui_view *view, const tw_ui_source *source, tw_ui_uses *uses);

/// The run under way. Otherwise logs once that `widget` is outside a view, and returns NULL.
tw_ui_run *tw_ui_running(const char *widget);

/// The same, and also NULL if `value` is.
tw_ui_run *tw_ui_running_with(const char *widget, const char *label, const void *value);

/// Adds a node to the open container. The pointer lasts until the next is added.
tw_ui_node *tw_ui_add(tw_ui_run *run, tw_widget_kind kind, const char *label,
                      const tw_widget_options *options);

/// Copies `text`, which may be NULL, and returns its offset.
int tw_ui_add_text(tw_ui_run *run, const char *text);

const tw_widget_options *tw_ui_options(const tw_widget_options *options);

/// The next thing that was done to the latest widget, or NULL.
const tw_ui_use *tw_ui_next_use(tw_ui_run *run);

// ---- Showing -----------------------------------------------------------------------------------

/// Gives each node its rectangle as if no list had scrolled, and each list its range.
void tw_ui_lay_out(tw_ui_run *run, tw_vec2 screen);

/// Scrolls and clips the nodes, and gives the spots their rectangles.
void tw_ui_place(tw_ui_run *run);

/// For each spot of the run's view, the run's spot that is the same widget, or none.
int *tw_ui_match(const tw_ui_run *run);

/// The view's spot that a spot of an unfinished run seems to be, or none.
int tw_ui_shown_spot(tw_ui_run *run, int spot);

/// Makes the run what its view shows, carrying over what players have done.
void tw_ui_commit(tw_ui_run *run, tw_ui_turn *turn);

// ---- Input -------------------------------------------------------------------------------------

void tw_ui_use_spot(tw_ui_view *view, tw_ui_uses *uses, tw_ui_use use);

/// Each returns whether the view keeps that input from those beneath it.
bool tw_ui_read_pointer(tw_ui_view *view, tw_ui_uses *uses, bool has_pointer);
bool tw_ui_read_keys(tw_ui_view *view, tw_ui_uses *uses);

/// Gives the engaged widget this step's keys and pad.
void tw_ui_read_engaged(tw_ui_view *view, tw_ui_uses *uses);

/// Taken or not.
bool tw_ui_key_is_down(tw_control key);

bool tw_ui_can_focus(const tw_ui_spot *spot, int player);

/// Scrolls the lists around a spot until all of it shows.
void tw_ui_reveal(tw_ui_view *view, int spot);

/// Moves a list's goal, and returns whether it could.
bool tw_ui_scroll_by(tw_ui_spot *list, float distance);
