// Unicode's bidirectional algorithm (UAX #9), whose rules the comments name. With no explicit
// embeddings, a paragraph is one run and no level is above 2.
#include "sim/text/layout.h"
#include "sim/text/unicode.h"
#include <assert.h>

typedef struct paragraph {
    tw_text_cell *cells;
    uint32_t count;    ///< Without the cell that ends it.
    uint8_t direction; ///< `TW_CLASS_LEFT` or `TW_CLASS_RIGHT`.
} paragraph;

// W2 and W3. Marks are already inside their cells, which is W1.
static void resolve_arabic(paragraph text) {
    uint8_t strong = text.direction;
    for (uint32_t i = 0; i < text.count; i++) {
        uint8_t *direction = &text.cells[i].direction;
        strong = *direction <= TW_CLASS_ARABIC ? *direction : strong;
        if (*direction == TW_CLASS_NUMBER && strong == TW_CLASS_ARABIC)
            *direction = TW_CLASS_ARABIC_NUMBER;
        else if (*direction == TW_CLASS_ARABIC)
            *direction = TW_CLASS_RIGHT;
    }
}

// W4 to W7: signs and separators join their numbers, or else become neutral.
static void resolve_numbers(paragraph text) {
    tw_text_cell *cells = text.cells;
    for (uint32_t i = 1; i + 1 < text.count; i++) {
        uint8_t before = cells[i - 1].direction;
        bool is_separator = cells[i].direction == TW_CLASS_SEPARATOR;
        if (before == cells[i + 1].direction &&
            ((before == TW_CLASS_NUMBER && (is_separator || cells[i].direction == TW_CLASS_SIGN)) ||
             (before == TW_CLASS_ARABIC_NUMBER && is_separator)))
            cells[i].direction = before;
    }
    for (uint32_t i = 1; i < text.count; i++)
        if (cells[i].direction == TW_CLASS_UNIT && cells[i - 1].direction == TW_CLASS_NUMBER)
            cells[i].direction = TW_CLASS_NUMBER;
    for (uint32_t i = text.count; i-- > 0;)
        if (cells[i].direction == TW_CLASS_UNIT && cells[i + 1].direction == TW_CLASS_NUMBER)
            cells[i].direction = TW_CLASS_NUMBER;

    uint8_t strong = text.direction;
    for (uint32_t i = 0; i < text.count; i++) {
        uint8_t *direction = &cells[i].direction;
        strong = *direction <= TW_CLASS_RIGHT ? *direction : strong;
        if (*direction > TW_CLASS_ARABIC_NUMBER)
            *direction = TW_CLASS_NEUTRAL;
        else if (*direction == TW_CLASS_NUMBER && strong == TW_CLASS_LEFT)
            *direction = TW_CLASS_LEFT;
    }
}

/// To a neutral, numbers count as right to left.
static uint8_t strong_class_of(const tw_text_cell *cell) {
    bool is_number =
        cell->direction == TW_CLASS_NUMBER || cell->direction == TW_CLASS_ARABIC_NUMBER;
    return is_number ? TW_CLASS_RIGHT : cell->direction;
}

static uint8_t strong_class_before(paragraph text, uint32_t index) {
    while (index-- > 0)
        if (strong_class_of(&text.cells[index]) != TW_CLASS_NEUTRAL)
            return strong_class_of(&text.cells[index]);
    return text.direction;
}

/// The bracket that closes the one at `open`, or 0 if there is none nearby.
static uint32_t find_closing(paragraph text, uint32_t open) {
    // Without a limit, a text of opening brackets would take quadratic time.
    const uint32_t max_distance = 512;
    uint32_t opening = text.cells[open].character;
    uint32_t closing = opening == '(' ? ')' : opening == '[' ? ']' : opening == '{' ? '}' : 0;
    int depth = 0;
    for (uint32_t i = open; closing && i < text.count && i - open < max_distance; i++) {
        depth += (text.cells[i].character == opening) - (text.cells[i].character == closing);
        if (depth == 0)
            return i;
    }
    return 0;
}

// N0: both brackets of a pair face the same way.
static void resolve_brackets(paragraph text) {
    for (uint32_t open = 0; open < text.count; open++) {
        uint32_t close = find_closing(text, open);
        uint8_t inside = TW_CLASS_NEUTRAL;
        for (uint32_t i = open + 1; i < close && inside != text.direction; i++)
            if (strong_class_of(&text.cells[i]) != TW_CLASS_NEUTRAL)
                inside = strong_class_of(&text.cells[i]);
        if (inside != TW_CLASS_NEUTRAL)
            text.cells[open].direction = text.cells[close].direction =
                inside == text.direction ? inside : strong_class_before(text, open);
    }
}

// N1 and N2.
static void resolve_neutrals(paragraph text) {
    for (uint32_t i = 0; i < text.count; i++) {
        uint32_t end = i;
        while (end < text.count && text.cells[end].direction == TW_CLASS_NEUTRAL)
            end++;
        uint8_t after = end < text.count ? strong_class_of(&text.cells[end]) : text.direction;
        uint8_t direction = strong_class_before(text, i) == after ? after : text.direction;
        for (; i < end; i++)
            text.cells[i].direction = direction;
    }
}

void tw_resolve_levels(tw_text_cell *cells, uint32_t count) {
    assert(count > 0 && tw_ends_paragraph(&cells[count - 1]));
    // P2 and P3: the first strong character decides.
    const tw_text_cell *first = cells;
    while (first < cells + count - 1 && first->direction > TW_CLASS_ARABIC)
        first++;
    bool is_right = first->direction == TW_CLASS_RIGHT || first->direction == TW_CLASS_ARABIC;
    paragraph text = {cells, count - 1, is_right ? TW_CLASS_RIGHT : TW_CLASS_LEFT};
    resolve_arabic(text);
    resolve_numbers(text);
    resolve_brackets(text);
    resolve_neutrals(text);
    cells[text.count].direction = text.direction;

    // I1 and I2.
    for (uint32_t i = 0; i < count; i++) {
        bool is_plain = cells[i].direction == TW_CLASS_LEFT && text.direction == TW_CLASS_LEFT;
        cells[i].level = is_plain ? 0 : cells[i].direction == TW_CLASS_RIGHT ? 1 : 2;
    }
}

static void reverse(uint32_t *items, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        uint32_t swapped = items[first];
        items[first] = items[end - 1];
        items[end - 1] = swapped;
    }
}

// L2.
void tw_order_line(tw_text_layout *layout, const tw_line *line) {
    uint32_t count = line->end - line->first;
    TW_RESERVE(layout->order, count);
    uint32_t *order = layout->order.items;
    const tw_text_cell *cells = layout->cells.items;
    int highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = line->first + i;
        highest = cells[order[i]].level > highest ? cells[order[i]].level : highest;
    }
    layout->order.count = count;

    for (int level = highest; level > 0; level--) {
        for (uint32_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && cells[order[end]].level >= level)
                end++;
            reverse(order, first, end);
        }
    }
}
