// Opens a TTF or OTF file, shapes runs of text with HarfBuzz, and rasterises glyphs with FreeType.
#include "base/memory.h"
#include "host/formats/readers.h"
#include "host/os/files/files.h"
#include <errno.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb.h>

enum {
    MAX_GLYPH_SIDE_PX = 4096,
    PARTS_OF_A_PIXEL = 64, ///< FreeType's.
};

// Faces share nothing, so games on different threads need no lock.
struct tw_face {
    tw_blob file;
    FT_Library library;
    FT_Face outlines;
    hb_font_t *font;
    hb_buffer_t *buffer;
    TW_ARRAY(tw_shaped_glyph) glyphs;
};

/// HarfBuzz and FreeType do without a table or a driver that they found no room for, and only
/// `errno` shows it. That can be set by an allocation that worked in the end, so this only warns.
static void warn_of_shortage(void) {
    if (errno == ENOMEM)
        tw_log_once(TW_LOG_WARNING, "assets", "memory ran out in a font, so text may look wrong");
}

static bool parse(tw_face *face, const char *path, tw_failure *failure) {
    if (face->file.size == 0)
        return tw_fail(failure, "%s is empty", path);
    errno = 0;
    FT_Error error = FT_Init_FreeType(&face->library);
    if (!error)
        error = FT_New_Memory_Face(face->library, face->file.data, (FT_Long)face->file.size, 0,
                                   &face->outlines);
    if (error && errno == ENOMEM)
        return tw_fail(failure, "there is no memory for %s", path);
    if (error)
        return tw_fail(failure,
                       "%s is not a TTF or OTF font, or is damaged (FreeType error 0x%02x)", path,
                       (unsigned)error);
    if (!FT_IS_SCALABLE(face->outlines))
        return tw_fail(failure, "%s has no outlines: it is a bitmap font, or is damaged", path);

    hb_blob_t *blob = hb_blob_create((const char *)face->file.data, (unsigned)face->file.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    bool has_glyphs = hb_face_get_glyph_count(tables) > 0;
    // A new font's scale is its units per em, so all that it reports is in whole units.
    face->font = hb_font_create(tables);
    face->buffer = hb_buffer_create();
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (!has_glyphs && errno == ENOMEM)
        return tw_fail(failure, "there is no memory for %s", path);
    return has_glyphs || tw_fail(failure, "%s is a font, but not a TTF or OTF one", path);
}

static void close_face(tw_face *face) {
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->font);
    FT_Done_FreeType(face->library);
    tw_free(face->glyphs.items);
    tw_blob_free(&face->file);
    tw_free(face);
}

static tw_face *open_face(const char *path, tw_face_metrics *metrics, tw_failure *failure) {
    tw_face *face = TW_NEW(tw_face);
    if (!tw_file_read(path, &face->file, failure) || !parse(face, path, failure)) {
        close_face(face);
        return NULL;
    }
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->font, HB_DIRECTION_LTR, &extents);
    int gap = extents.line_gap > 0 ? extents.line_gap : 0;
    *metrics = (tw_face_metrics){
        .units_per_em = (int)hb_face_get_upem(hb_font_get_face(face->font)),
        .ascent = extents.ascender + gap / 2,
        .descent = gap - gap / 2 - extents.descender,
    };
    warn_of_shortage();
    return face;
}

/// Cuts `run` short where its script changes. Marks and punctuation go with the script before them.
static hb_script_t take_one_script(tw_text_run *run) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (int i = run->first; i < run->end; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), run->characters[i]);
        if (own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED || own == HB_SCRIPT_UNKNOWN)
            continue;
        if (script == HB_SCRIPT_COMMON)
            script = own;
        else if (script != own)
            run->end = i;
    }
    return script;
}

// No language is set, since HarfBuzz would take it from the player's locale.
static void shape_script(tw_face *face, const tw_text_run *run, hb_script_t script) {
    hb_buffer_t *buffer = face->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, run->characters, run->count, (unsigned)run->first,
                             run->end - run->first);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(face->font, buffer, NULL, 0);

    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    uint32_t at = run->is_right_to_left ? 0 : face->glyphs.count;
    for (unsigned i = 0; i < count; i++)
        *TW_INSERT(face->glyphs, at + i) =
            (tw_shaped_glyph){glyphs[i].codepoint, (int)glyphs[i].cluster, places[i].x_advance,
                              places[i].x_offset, places[i].y_offset};
}

static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    face->glyphs.count = 0;
    errno = 0;
    for (tw_text_run part = *run; part.first < run->end; part.first = part.end) {
        part.end = run->end;
        hb_script_t script = take_one_script(&part);
        shape_script(face, &part, script);
    }
    warn_of_shortage();
    *glyphs = face->glyphs.items;
    return (int)face->glyphs.count;
}

static bool render(tw_face *face, uint32_t glyph, float em_px, float shift_px) {
    // Hinting would change the shapes with the size, while the layout stays the same.
    if (FT_Set_Char_Size(face->outlines, 0, (FT_F26Dot6)(em_px * PARTS_OF_A_PIXEL), 72, 72) ||
        FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP))
        return false;
    FT_GlyphSlot slot = face->outlines->glyph;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE ||
        slot->metrics.width / PARTS_OF_A_PIXEL > MAX_GLYPH_SIDE_PX ||
        slot->metrics.height / PARTS_OF_A_PIXEL > MAX_GLYPH_SIDE_PX)
        return false;
    FT_Outline_Translate(&slot->outline, (FT_Pos)(shift_px * PARTS_OF_A_PIXEL), 0);
    return !FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
}

static bool rasterize(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                      tw_glyph_bitmap *bitmap) {
    errno = 0;
    bool is_rendered = render(face, glyph, em_px, shift_px);
    warn_of_shortage();
    if (!is_rendered)
        return false;
    FT_GlyphSlot slot = face->outlines->glyph;
    *bitmap = (tw_glyph_bitmap){
        .coverage = slot->bitmap.buffer,
        .width = (int)slot->bitmap.width,
        .height = (int)slot->bitmap.rows,
        .pitch = slot->bitmap.pitch,
        .left = slot->bitmap_left,
        .top = slot->bitmap_top,
    };
    return true;
}

const tw_decoder tw_font_decoder = {.kind = TW_FONT_DECODER,
                                    .open_font = open_face,
                                    .close_font = close_face,
                                    .shape = shape,
                                    .rasterize = rasterize};
