#include "sim/text/shaper.h"

#include "base/context.h"
#include "base/utf8.h"
#include "sim/assets/assets.h"
#include "sim/assets/watcher.h"
#include "sim/text/font.h"
#include "sim/text/unicode.h"
#include <string.h>
#include <tickwork/draw/text.h>

enum {
    MAX_KEPT = 65536, ///< Shapes and glyphs together.
    MAX_UNITS = 1 << 24,
    FILES_IN_A_FONT = 1 + TW_MAX_FALLBACKS,
};

/// A word that is being shaped.
typedef struct word {
    const tw_question *question;
    const tw_font_desc *font;
    tw_face_metrics metrics; ///< Of the font's first good file, whose units all others take.
    int cell_count;
    int starts[TW_MAX_WORD_CELLS + 1]; ///< Of each cell, among the shaper's characters.
    const char *texts[TW_MAX_WORD_CELLS];
    int choices[TW_MAX_WORD_CELLS]; ///< Which of the font's files. Past the last is the built-in.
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
    tw_buffer_free(&shaper->answers);
    tw_free(shaper->characters.items);
}

static void forget_shapes(tw_shaper *shaper) {
    tw_map_clear(&shaper->index);
    shaper->shapes.count = shaper->glyphs.count = 0;
    shaper->answers.size = 0;
}

void tw_shaper_trim(tw_shaper *shaper) {
    if (shaper->shapes.count + shaper->glyphs.count > MAX_KEPT)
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

static void cut_word(tw_shaper *shaper, word *cut) {
    shaper->characters.count = 0;
    const char *next = cut->question->word;
    const char *end = next + cut->question->word_size;
    for (; next < end && cut->cell_count < TW_MAX_WORD_CELLS; cut->cell_count++) {
        const char *character = cut->texts[cut->cell_count] = next;
        tw_grapheme_next(&next);
        while (character < next)
            *TW_PUSH(shaper->characters) = tw_utf8_next(&character);
        cut->starts[cut->cell_count + 1] = (int)shaper->characters.count;
    }
}

/// Neighbouring cells that take the same file.
typedef struct run {
    int first, end;
    const tw_font_file *file;
    const tw_shaped_glyph *glyphs;
    int glyph_count;
} run;

static run shape_run(tw_shaper *shaper, const word *cut, int first) {
    run shaped = {.first = first, .end = first + 1};
    while (shaped.end < cut->cell_count && cut->choices[shaped.end] == cut->choices[first])
        shaped.end++;
    if (cut->choices[first] < FILES_IN_A_FONT)
        shaped.file = file_of(shaper, cut->font, cut->choices[first]);
    tw_text_run text = {shaper->characters.items, (int)shaper->characters.count, cut->starts[first],
                        cut->starts[shaped.end], cut->question->is_right_to_left};
    if (shaped.file)
        shaped.glyph_count = shaper->host.shape(shaped.file->face, &text, &shaped.glyphs);
    return shaped;
}

static int cell_of(const word *cut, const run *shaped, int glyph) {
    int cell = shaped->first;
    while (cell + 1 < shaped->end && cut->starts[cell + 1] <= shaped->glyphs[glyph].cluster)
        cell++;
    return cell;
}

/// Offers the cells to each file in turn. A letter and its marks stay together.
static void choose_files(tw_shaper *shaper, word *cut) {
    for (int choice = 0; choice < FILES_IN_A_FONT; choice++) {
        for (int first = 0; first < cut->cell_count;) {
            if (cut->choices[first] != choice) {
                first++;
                continue;
            }
            run shaped = shape_run(shaper, cut, first);
            for (int i = 0; i < shaped.glyph_count; i++)
                if (shaped.glyphs[i].glyph == 0)
                    cut->choices[cell_of(cut, &shaped, i)] = choice + 1;
            for (; first < shaped.end; first++)
                cut->choices[first] += !shaped.file;
        }
    }
}

static int32_t rescaled(int64_t length, int to, int from) {
    length = length < -MAX_UNITS ? -MAX_UNITS : length > MAX_UNITS ? MAX_UNITS : length;
    length = (length * to + (length < 0 ? -from : from) / 2) / from;
    return (int32_t)(length < -MAX_UNITS ? -MAX_UNITS : length > MAX_UNITS ? MAX_UNITS : length);
}

static void add_built_in_run(tw_shaper *shaper, word *cut, const run *shaped) {
    for (int cell = shaped->first; cell < shaped->end; cell++) {
        uint32_t character = tw_font_compose(cut->texts[cell]);
        *TW_PUSH(shaper->glyphs) =
            (tw_word_glyph){.glyph = character, .file = TW_BUILT_IN_FACE, .cell = (uint16_t)cell};
        cut->advances[cell] =
            rescaled(tw_font_glyph(character).advance, cut->metrics.ascent + cut->metrics.descent,
                     TW_FONT_LINE_HEIGHT);
    }
}

/// The cells of a ligature: from `first`, up to the next that has a glyph of its own.
static int ligature_length(const word *cut, const run *shaped, int first) {
    int end = first + 1;
    while (end < shaped->end && cut->is_joined[end])
        end++;
    return end - first;
}

static void add_run(tw_shaper *shaper, word *cut, const run *shaped) {
    for (int cell = shaped->first + 1; cell < shaped->end; cell++)
        cut->is_joined[cell] = true;
    for (int i = 0; i < shaped->glyph_count; i++)
        cut->is_joined[cell_of(cut, shaped, i)] = false;

    int to = cut->metrics.units_per_em;
    int from = shaped->file->metrics.units_per_em;
    for (int i = 0; i < shaped->glyph_count; i++) {
        const tw_shaped_glyph *glyph = &shaped->glyphs[i];
        int cell = cell_of(cut, shaped, i);
        int leftmost =
            cell + (cut->question->is_right_to_left ? ligature_length(cut, shaped, cell) - 1 : 0);
        *TW_PUSH(shaper->glyphs) = (tw_word_glyph){
            .glyph = glyph->glyph,
            .file = (uint16_t)(shaped->file - shaper->files.items),
            .cell = (uint16_t)leftmost,
            .x = rescaled(cut->advances[cell] + glyph->x, to, from),
            .y = rescaled(glyph->y, to, from),
        };
        cut->advances[cell] += glyph->advance;
    }

    // A ligature's cells share its width, so that a caret can stand inside it.
    for (int cell = shaped->first; cell < shaped->end;) {
        int32_t left = rescaled(cut->advances[cell] > 0 ? cut->advances[cell] : 0, to, from);
        for (int parts = ligature_length(cut, shaped, cell); parts > 0; parts--) {
            cut->advances[cell++] = left / parts;
            left -= left / parts;
        }
    }
}

static void shape_word(tw_shaper *shaper, word *cut) {
    cut_word(shaper, cut);
    choose_files(shaper, cut);
    for (int first = 0; first < cut->cell_count;) {
        run shaped = shape_run(shaper, cut, first);
        if (shaped.file)
            add_run(shaper, cut, &shaped);
        else
            add_built_in_run(shaper, cut, &shaped);
        first = shaped.end;
    }
    for (int i = 0; i < cut->cell_count; i++)
        tw_answer_write(&shaper->answers, (uint32_t)cut->advances[i] * 2 + cut->is_joined[i]);
}

static tw_shaped_word make_shape(tw_shaper *shaper, const tw_question *question) {
    const tw_font_desc *font = tw_definition_or("font", question->font.hash, NULL);
    tw_face_metrics metrics = metrics_of(shaper, font);
    tw_shaped_word shape = {.answer_offset = (uint32_t)shaper->answers.size,
                            .first_glyph = shaper->glyphs.count,
                            .units_per_em = metrics.units_per_em};
    if (metrics.units_per_em > 0 && question->word) {
        shape_word(shaper, &(word){.question = question, .font = font, .metrics = metrics});
    } else if (metrics.units_per_em > 0) {
        tw_answer_write(&shaper->answers, (uint32_t)(metrics.ascent + metrics.descent));
        tw_answer_write(&shaper->answers, (uint32_t)metrics.ascent);
    }
    shape.answer_size = (uint32_t)shaper->answers.size - shape.answer_offset;
    shape.glyph_count = shaper->glyphs.count - shape.first_glyph;
    return shape;
}

tw_answer tw_shaper_ask(tw_shaper *shaper, uint64_t key, const tw_question *question) {
    uint32_t index = tw_map_get(&shaper->index, key);
    if (index == TW_MISSING) {
        index = shaper->shapes.count;
        tw_map_put(&shaper->index, key, index);
        *TW_PUSH(shaper->shapes) = make_shape(shaper, question);
    }
    const tw_shaped_word *shape = &shaper->shapes.items[index];
    tw_answer answer = tw_answer_in(&shaper->answers, shape->answer_offset, shape->answer_size);
    answer.shape = index;
    return answer;
}
