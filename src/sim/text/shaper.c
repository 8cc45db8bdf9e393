// Opens font files, picks for each cell of a word the first file that has its glyphs, and turns
// what the host shapes into glyphs and advances in the font's units.
#include "sim/text/shaper.h"

#include "base/utf8.h"
#include "base/wire.h"
#include "sim/assets/assets.h"
#include "sim/text/font.h"
#include "sim/text/unicode.h"
#include <assert.h>
#include <string.h>
#include <tickwork/draw/text.h>

enum {
    MAX_CACHED = 65536, ///< Shapes and glyphs together.
    MAX_UNITS = 1 << 24,
    FILES_IN_A_FONT = 1 + TW_MAX_FALLBACKS,
};

/// A word that is being shaped.
typedef struct word {
    const tw_measure_request *request;
    const tw_font_desc *font;
    tw_face_metrics metrics; ///< Of the font's first good file, whose units all others take.
    int cell_count;
    int starts[TW_MAX_WORD_CELLS + 1]; ///< Of each cell, among the shaper's characters.
    const char *texts[TW_MAX_WORD_CELLS];
    int choices[TW_MAX_WORD_CELLS]; ///< Each cell's file; past the last is the built-in font.
    int64_t advances[TW_MAX_WORD_CELLS];
    bool is_joined[TW_MAX_WORD_CELLS];
} word;

void tw_shaper_free(tw_shaper *shaper) {
    for (uint32_t i = 0; i < shaper->files.count; i++)
        if (shaper->files.items[i].face && shaper->host.close_font)
            shaper->host.close_font(shaper->files.items[i].face);
    tw_free(shaper->files.items);
    tw_map_free(&shaper->index);
    tw_free(shaper->shapes.items);
    tw_free(shaper->glyphs.items);
    tw_buffer_free(&shaper->measurements);
    tw_free(shaper->characters.items);
}

static void forget_shapes(tw_shaper *shaper) {
    tw_map_clear(&shaper->index);
    shaper->shapes.count = shaper->glyphs.count = 0;
    shaper->measurements.size = 0;
}

void tw_shaper_trim(tw_shaper *shaper) {
    if (shaper->shapes.count + shaper->glyphs.count > MAX_CACHED)
        forget_shapes(shaper);
}

// ---- Files -------------------------------------------------------------------------------------

static bool are_usable(tw_face_metrics metrics) {
    return metrics.units_per_em > 0 && metrics.units_per_em <= MAX_UNITS && metrics.ascent > 0 &&
           metrics.ascent <= MAX_UNITS && metrics.descent >= 0 && metrics.descent <= MAX_UNITS;
}

static bool open_file(const tw_host *host, tw_font_file *file, tw_failure *failure) {
    tw_fail(failure, "the host gave no reason");
    file->face = host->open_font(host->user, file->name, &file->metrics, failure);
    if (!file->face || are_usable(file->metrics))
        return file->face != NULL;
    if (host->close_font)
        host->close_font(file->face);
    file->face = NULL;
    return tw_fail(failure, "its em, ascent or descent makes no sense");
}

const tw_font_file *tw_shaper_open(tw_shaper *shaper, const char *name) {
    for (uint32_t i = 0; i < shaper->files.count; i++)
        if (strcmp(shaper->files.items[i].name, name) == 0)
            return &shaper->files.items[i];
    tw_font_file *file = TW_PUSH(shaper->files);
    *file = (tw_font_file){.name = name};
    if (!shaper->host.open_font || !shaper->host.shape)
        return file;

    if (tw_thread_assets)
        tw_assets_watch(tw_thread_assets, name);
    tw_failure failure;
    if (!open_file(&shaper->host, file, &failure))
        tw_log(TW_LOG_ERROR, "assets", "cannot load the font \"%s\": %s", name, failure.text);
    return file;
}

bool tw_shaper_reopen(tw_shaper *shaper, tw_font_file *file, tw_failure *failure) {
    tw_font_file fresh = {.name = file->name};
    if (!shaper->host.open_font || !shaper->host.shape)
        return tw_fail(failure, "the host opens no fonts");
    if (!open_file(&shaper->host, &fresh, failure))
        return false;
    if (file->face && shaper->host.close_font)
        shaper->host.close_font(file->face);
    *file = fresh;
    forget_shapes(shaper);
    return true;
}

/// NULL if the font has no such file, or it is broken. Lasts until the next call.
static const tw_font_file *file_of(tw_shaper *shaper, const tw_font_desc *font, int choice) {
    const char *name = choice == 0 ? font->file : font->fallbacks[choice - 1];
    const tw_font_file *file = name ? tw_shaper_open(shaper, name) : NULL;
    return file && file->face ? file : NULL;
}

/// All zeros if no file opens.
static tw_face_metrics metrics_of(tw_shaper *shaper, const tw_font_desc *font) {
    for (int choice = 0; font && choice < FILES_IN_A_FONT; choice++) {
        const tw_font_file *file = file_of(shaper, font, choice);
        if (file)
            return file->metrics;
    }
    return (tw_face_metrics){0};
}

// ---- Shaping -----------------------------------------------------------------------------------

static void cut_cells(tw_shaper *shaper, word *self) {
    shaper->characters.count = 0;
    const char *next = self->request->word;
    const char *end = next + self->request->word_size;
    for (; next < end && self->cell_count < TW_MAX_WORD_CELLS; self->cell_count++) {
        const char *character = self->texts[self->cell_count] = next;
        tw_grapheme_next(&next);
        while (character < next)
            *TW_PUSH(shaper->characters) = tw_utf8_next(&character);
        self->starts[self->cell_count + 1] = (int)shaper->characters.count;
    }
    assert(next == end);
}

/// Neighbouring cells that take the same file.
typedef struct run {
    int first, end;
    const tw_font_file *file;
    const tw_shaped_glyph *glyphs;
    int glyph_count;
} run;

static run shape_run(tw_shaper *shaper, const word *self, int first) {
    run shaped = {.first = first, .end = first + 1};
    while (shaped.end < self->cell_count && self->choices[shaped.end] == self->choices[first])
        shaped.end++;
    if (self->choices[first] < FILES_IN_A_FONT)
        shaped.file = file_of(shaper, self->font, self->choices[first]);
    tw_text_run input = {shaper->characters.items, (int)shaper->characters.count,
                         self->starts[first], self->starts[shaped.end],
                         self->request->is_right_to_left};
    if (shaped.file)
        shaped.glyph_count = shaper->host.shape(shaped.file->face, &input, &shaped.glyphs);
    return shaped;
}

static int cell_of(const word *self, const run *shaped, int glyph) {
    int cell = shaped->first;
    while (cell + 1 < shaped->end && self->starts[cell + 1] <= shaped->glyphs[glyph].cluster)
        cell++;
    return cell;
}

/// Offers the cells to each file in turn. A letter and its marks stay together.
static void choose_files(tw_shaper *shaper, word *self) {
    for (int choice = 0; choice < FILES_IN_A_FONT; choice++) {
        for (int first = 0; first < self->cell_count;) {
            if (self->choices[first] != choice) {
                first++;
                continue;
            }
            run shaped = shape_run(shaper, self, first);
            for (int i = 0; i < shaped.glyph_count; i++)
                if (shaped.glyphs[i].glyph == 0)
                    self->choices[cell_of(self, &shaped, i)] = choice + 1;
            for (; first < shaped.end; first++)
                self->choices[first] += !shaped.file;
        }
    }
}

static int32_t clamp_units(int64_t length) {
    return (int32_t)(length < -MAX_UNITS ? -MAX_UNITS : length > MAX_UNITS ? MAX_UNITS : length);
}

/// `length * to / from`, rounded, in whole numbers so that every platform agrees.
static int32_t rescaled(int64_t length, int to, int from) {
    assert(from > 0);
    return clamp_units(((int64_t)clamp_units(length) * to + (length < 0 ? -from : from) / 2) /
                       from);
}

static void add_built_in_run(tw_shaper *shaper, word *self, const run *shaped) {
    for (int cell = shaped->first; cell < shaped->end; cell++) {
        uint32_t character = tw_font_compose(self->texts[cell]);
        *TW_PUSH(shaper->glyphs) =
            (tw_word_glyph){.glyph = character, .file = TW_BUILT_IN_FACE, .cell = (uint16_t)cell};
        self->advances[cell] =
            rescaled(tw_font_glyph(character).advance, self->metrics.ascent + self->metrics.descent,
                     TW_FONT_LINE_HEIGHT);
    }
}

/// The cells of a ligature: from `first`, up to the next that has a glyph of its own.
static int ligature_length(const word *self, const run *shaped, int first) {
    int end = first + 1;
    while (end < shaped->end && self->is_joined[end])
        end++;
    return end - first;
}

static void add_run(tw_shaper *shaper, word *self, const run *shaped) {
    for (int cell = shaped->first + 1; cell < shaped->end; cell++)
        self->is_joined[cell] = true;
    for (int i = 0; i < shaped->glyph_count; i++)
        self->is_joined[cell_of(self, shaped, i)] = false;

    int to = self->metrics.units_per_em;
    int from = shaped->file->metrics.units_per_em;
    for (int i = 0; i < shaped->glyph_count; i++) {
        const tw_shaped_glyph *glyph = &shaped->glyphs[i];
        int cell = cell_of(self, shaped, i);
        int leftmost =
            cell + (self->request->is_right_to_left ? ligature_length(self, shaped, cell) - 1 : 0);
        *TW_PUSH(shaper->glyphs) = (tw_word_glyph){
            .glyph = glyph->glyph,
            .file = (uint16_t)(shaped->file - shaper->files.items),
            .cell = (uint16_t)leftmost,
            .x = rescaled(self->advances[cell] + glyph->x, to, from),
            .y = rescaled(glyph->y, to, from),
        };
        self->advances[cell] += glyph->advance;
    }

    // A ligature's cells share its width, so that a caret can stand inside it.
    for (int cell = shaped->first; cell < shaped->end;) {
        int32_t left = rescaled(self->advances[cell] > 0 ? self->advances[cell] : 0, to, from);
        for (int parts = ligature_length(self, shaped, cell); parts > 0; parts--) {
            self->advances[cell++] = left / parts;
            left -= left / parts;
        }
    }
}

static void shape_word(tw_shaper *shaper, word *self) {
    cut_cells(shaper, self);
    choose_files(shaper, self);
    for (int first = 0; first < self->cell_count;) {
        run shaped = shape_run(shaper, self, first);
        if (shaped.file)
            add_run(shaper, self, &shaped);
        else
            add_built_in_run(shaper, self, &shaped);
        first = shaped.end;
    }
    for (int i = 0; i < self->cell_count; i++)
        tw_wire_put(&shaper->measurements, (uint32_t)self->advances[i] * 2 + self->is_joined[i]);
}

static tw_shaped_word make_shape(tw_shaper *shaper, const tw_measure_request *request) {
    const tw_font_desc *font = tw_definition_or("font", request->font.hash, NULL);
    tw_face_metrics metrics = metrics_of(shaper, font);
    tw_shaped_word shape = {.offset = (uint32_t)shaper->measurements.size,
                            .first_glyph = shaper->glyphs.count,
                            .units_per_em = metrics.units_per_em};
    if (metrics.units_per_em > 0 && request->word) {
        shape_word(shaper, &(word){.request = request, .font = font, .metrics = metrics});
    } else if (metrics.units_per_em > 0) {
        tw_wire_put(&shaper->measurements, (uint32_t)(metrics.ascent + metrics.descent));
        tw_wire_put(&shaper->measurements, (uint32_t)metrics.ascent);
    }
    shape.size = (uint32_t)shaper->measurements.size - shape.offset;
    shape.glyph_count = shaper->glyphs.count - shape.first_glyph;
    return shape;
}

tw_measurement tw_shaper_measure(tw_shaper *shaper, uint64_t key,
                                 const tw_measure_request *request) {
    uint32_t index = tw_map_get(&shaper->index, key);
    if (index == TW_MISSING) {
        index = shaper->shapes.count;
        tw_map_put(&shaper->index, key, index);
        *TW_PUSH(shaper->shapes) = make_shape(shaper, request);
    }
    const tw_shaped_word *shape = &shaper->shapes.items[index];
    const uint8_t *bytes = shape->size > 0 ? shaper->measurements.bytes + shape->offset : NULL;
    return (tw_measurement){bytes, shape->size, index};
}
