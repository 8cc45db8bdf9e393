// The first stage of text layout: reading the tags of markup, and making spans of styled text.
#include "sim/text/markup.h"
#include "base/context.h"
#include "sim/text/layout.h"
#include "sim/text/unicode.h"
#include <stdlib.h>
#include <string.h>
#include <tickwork/assets.h>

enum {
    MAX_DEPTH = 16,
    MAX_TAG_SIZE = 256,
};

typedef enum tag_kind {
    NO_TAG,
    TAG_END,
    TAG_COLOR,
    TAG_SIZE,
    TAG_FONT,
    TAG_ICON,
    TAG_IMAGE,
} tag_kind;

typedef struct tag {
    tag_kind kind;
    tw_color color;
    float size;
    char text[MAX_TAG_SIZE];
    const char *value; ///< In `text`.
} tag;

// ---- One tag -----------------------------------------------------------------------------------

/// A name, `#rrggbb` or `#rrggbbaa`.
static bool read_color(const char *value, tw_color *color) {
    const struct {
        const char *name;
        tw_color color;
    } named[] = {
        {"transparent", TW_TRANSPARENT},
        {"black", TW_BLACK},
        {"white", TW_WHITE},
        {"gray", TW_GRAY},
        {"red", TW_RED},
        {"orange", TW_ORANGE},
        {"yellow", TW_YELLOW},
        {"green", TW_GREEN},
        {"cyan", TW_CYAN},
        {"blue", TW_BLUE},
        {"purple", TW_PURPLE},
        {"pink", TW_PINK},
    };
    for (int i = 0; i < TW_COUNT(named); i++) {
        if (strcmp(value, named[i].name) == 0) {
            *color = named[i].color;
            return true;
        }
    }
    size_t count = value[0] == '#' ? strspn(value + 1, "0123456789abcdefABCDEF") : 0;
    if ((count != 6 && count != 8) || value[1 + count])
        return false;
    uint32_t bits = (uint32_t)strtoul(value + 1, NULL, 16);
    *color = count == 6 ? tw_hex(bits) : tw_fade(tw_hex(bits >> 8), (float)(bits & 255) / 255);
    return true;
}

// Not strtof, whose decimal point depends on the locale.
static bool read_size(const char *value, float *size) {
    double number = 0;
    double divisor = 1;
    for (; *value >= '0' && *value <= '9'; value++)
        number = number * 10 + (*value - '0');
    for (value += *value == '.'; *value >= '0' && *value <= '9'; value++) {
        number = number * 10 + (*value - '0');
        divisor *= 10;
    }
    number /= divisor;
    *size = number <= TW_MAX_IMAGE_SIDE ? (float)number : 0;
    return !*value && *size > 0;
}

static bool has_name(tag *found, const char *name) {
    found->value = found->text + strlen(name);
    return strncmp(found->text, name, strlen(name)) == 0;
}

static tag_kind kind_of(tag *found) {
    static const char *const ends[] = {"/", "/color", "/size", "/font"};
    for (int i = 0; i < TW_COUNT(ends); i++)
        if (strcmp(found->text, ends[i]) == 0)
            return TAG_END;
    if (has_name(found, "color="))
        return read_color(found->value, &found->color) ? TAG_COLOR : NO_TAG;
    if (has_name(found, "size="))
        return read_size(found->value, &found->size) ? TAG_SIZE : NO_TAG;
    if (has_name(found, "font="))
        return TAG_FONT;
    if (has_name(found, "icon="))
        return TAG_ICON;
    return has_name(found, "image=") && found->value[0] ? TAG_IMAGE : NO_TAG;
}

/// Moves past a tag or some text. Returns how many bytes to show, from where `*markup` was.
static size_t read_next(const char **markup, tag *found) {
    const char *start = *markup;
    found->kind = NO_TAG;
    if (start[0] != '[') {
        *markup += strcspn(start, "[");
        return (size_t)(*markup - start);
    }
    size_t size = strcspn(start + 1, "[]");
    if (start[1 + size] == ']' && size < sizeof found->text) {
        memcpy(found->text, start + 1, size);
        found->text[size] = 0;
        found->kind = kind_of(found);
    }
    *markup += found->kind != NO_TAG ? size + 2 : start[1] == '[' ? 2 : 1;
    return found->kind == NO_TAG;
}

size_t tw_markup_tag_size(const char *markup) {
    const char *end = markup;
    tag found;
    return *markup == '[' && read_next(&end, &found) == 0 ? (size_t)(end - markup) : 0;
}

bool tw_markup_names_tag(const char *markup) {
    static const char *const starts[] = {"[color=", "[size=", "[font=", "[icon=", "[image="};
    for (int i = 0; i < TW_COUNT(starts); i++)
        if (strncmp(markup, starts[i], strlen(starts[i])) == 0)
            return true;
    return tw_markup_tag_size(markup) > 0;
}

// ---- Spans -------------------------------------------------------------------------------------

static void add_text(tw_text_layout *layout, tw_text_span style, const char *text, size_t size) {
    style.start = (uint32_t)layout->unmarked.size;
    *TW_PUSH(layout->spans) = style;
    tw_buffer_write(&layout->unmarked, text, size);
}

static void add_icon(tw_text_layout *layout, tw_text_span style, const tw_icon_desc *icon) {
    if (!icon || !(icon->scale > 0))
        return;
    style.icon = tw_image(icon->image);
    style.icon_region = icon->region;
    tw_vec2 size = {icon->region.width, icon->region.height};
    if (!(size.x > 0 && size.y > 0))
        size = tw_image_size(style.icon);
    style.icon_size = tw_xy(icon->scale * (size.y > 0 ? size.x / size.y : 1), icon->scale);
    if (style.icon.hash)
        add_text(layout, style, TW_ICON_CHARACTER, strlen(TW_ICON_CHARACTER));
}

static tw_text_span restyled(tw_text_span style, const tag *found, float opacity) {
    if (found->kind == TAG_COLOR)
        style.color = tw_fade(found->color, opacity);
    else if (found->kind == TAG_SIZE)
        style.size = found->size;
    else
        style.font = tw_font(found->value);
    return style;
}

void tw_read_markup(tw_text_layout *layout, tw_text_span base, const char *markup) {
    tw_text_span styles[MAX_DEPTH + 1];
    styles[0] = base;
    size_t depth = 0;
    layout->unmarked.size = 0;
    while (*markup) {
        const char *text = markup;
        tag found;
        size_t size = read_next(&markup, &found);
        tw_text_span style = styles[depth < MAX_DEPTH ? depth : MAX_DEPTH];
        if (found.kind == NO_TAG)
            add_text(layout, style, text, size);
        else if (found.kind == TAG_END)
            depth -= depth > 0;
        else if (found.kind == TAG_ICON)
            add_icon(layout, style,
                     tw_definition_find("icon", tw_definition_id("icon", found.value)));
        else if (found.kind == TAG_IMAGE)
            add_icon(layout, style, &(tw_icon_desc){.image = found.value, .scale = 1});
        else if (++depth <= MAX_DEPTH)
            styles[depth] = restyled(style, &found, base.color.a);
    }
    add_text(layout, styles[depth < MAX_DEPTH ? depth : MAX_DEPTH], "", 1);
    layout->text = (const char *)layout->unmarked.bytes;
}

const char *tw_markup_to_text(const char *markup) {
    tw_context *context = markup ? tw_context_for(__func__, TW_IN_ANY) : NULL;
    if (!context)
        return "";
    char *text = tw_arena_alloc(&context->scratch, strlen(markup) + 1), *end = text;
    while (*markup) {
        const char *start = markup;
        tag found;
        size_t size = read_next(&markup, &found);
        memcpy(end, start, size);
        end += size;
    }
    *end = 0;
    return text;
}
