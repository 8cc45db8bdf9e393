// Lays out a run's widgets, one axis at a time: sizes are measured from the leaves up, and children
// are arranged from the root down. Widths come first, since they decide the height of wrapped text.
#include "sim/ui/run.h"
#include <assert.h>

// In lines of text.
#define BAR_WIDTH 5.0f
#define BAR_HEIGHT 0.5f
#define TOGGLE_WIDTH 1.5f
#define FIELD_WIDTH 6.5f
#define NARROWEST_WRAP 3.0f
#define NARROWEST_TRACK 3.0f

#define EACH_CHILD(run, parent, child)                               \
    for (int child = (parent) + 1; child < (run)->boxes[parent].end; \
         child = (run)->boxes[child].end)

typedef struct span {
    float start, size;
} span;

static span span_of(tw_rect rect, int axis) {
    return axis ? (span){rect.y, rect.height} : (span){rect.x, rect.width};
}

static void set_span(tw_ui_run *run, int index, int axis, span at) {
    tw_rect *rect = &run->nodes[index].rect;
    tw_vec2 offset = run->boxes[index].offset;
    *rect = axis ? tw_xywh(rect->x, at.start + offset.y, rect->width, at.size)
                 : tw_xywh(at.start + offset.x, rect->y, at.size, rect->height);
}

/// Whether a container's children follow one another along this axis.
static bool flows(tw_widget_kind kind, int axis) {
    return kind != TW_WIDGET_CELLS && kind != TW_WIDGET_OVERLAY &&
           axis == (kind == TW_WIDGET_ROW ? 0 : 1);
}

/// The screen's children are arranged an owner at a time, each owner's in their own part of it.
static bool waits_its_turn(const tw_ui_run *run, int index) {
    return run->boxes[index].parent == 0 && run->boxes[index].owner != run->arranged_owner;
}

/// An anchored child of the screen is out of the flow.
static bool floats(const tw_ui_run *run, int index) {
    return (run->boxes[index].parent == 0 && run->boxes[index].anchor != TW_ANCHOR_DEFAULT) ||
           waits_its_turn(run, index);
}

// ---- Measuring ---------------------------------------------------------------------------------

static tw_vec2 measure_text(const tw_ui_run *run, const tw_ui_node *node) {
    tw_text_style style = tw_ui_text_style(node);
    const char *text = run->text + node->text;
    return node->is_plain ? tw_measure_text(&style, text) : tw_measure_markup(&style, text);
}

static float track_width(const tw_ui_node *node) {
    if (node->kind <= TW_WIDGET_BUTTON)
        return 0;
    return tw_round(node->text_size * (node->kind == TW_WIDGET_TOGGLE   ? TOGGLE_WIDTH
                                       : node->kind == TW_WIDGET_SLIDER ? BAR_WIDTH
                                                                        : FIELD_WIDTH));
}

static float text_extent(tw_ui_run *run, int index, int axis) {
    tw_ui_node *node = &run->nodes[index];
    tw_ui_box *box = &run->boxes[index];
    float side = tw_ui_side_padding(node);
    if (axis == 0) {
        tw_vec2 size = measure_text(run, node);
        box->text_width = tw_ceil(size.x);
        node->text_height = size.y;
        float track = track_width(node);
        return box->text_width + track + (track > 0 && node->text ? side : 0) + 2 * side;
    }
    float room = node->rect.width - 2 * side;
    if (room < box->text_width && node->kind <= TW_WIDGET_BUTTON) {
        node->wrap_width = tw_max(room, 1);
        node->text_height = measure_text(run, node).y;
    }
    return tw_ceil(node->text_height) + 2 * box->padding;
}

static float image_extent(const tw_ui_node *node, const tw_ui_box *box, int axis) {
    float own = span_of(node->region, axis).size, other = span_of(node->region, !axis).size;
    return tw_ui_is_auto(box->size[!axis]) || !(other > 0) ? own : own * box->size[!axis] / other;
}

static float leaf_extent(tw_ui_run *run, int index, int axis) {
    const tw_ui_node *node = &run->nodes[index];
    switch (node->kind) {
    case TW_WIDGET_IMAGE: return image_extent(node, &run->boxes[index], axis);
    case TW_WIDGET_SHAPE: return 1;
    case TW_WIDGET_SPACER: return 0;
    case TW_WIDGET_PROGRESS_BAR: return tw_round(node->text_size * (axis ? BAR_HEIGHT : BAR_WIDTH));
    default: return text_extent(run, index, axis);
    }
}

/// The height of the row of cells that starts at `child`, which moves on to the next.
static float row_height(const tw_ui_run *run, const tw_ui_box *cells, int *child) {
    float height = 0;
    for (int i = 0; i < cells->columns && *child < cells->end; i++) {
        height = tw_max(height, run->boxes[*child].preferred[1]);
        *child = run->boxes[*child].end;
    }
    return height;
}

static void measure_children(tw_ui_run *run, int index, int axis) {
    tw_ui_box *box = &run->boxes[index];
    tw_widget_kind kind = run->nodes[index].kind;
    bool adds = flows(kind, axis);
    float preferred = 0, minimum = 0;
    EACH_CHILD(run, index, child) {
        const tw_ui_box *inner = &run->boxes[child];
        float gap = child > index + 1 ? box->gap : 0;
        preferred = adds ? preferred + gap + inner->preferred[axis]
                         : tw_max(preferred, inner->preferred[axis]);
        minimum =
            adds ? minimum + gap + inner->minimum[axis] : tw_max(minimum, inner->minimum[axis]);
    }
    if (kind == TW_WIDGET_CELLS && axis == 0) {
        preferred = (preferred + box->gap) * (float)box->columns - box->gap;
        minimum = (minimum + box->gap) * (float)box->columns - box->gap;
    } else if (kind == TW_WIDGET_CELLS) {
        preferred = 0;
        for (int child = index + 1; child < box->end;) {
            preferred += child > index + 1 ? box->gap : 0;
            preferred += row_height(run, box, &child);
        }
        minimum = preferred;
    }
    float edges = 2 * box->padding + (kind == TW_WIDGET_SCROLL && axis == 0 ? tw_ui_gutter() : 0);
    box->preferred[axis] = preferred + edges;
    box->minimum[axis] = minimum + edges;
    if (kind == TW_WIDGET_SCROLL && axis == 1) {
        // This is the contents' height, until `arrange` subtracts the list's own.
        assert(run->nodes[index].spot != TW_UI_NONE);
        run->spots[run->nodes[index].spot].scroll_range = box->preferred[1];
        box->minimum[1] = tw_min(box->minimum[1], 2 * run->nodes[index].text_size);
    }
}

static void measure(tw_ui_run *run, int index, int axis) {
    tw_ui_box *box = &run->boxes[index];
    const tw_ui_node *node = &run->nodes[index];
    assert(box->parent < index && index < box->end && box->end <= run->boxes[box->parent].end);
    if (tw_ui_is_container(node->kind))
        measure_children(run, index, axis);
    else
        box->preferred[axis] = box->minimum[axis] = leaf_extent(run, index, axis);
    if (node->kind == TW_WIDGET_LABEL && axis == 0)
        box->minimum[0] = tw_min(box->minimum[0], NARROWEST_WRAP * node->text_size);
    if (node->kind > TW_WIDGET_BUTTON && axis == 0)
        box->minimum[0] -= tw_max(track_width(node) - NARROWEST_TRACK * node->text_size, 0);
    if (!tw_ui_is_auto(box->size[axis]))
        box->preferred[axis] = box->minimum[axis] = box->size[axis];
}

// ---- Arranging ---------------------------------------------------------------------------------

static bool stretches_by_default(tw_widget_kind parent, tw_widget_kind child, int axis) {
    if (child == TW_WIDGET_IMAGE || parent == TW_WIDGET_SCREEN || parent == TW_WIDGET_OVERLAY)
        return false;
    return axis == 0 || parent == TW_WIDGET_CELLS || child == TW_WIDGET_SCROLL;
}

/// Puts a child in room that it has to itself along this axis.
static void align_child(tw_ui_run *run, int index, int axis, span room) {
    const tw_ui_box *box = &run->boxes[index];
    const tw_ui_node *parent = &run->nodes[box->parent];
    tw_ui_node *node = &run->nodes[index];
    tw_anchor anchor = box->anchor != TW_ANCHOR_DEFAULT ? box->anchor : parent->align;
    bool is_rule = node->kind == TW_WIDGET_SHAPE && box->anchor == TW_ANCHOR_DEFAULT;
    bool stretches =
        anchor == TW_FILL || is_rule ||
        (anchor == TW_ANCHOR_DEFAULT && stretches_by_default(parent->kind, node->kind, axis));
    float size = stretches && tw_ui_is_auto(box->size[axis])
                     ? room.size
                     : tw_min(box->preferred[axis], room.size);
    size = tw_max(size, box->minimum[axis]);
    bool is_centred = parent->kind == TW_WIDGET_ROW || parent->kind == TW_WIDGET_CELLS;
    float fraction = tw_ui_anchor_fraction(anchor, axis, is_centred ? 0.5f : 0);
    set_span(run, index, axis, (span){room.start + tw_floor((room.size - size) * fraction), size});
    if (node->kind == TW_WIDGET_LABEL && node->align == TW_ANCHOR_DEFAULT)
        node->align = anchor;
}

/// How much each unit of `grow` gets, so that growers are in proportion unless one needs more.
static float grow_share(const tw_ui_run *run, int index, int axis, float room) {
    for (float share = -1;;) {
        float left = room, weight = 0;
        EACH_CHILD(run, index, child) {
            const tw_ui_box *box = &run->boxes[child];
            if (floats(run, child))
                continue;
            if (box->grow > 0 && (share < 0 || box->preferred[axis] <= box->grow * share))
                weight += box->grow;
            else
                left -= box->preferred[axis];
        }
        float next = weight > 0 ? tw_max(left / weight, 0) : 0;
        if (share >= 0 && !(next < share))
            return share;
        share = next;
    }
}

static void arrange_in_line(tw_ui_run *run, int index, int axis, span room) {
    const tw_ui_node *parent = &run->nodes[index];
    float gap = run->boxes[index].gap;
    float gaps = -gap, preferred = 0, slack = 0;
    bool grows = false;
    EACH_CHILD(run, index, child) {
        const tw_ui_box *box = &run->boxes[child];
        if (!floats(run, child)) {
            gaps += gap;
            preferred += box->preferred[axis];
            slack += box->preferred[axis] - box->minimum[axis];
            grows |= box->grow > 0;
        }
    }
    float spare = room.size - gaps - preferred;
    float shrink =
        spare < 0 && slack > 0 && parent->kind != TW_WIDGET_SCROLL ? tw_min(-spare / slack, 1) : 0;
    float share = grows && spare > 0 ? grow_share(run, index, axis, room.size - gaps) : 0;
    float at = room.start;
    if (!grows && spare > 0)
        at += tw_floor(spare * tw_ui_anchor_fraction(parent->align, axis, 0));
    EACH_CHILD(run, index, child) {
        const tw_ui_box *box = &run->boxes[child];
        if (floats(run, child))
            continue;
        float size =
            tw_max(tw_lerp(box->preferred[axis], box->minimum[axis], shrink), box->grow * share);
        set_span(run, child, axis, (span){at, size});
        at += size + gap;
    }
}

static void arrange_cells(tw_ui_run *run, int index, int axis, span room) {
    const tw_ui_box *cells = &run->boxes[index];
    assert(cells->columns > 0);
    float pitch = (room.size + cells->gap) / (float)cells->columns, y = room.start;
    for (int child = index + 1, next = child; child < cells->end;) {
        float height = row_height(run, cells, &next);
        for (int column = 0; child < next; child = run->boxes[child].end, column++)
            align_child(run, child, axis,
                        axis ? (span){y, height}
                             : (span){room.start + pitch * (float)column, pitch - cells->gap});
        y += height + cells->gap;
    }
}

static void arrange(tw_ui_run *run, int index, int axis, tw_rect rect) {
    const tw_ui_node *node = &run->nodes[index];
    span outer = span_of(rect, axis);
    float padding = run->boxes[index].padding;
    float gutter = node->kind == TW_WIDGET_SCROLL && axis == 0 ? tw_ui_gutter() : 0;
    span room = {outer.start + padding, tw_max(outer.size - 2 * padding - gutter, 0)};
    if (node->kind == TW_WIDGET_SCROLL && axis == 1) {
        float *range = &run->spots[node->spot].scroll_range;
        *range = tw_max(*range - outer.size, 0);
    }
    if (node->kind == TW_WIDGET_CELLS) {
        arrange_cells(run, index, axis, room);
        return;
    }
    if (flows(node->kind, axis))
        arrange_in_line(run, index, axis, room);
    EACH_CHILD(run, index, child) {
        bool is_backdrop = index == 0 && run->boxes[child].anchor == TW_FILL;
        if ((!flows(node->kind, axis) || floats(run, child)) && !waits_its_turn(run, child))
            align_child(run, child, axis, is_backdrop ? outer : room);
    }
}

static void arrange_screen(tw_ui_run *run, const tw_world *world, int axis) {
    run->arranged_owner = TW_ANY_PLAYER;
    arrange(run, 0, axis, run->nodes[0].rect);
    for (int owner = 0; run->has_owners && owner < TW_MAX_PLAYERS; owner++) {
        run->arranged_owner = owner;
        arrange(run, 0, axis, tw_player_screen(world, owner));
    }
}

void tw_ui_lay_out(tw_ui_run *run, const tw_world *world) {
    tw_vec2 screen = tw_viewport().size;
    assert(run->open == 0 && run->boxes[0].end == run->count);
    run->nodes[0].rect = run->nodes[0].clip = tw_xywh(0, 0, screen.x, screen.y);
    for (int axis = 0; axis < 2; axis++) {
        for (int i = run->count - 1; i > 0; i--)
            measure(run, i, axis);
        arrange_screen(run, world, axis);
        for (int i = 1; i < run->count; i++)
            if (tw_ui_is_container(run->nodes[i].kind))
                arrange(run, i, axis, run->nodes[i].rect);
    }
}

// ---- Placing -----------------------------------------------------------------------------------

/// Where it can, a track takes the same part of each row, so that those of a column line up.
static tw_rect track_of(const tw_ui_node *node, const tw_ui_box *box) {
    float side = tw_ui_side_padding(node);
    float edge = node->kind >= TW_WIDGET_TEXT_FIELD ? node->padding : 2 * node->padding;
    float room = node->rect.width - side - edge, width = track_width(node);
    if (!node->text && node->kind != TW_WIDGET_TOGGLE)
        width = node->rect.width - 2 * edge;
    else if (node->kind != TW_WIDGET_TOGGLE)
        width = tw_min(tw_max(width, tw_floor(room / 2)), room - box->text_width - side);
    width = tw_max(width, node->text_size);
    return tw_xywh(node->rect.x + node->rect.width - edge - width,
                   node->rect.y + (node->rect.height - node->text_size) / 2, width,
                   node->text_size);
}

void tw_ui_place(tw_ui_run *run) {
    for (int i = 1; i < run->count; i++) {
        tw_ui_node *node = &run->nodes[i];
        tw_ui_box *box = &run->boxes[i];
        const tw_ui_node *parent = &run->nodes[box->parent];
        node->clip = parent->clip;
        node->is_clipped = parent->is_clipped;
        node->drift = parent->drift;
        box->scrolled = run->boxes[box->parent].scrolled;
        if (parent->kind == TW_WIDGET_SCROLL) {
            node->clip = tw_ui_overlap(parent->clip, parent->rect);
            node->is_clipped = true;
            node->drift += run->spots[parent->spot].scroll - run->spots[parent->spot].last_scroll;
            box->scrolled += run->spots[parent->spot].scroll;
        }
        node->rect.y -= box->scrolled;
        if (node->spot == TW_UI_NONE)
            continue;
        tw_ui_spot *spot = &run->spots[node->spot];
        spot->rect = node->rect;
        spot->clip = node->clip;
        if (node->kind > TW_WIDGET_BUTTON)
            spot->track = track_of(node, box);
    }
}
