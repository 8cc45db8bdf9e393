// The selected entity's pane: its rows as widgets, and what is typed there as edits.
#include "host/dev/inspector/inspector.h"
#include <SDL3/SDL_stdinc.h>
#include <inttypes.h>
#include <string.h>

enum {
    INDENT = 8,
    MARGINS = 22, ///< The pane's padding and its scroll bar.
    GO_WIDTH = 18,
    SWATCH_SIDE = 10,
};

static bool is_text(const tw_field_value *value) {
    return value->type->kind == TW_KIND_CHAR || value->type->kind == TW_KIND_STRING;
}

static void ask_to_set(tw_inspector *self, const tw_field_value *value, const char *text) {
    bool is_name = value->type->kind == TW_KIND_ENTITY || value->type->kind == TW_KIND_ID;
    self->edit.size = 0;
    tw_buffer_print(&self->edit, "%s ", value->path);
    if (is_text(value) || (is_name && !tw_same_letters(text, "none")))
        tw_print_quoted(&self->edit, text);
    else
        tw_buffer_print(&self->edit, "%s", text);
}

/// A number is typed afresh, with the old one as the hint. Text is edited in place.
static void show_typed(tw_inspector *self, const tw_field_value *value, const char *id,
                       float width) {
    uint64_t key = tw_name_hash(value->path);
    char text[sizeof self->draft];
    SDL_utf8strlcpy(text, self->draft_key == key ? self->draft : value->text, sizeof text);
    tw_text_field("", &text, .id = id, .width = width, .height = TW_LINE, .hint = value->text);
    tw_widget_state field = tw_last_widget();
    if (field.player < 0)
        return;
    if (self->draft_key != key && !is_text(value))
        text[0] = '\0';
    self->draft_key = key;
    memcpy(self->draft, text, sizeof text);
    if (field.was_submitted && (text[0] || is_text(value)))
        ask_to_set(self, value, text);
}

static const char *next_in_enum(const tw_field_value *value) {
    const tw_type *type = value->type;
    int next = 0;
    for (int i = 0; i + 1 < type->value_count; i++)
        if (type->values[i].value == tw_scalar_load(type, value->data).whole)
            next = i + 1;
    return type->values[next].name;
}

static void show_value(tw_inspector *self, const tw_field_value *value, const char *id,
                       float width) {
    bool is_on = strcmp(value->text, "true") == 0;
    bool is_too_long = strlen(value->text) >= sizeof self->draft;
    if (!value->path || is_too_long || tw_playback_is_driven(&self->playback)) {
        tw_label(tw_shortened(value->text, width), .id = id, .width = width);
    } else if (value->type->kind == TW_KIND_BOOL) {
        if (tw_toggle("", &is_on, .id = id, .height = TW_LINE, .width = 24))
            ask_to_set(self, value, is_on ? "true" : "false");
    } else if (value->type->value_count > 0) {
        if (tw_button(tw_shortened(value->text, width - 12), .id = id, .width = width - 2,
                      .offset = {1, 0}, .height = TW_LINE - 2, .padding = 1, .align = TW_LEFT))
            ask_to_set(self, value, next_in_enum(value));
    } else {
        show_typed(self, value, id, width);
    }
}

static void show_values(tw_inspector *self, const tw_field_row *row, float name_width,
                        float width) {
    name_width -= row->color ? SWATCH_SIDE : 0;
    tw_label(tw_shortened(row->label, name_width), .id = "label", .width = name_width,
             .color = TW_FAINT);
    if (row->color)
        tw_shape_box(.width = SWATCH_SIDE, .height = SWATCH_SIDE, .color = *row->color, .radius = 2,
                     .outline = TW_FAINT, .anchor = TW_CENTER, .offset = {-2, 0});

    const tw_field_value *first = &row->values[0];
    const tw_entity *target = first->type->kind == TW_KIND_ENTITY ? first->data : NULL;
    bool is_link = target && tw_world_with(tw_inspected(self), *target);
    width = tw_floor((width - (is_link ? GO_WIDTH : 0)) / (float)row->value_count);
    for (int i = 0; i < row->value_count; i++)
        show_value(self, &row->values[i], tw_format("%d", i), width);
    if (is_link && tw_button(">", .width = GO_WIDTH, .height = TW_LINE - 2, .padding = 1,
                             .tooltip = "Go to it"))
        self->gizmos.selected = *target;
}

static void show_group(tw_inspector *self, const tw_field_row *row, float width) {
    const char *label = tw_shortened(row->label, width - 24);
    const char *sign = row->is_empty ? " " : row->is_open ? "-" : "+";
    float room = width - 30 - tw_measure_text(NULL, label).x;
    TW_OVERLAY(.width = width, .height = TW_LINE) {
        if (tw_button(tw_format("%s %s", sign, label), .id = "fold", .anchor = TW_FILL,
                      .align = TW_LEFT, .padding = 1, .outline = TW_TRANSPARENT,
                      .fill = row->depth == 0 ? tw_current_theme()->control : TW_TRANSPARENT))
            tw_map_put(&self->fields.choices, row->key, !row->is_open);
        tw_label(room > 20 ? tw_shortened(row->summary, room) : "", .anchor = TW_RIGHT,
                 .offset = {-4, 0}, .color = TW_FAINT);
    }
}

static void show_pages(tw_inspector *self, const tw_field_row *row, float width) {
    int page = (int)row->page;
    page -= tw_button("<", .height = TW_LINE - 2, .padding = 1) && page > 0;
    page += tw_button(">", .height = TW_LINE - 2, .padding = 1);
    tw_slider(tw_format("page %" PRIu32 " of %" PRIu32, row->page + 1, row->page_count), &page,
              .max = (float)(row->page_count - 1), .width = width - 36, .height = TW_LINE,
              .id = "page");
    if (page != (int)row->page)
        tw_map_put(&self->fields.choices, row->key, (uint32_t)page);
}

static void show_behaviour(const tw_field_row *row, float width) {
    const char *label = tw_shortened(row->label, width / 2);
    tw_label(label, .color = TW_GREEN, .id = "label");
    tw_spacer(.width = 6);
    tw_label(tw_shortened(row->summary, width - 46 - tw_measure_text(NULL, label).x), .grow = 1,
             .id = "summary");
    if (row->progress >= 0)
        tw_progress_bar(row->progress, .width = 36, .color = TW_GREEN);
}

static void show_row(tw_inspector *self, const tw_field_row *row) {
    float indent = (float)(INDENT * row->depth);
    float width = tw_max(self->layout.panes[TW_PANE_ENTITY].width - MARGINS - indent, 80);
    float values_width = tw_min(tw_floor((width + indent) * 0.62f), width - 30);
    bool is_component = row->kind == TW_ROW_GROUP && row->depth == 0;
    TW_ROW(.id = tw_format("%" PRIx64, row->key), .gap = 0,
           .height = is_component ? TW_LINE + 4 : TW_LINE) {
        tw_spacer(.width = row->kind == TW_ROW_GROUP && indent > 0 ? indent - 2 : indent,
                  .id = "indent");
        switch (row->kind) {
        case TW_ROW_GROUP: show_group(self, row, width); break;
        case TW_ROW_PAGES: show_pages(self, row, width); break;
        case TW_ROW_BEHAVIOUR: show_behaviour(row, width); break;
        case TW_ROW_VALUE: show_values(self, row, width - values_width, values_width); break;
        }
    }
}

void tw_show_entity_panel(tw_inspector *inspector) {
    const tw_game *game = tw_inspected(inspector);
    tw_entity entity = inspector->gizmos.selected;
    const tw_world *world = tw_world_with(game, entity);
    if (!world) {
        tw_label(tw_is_none(entity) ? "Click an entity in the game, or in the list."
                                    : "The entity does not exist at this step.",
                 .color = TW_FAINT);
        return;
    }
    tw_entity_title title = tw_title_of(game, entity);
    TW_ROW(.height = TW_LINE + 2) {
        tw_label(tw_shortened(title.name, 150), .color = TW_YELLOW, .grow = 1, .id = "name");
        tw_label(tw_format("%s in %s", title.handle,
                           tw_name_of_scene(tw_scene_record(game, world->index))),
                 .color = TW_FAINT);
    }
    TW_SCROLL(.grow = 1, .padding = 0, .gap = 0, .id = title.handle) {
        for (uint32_t i = 0; i < inspector->fields.rows.count; i++)
            show_row(inspector, &inspector->fields.rows.items[i]);
    }
}
