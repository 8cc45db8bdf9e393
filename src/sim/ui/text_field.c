// The text field: applies a step's events to a copy of the game's UTF-8 text, around a caret.
#include "base/utf8.h"
#include "base/wire.h"
#include "sim/ui/run.h"
#include <assert.h>
#include <string.h>

enum {
    DEFAULT_MAX_LENGTH = 256
};

typedef struct editor {
    char *text;
    int size; ///< Of the buffer.
    int max_length, caret;
} editor;

static int length_of(const char *text) {
    int length = 0;
    while (tw_utf8_next(&text))
        length++;
    return length;
}

static void erase(editor *field, int from, int to) {
    assert(0 <= from && from <= to && to < field->size);
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

/// Inserts at the caret as many whole characters as fit.
static void insert(editor *field, const char *typed) {
    int length = length_of(field->text);
    for (const char *next = typed; tw_utf8_next(&next); typed = next, length++) {
        size_t size = (size_t)(next - typed);
        if (length >= field->max_length || strlen(field->text) + size >= (size_t)field->size)
            return;
        char *at = field->text + field->caret;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, typed, size);
        field->caret += (int)size;
    }
}

/// Cycles the character before the caret, as on an arcade's table of scores.
static void cycle_letter(editor *field, int direction) {
    static const char wheel[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";
    const int count = TW_COUNT(wheel) - 1;
    int start = tw_caret_previous(field->text, field->caret);
    const char *found = start < field->caret ? strchr(wheel, field->text[start]) : NULL;
    int index = found ? ((int)(found - wheel) + direction + count) % count : 0;
    erase(field, start, field->caret);
    insert(field, (const char[]){wheel[index], 0});
}

static void press_key(editor *field, tw_control key) {
    int previous = tw_caret_previous(field->text, field->caret);
    int next = tw_caret_next(field->text, field->caret);
    switch (key) {
    case TW_KEY_LEFT: field->caret = previous; break;
    case TW_KEY_RIGHT: field->caret = next; break;
    case TW_KEY_HOME: field->caret = 0; break;
    case TW_KEY_END: field->caret = (int)strlen(field->text); break;
    case TW_KEY_BACKSPACE: erase(field, previous, field->caret); break;
    case TW_KEY_DELETE: erase(field, field->caret, next); break;
    case TW_PAD_UP: cycle_letter(field, 1); break;
    case TW_PAD_DOWN: cycle_letter(field, -1); break;
    case TW_PAD_RIGHT:
        if (next == field->caret)
            insert(field, "A");
        else
            field->caret = next;
        break;
    default: break;
    }
}

/// Whether a machine's caret is in this spot: it is editing there, or was when the step began.
static bool has_caret_in(const tw_ui_run *run, int machine, int spot) {
    for (int i = 0; i < run->events->count; i++)
        if (run->events->items[i].machine == machine && run->events->items[i].spot == spot)
            return true;
    return run->shared->sharing.machines[machine].engaged == spot;
}

/// Keeps others' carets between the same characters, when the text has grown or shrunk at `start`.
static void move_other_carets(tw_ui_run *run, const tw_ui_event *event, int start, int growth) {
    TW_UI_EACH_MACHINE(run->shared, machine) {
        int *caret = &run->shared->sharing.machines[machine].caret;
        if (machine == event->machine || *caret <= start ||
            !has_caret_in(run, machine, event->spot))
            continue;
        int64_t moved = (int64_t)*caret + growth;
        *caret = moved < start ? start : moved > INT32_MAX ? INT32_MAX : (int)moved;
    }
}

static void handle_event(tw_ui_run *run, const tw_ui_node *node, const tw_ui_event *event,
                         editor *field) {
    tw_text_style style = tw_ui_text_style(node);
    tw_rect well = tw_ui_spots_at(run->view->spots, event->spot)->track;
    tw_ui_machine *sender = &run->shared->sharing.machines[event->machine];
    const char *text = field->text;
    // The game may have changed the text since the caret was placed.
    int caret = sender->caret, end = (int)strlen(text);
    field->caret = caret >= end ? end : tw_caret_previous(text, tw_caret_next(text, caret));
    caret = field->caret;
    if (event->kind == TW_UI_EVENT_POINT) {
        float start = tw_ui_field_x(well, &style, text, field->caret);
        field->caret = tw_caret_at(&style, text, tw_xy(event->amount - start, 0));
    } else if (event->kind == TW_UI_EVENT_TYPE) {
        insert(field, event->typed);
    } else if (event->kind == TW_UI_EVENT_KEY) {
        press_key(field, event->control);
    }
    run->was_submitted |= event->kind == TW_UI_EVENT_SUBMIT;
    sender->caret = field->caret;
    sender->engaged_steps = 0;
    move_other_carets(run, event, caret < field->caret ? caret : field->caret,
                      (int)strlen(text) - end);
}

/// The text after this step's editing, in scratch memory; or NULL if it is as it was.
static const char *edit(tw_ui_run *run, const char *label, const char *text, size_t size,
                        const tw_widget_options *options) {
    options = tw_ui_options(options);
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_TEXT_FIELD, label, options);
    node->detail = tw_ui_add_text(run, text);
    node->hint = tw_ui_add_text(run, options->hint);
    const tw_ui_event *event = tw_ui_next_event(run);
    if (!event)
        return NULL;

    size_t most = strlen(text) + 1;
    for (int i = 0; i < run->events->count; i++)
        most += run->events->items[i].typed ? strlen(run->events->items[i].typed) : 1;
    editor field = {.size = (int)(size < most ? size : most),
                    .max_length =
                        options->max_length > 0 ? options->max_length : DEFAULT_MAX_LENGTH};
    field.text = memcpy(tw_scratch(char, field.size), text, strlen(text) + 1);
    for (; event; event = tw_ui_next_event(run))
        handle_event(run, node, event, &field);
    return strcmp(field.text, text) != 0 ? field.text : NULL;
}

bool tw_text_field_with(const char *label, char *text, size_t size,
                        const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_text_field", label, size > 0 ? text : NULL);
    if (!run)
        return false;
    // An array that is full has no terminator.
    const char *before = memchr(text, 0, size) ? text : tw_format("%.*s", (int)size - 1, text);
    const char *after = edit(run, label, before, size, options);
    if (after)
        tw_copy_text(text, size, after, strlen(after));
    return after != NULL;
}

bool tw_string_field_with(const char *label, tw_string *text, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_text_field", label, text);
    const char *after = run ? edit(run, label, tw_string_text(*text), SIZE_MAX, options) : NULL;
    if (after)
        tw_string_set(text, "%s", after);
    return after != NULL;
}
