// Builds the tree of widgets while a view function runs: containers, each widget's identity, and
// what children inherit from their parents.
#include "base/context.h"
#include "base/hash.h"
#include "sim/text/markup.h"
#include "sim/ui/run.h"
#include <assert.h>
#include <string.h>

#define MAX_LENGTH 1e6f

static const char *const kind_names[] = {"screen",     "row",          "column", "panel",  "cells",
                                         "overlay",    "list",         "label",  "image",  "shape",
                                         "spacer",     "progress bar", "button", "toggle", "slider",
                                         "text field", "binding"};

const tw_widget_options *tw_ui_options(const tw_widget_options *options) {
    static const tw_widget_options defaults = {TW_DEFAULTS_(tw_widget_options)};
    return options ? options : &defaults;
}

static _Thread_local tw_ui_run *current_run;

tw_ui_run *tw_ui_current_run(const char *widget) {
    const tw_context *context = tw_context_current();
    if (context && context->is_in_view)
        return current_run;
    tw_mistake("ui", "%s works only in a view; give one to a state or scene as its .view", widget);
    return NULL;
}

/// A copy of `items` in scratch memory, with room for `capacity`.
static void *regrown(const void *items, int count, int capacity, size_t item_size) {
    void *larger = tw_arena_alloc(&tw_context_current()->scratch, (size_t)capacity * item_size);
    return count > 0 ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

static void reserve_nodes(tw_ui_run *run, int capacity) {
    run->nodes = regrown(run->nodes, run->count, capacity, sizeof *run->nodes);
    run->boxes = regrown(run->boxes, run->count, capacity, sizeof *run->boxes);
    run->capacity = capacity;
}

int tw_ui_add_text(tw_ui_run *run, const char *text) {
    if (!text || !*text)
        return 0;
    int at = run->text_size, size = (int)strlen(text) + 1;
    if (size > run->text_capacity - at) {
        run->text_capacity = 2 * (at + size);
        run->text = regrown(run->text, at, run->text_capacity, 1);
    }
    memcpy(run->text + at, text, (size_t)size);
    run->text_size += size;
    return at;
}

// ---- Identity ----------------------------------------------------------------------------------

static uint64_t mix(uint64_t hash, int number) {
    hash = (hash + (uint32_t)number + 1) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    return tw_hash_bytes(text, strlen(text), hash);
}

/// Returns how many times the key has come before in this run.
static int count_key(tw_ui_run *run, uint64_t key) {
    if (2 * run->key_count >= run->keys.capacity) {
        int capacity = run->keys.capacity ? 4 * run->keys.capacity : 32;
        tw_ui_table larger = {tw_scratch(tw_ui_entry, capacity), capacity};
        for (int i = 0; i < run->keys.capacity; i++)
            if (run->keys.entries[i].hash)
                *tw_ui_table_find(larger, run->keys.entries[i].hash) = run->keys.entries[i];
        run->keys = larger;
    }
    tw_ui_entry *entry = tw_ui_table_find(run->keys, key);
    entry->hash = key;
    run->key_count += entry->value == 0;
    return entry->value++;
}

/// Whether it has an owner that its parent has not. It is then known among that owner's widgets
/// alone, so that players' panels can have the same ids and labels, and can come and go.
static bool has_new_owner(const tw_ui_run *run, const tw_ui_box *box) {
    return box->owner != run->boxes[box->parent].owner;
}

static uint64_t mix_owner(const tw_ui_run *run, const tw_ui_box *box, uint64_t hash) {
    return has_new_owner(run, box) ? mix(mix_text(hash, "owner"), box->owner) : hash;
}

/// A hash from its position in its container. `siblings` counts those that have no new owner.
static uint64_t next_place(tw_ui_run *run, const tw_ui_box *box, tw_widget_kind kind,
                           int *siblings) {
    uint64_t family = mix(mix_owner(run, box, run->boxes[box->parent].key), (int)kind);
    return mix(family, has_new_owner(run, box) ? count_key(run, family) : (*siblings)++);
}

static void identify(tw_ui_run *run, tw_ui_box *box, tw_widget_kind kind, const char *label,
                     const char *id) {
    tw_ui_box *parent = &run->boxes[box->parent];
    box->scope = mix_owner(run, box, parent->scope);
    if (!id && tw_ui_is_container(kind)) {
        box->key = next_place(run, box, kind, &parent->box_count);
        return;
    }
    uint64_t family = mix_owner(run, box, parent->key);
    uint64_t key = id ? mix_text(family, id) : mix_text(mix(family, (int)kind), label);
    int repeats = count_key(run, key);
    if (id && repeats)
        tw_mistake("ui", "two widgets in one %s have the id \"%s\"",
                   kind_names[run->nodes[box->parent].kind], id);
    box->key = mix(key, repeats);
    if (id)
        box->scope = mix_text(box->scope, id);
}

static int add_spot(tw_ui_run *run, const tw_ui_box *box, const tw_ui_node *node, bool has_id) {
    if (run->spot_count == run->spot_capacity) {
        run->spot_capacity = 2 * run->spot_count + tw_ui_spots_count(run->view->spots) + 4;
        run->spots = regrown(run->spots, run->spot_count, run->spot_capacity, sizeof *run->spots);
    }
    tw_ui_box *parent = &run->boxes[box->parent];
    uint64_t scope = mix(box->scope, (int)node->kind);
    uint64_t place = next_place(run, box, node->kind, &parent->spot_count);
    bool takes_input = tw_ui_is_control(node->kind) || node->kind == TW_WIDGET_SCROLL;
    run->spots[run->spot_count] = (tw_ui_spot){
        .key = box->key,
        .name = has_id ? scope : mix_text(scope, run->text + node->text),
        .place = has_id ? 0 : place,
        .kind = node->kind,
        .list = parent->list,
        .player = box->player,
        .is_usable = !node->is_disabled && takes_input,
        .is_focusable = !box->no_focus && takes_input,
        .is_first_focus = box->first_focus,
    };
    return run->spot_count++;
}

// ---- Nodes -------------------------------------------------------------------------------------

/// A length that is safe to lay out with.
static float length_or(float length, float fallback) {
    return tw_ui_is_auto(length) ? fallback : tw_clamp(length, 0, MAX_LENGTH);
}

static float clamped_offset(float offset) {
    return offset > -MAX_LENGTH ? tw_min(offset, MAX_LENGTH) : 0;
}

/// Those whose machines do not show what this player owns.
static unsigned strangers_to(const tw_ui_run *run, int owner) {
    if (owner == TW_ANY_PLAYER)
        return 0;
    if (owner < 0 || owner >= TW_MAX_PLAYERS)
        tw_mistake("ui", "a widget's .owner is %d, but players go from 0 to %d", owner,
                   TW_MAX_PLAYERS - 1);
    unsigned players = tw_ui_players_at(run->shared, tw_machine_of_player(owner));
    return (TW_UI_ALL_PLAYERS | TW_UI_SPECTATORS) & ~players;
}

static tw_ui_box box_for(const tw_ui_run *run, tw_widget_kind kind,
                         const tw_widget_options *options) {
    const tw_ui_box *parent = &run->boxes[run->open];
    float padding = kind == TW_WIDGET_PANEL  ? run->theme->padding
                    : tw_ui_is_control(kind) ? tw_round(run->theme->padding / 4)
                                             : 0;
    return (tw_ui_box){
        .parent = run->open,
        .end = run->count + 1,
        .size = {length_or(options->width, TW_AUTO), length_or(options->height, TW_AUTO)},
        .grow = length_or(options->grow, 0),
        .padding = length_or(options->padding, padding),
        .gap = length_or(options->gap, run->theme->gap),
        .anchor = options->anchor,
        .offset = {clamped_offset(options->offset.x), clamped_offset(options->offset.y)},
        .scope = parent->scope,
        .list = parent->list,
        .player = options->player != TW_ANY_PLAYER  ? options->player
                  : options->owner != TW_ANY_PLAYER ? options->owner
                                                    : parent->player,
        .owner = options->owner == TW_ANY_PLAYER ? parent->owner : options->owner,
        .hidden = parent->hidden | strangers_to(run, options->owner),
        .no_focus = options->no_focus || parent->no_focus,
        .first_focus = options->first_focus || parent->first_focus,
    };
}

static tw_ui_node node_for(const tw_ui_run *run, tw_widget_kind kind,
                           const tw_widget_options *options) {
    const tw_ui_node *parent = &run->nodes[run->open];
    bool has_text = tw_ui_is_container(kind) || kind == TW_WIDGET_LABEL || tw_ui_is_control(kind);
    return (tw_ui_node){
        .kind = kind,
        .spot = TW_UI_NONE,
        .font = options->font.hash ? options->font : parent->font,
        .text_size =
            options->text_size > 0 ? tw_min(options->text_size, MAX_LENGTH) : parent->text_size,
        .align = options->align,
        .color = has_text && tw_ui_is_auto(options->color.a) ? parent->color : options->color,
        .fill = options->fill,
        .outline = options->outline,
        .radius = length_or(options->radius, TW_AUTO),
        .frame = options->frame,
        .is_disabled = options->disabled || parent->is_disabled,
    };
}

tw_ui_node *tw_ui_add(tw_ui_run *run, tw_widget_kind kind, const char *label,
                      const tw_widget_options *options) {
    assert(run->open < run->count && tw_ui_is_container(run->nodes[run->open].kind));
    options = tw_ui_options(options);
    if (run->count == run->capacity)
        reserve_nodes(run, 2 * run->capacity);
    tw_ui_box *box = &run->boxes[run->count];
    tw_ui_node *node = &run->nodes[run->count];
    *box = box_for(run, kind, options);
    *node = node_for(run, kind, options);
    run->has_owners |= box->owner != TW_ANY_PLAYER;
    node->padding = box->padding;
    node->text = tw_ui_add_text(run, label);
    node->is_plain = options->is_plain || !tw_is_markup(label);
    node->tooltip = options->tooltip ? tw_ui_add_text(run, tw_markup("%s", options->tooltip)) : 0;

    bool is_spot = tw_ui_is_solid(kind) || node->tooltip;
    if (is_spot || options->id || tw_ui_is_container(kind))
        identify(run, box, kind, run->text + node->text, options->id);
    if (is_spot)
        node->spot = add_spot(run, box, node, options->id != NULL);
    if (kind == TW_WIDGET_SCROLL)
        box->list = node->spot;
    if (tw_ui_is_control(kind)) {
        run->last_control = node->spot;
        run->last_player = TW_UI_NONE;
        run->was_submitted = false;
    }
    run->count++;
    return node;
}

// ---- Containers --------------------------------------------------------------------------------

int tw_begin_box_with(tw_widget_kind kind, int columns, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("a container");
    if (!run)
        return 0;
    if (kind == TW_WIDGET_SCREEN || !tw_ui_is_container(kind) ||
        (kind == TW_WIDGET_CELLS && columns < 1)) {
        tw_mistake("ui", "there is no container of kind %d with %d columns", (int)kind, columns);
        kind = TW_WIDGET_COLUMN;
    }
    tw_ui_add(run, kind, NULL, options);
    run->open = run->count - 1;
    tw_ui_box *box = &run->boxes[run->open];
    box->columns = columns;
    box->is_modal = options && options->modal;
    if (box->is_modal && box->owner == TW_ANY_PLAYER)
        run->modal = run->open;
    return run->open;
}

/// Closes an open container, and any that were left open inside it.
static void close_box(tw_ui_run *run, int box) {
    for (; run->open != box; run->open = run->boxes[run->open].parent) {
        assert(run->open > 0);
        tw_mistake("ui", "a %s was never closed; do not return from inside a container's block",
                   kind_names[run->nodes[run->open].kind]);
        run->boxes[run->open].end = run->count;
    }
    run->boxes[box].end = run->count;
    run->open = run->boxes[box].parent;
}

void tw_end_box(int box) {
    tw_ui_run *run = tw_ui_current_run("a container");
    if (!run)
        return;
    int open = run->open;
    while (open > 0 && open != box)
        open = run->boxes[open].parent;
    if (open == 0)
        tw_mistake("ui", "tw_end_box was given a container that is not open");
    else
        close_box(run, box);
}

void tw_end_block_(int box, bool reached_end) {
    if (!reached_end)
        tw_mistake("ui", "a break left a container's block, and not the loop around it");
    tw_end_box(box);
}

void tw_ui_declare(tw_ui_run *run, tw_ui_shared_view *shared, const tw_ui_source *source,
                   tw_ui_events *events) {
    const tw_theme *theme = tw_current_theme();
    const tw_color automatic = {.a = TW_AUTO};
    tw_ui_view *view = shared->view;
    *run = (tw_ui_run){.shared = shared,
                       .view = view,
                       .theme = theme,
                       .events = events,
                       .last_control = TW_UI_NONE};
    reserve_nodes(run, tw_ui_nodes_count(view->looks.nodes) + 8);
    run->text_capacity = tw_ui_text_count(view->looks.text) + 64;
    run->text = regrown("", 1, run->text_capacity, 1);
    run->text_size = run->count = 1;
    run->boxes[0] = (tw_ui_box){.padding = tw_round(theme->padding / 2),
                                .gap = theme->gap,
                                .list = TW_UI_NONE,
                                .player = TW_ANY_PLAYER,
                                .owner = TW_ANY_PLAYER};
    run->nodes[0] = (tw_ui_node){.kind = TW_WIDGET_SCREEN,
                                 .spot = TW_UI_NONE,
                                 .font = tw_font(theme->font),
                                 .text_size = theme->text_size,
                                 .align = TW_CENTER,
                                 .color = automatic,
                                 .fill = automatic,
                                 .outline = automatic};

    tw_context *context = tw_context_current();
    tw_ui_run *outer = current_run; // Another game's, if its view is stepping this one.
    current_run = run;
    context->is_in_view = true;
    source->view(source->world);
    context->is_in_view = false;
    current_run = outer;
    close_box(run, 0);
}
