/// The table of functions through which a game reaches its files and their decoders.
#pragma once

#include <tickwork/assets/images.h>
#include <tickwork/assets/loading.h>
#include <tickwork/assets/sheets.h>

TW_BEGIN_C

// ---- Files -------------------------------------------------------------------------------------

/// A file's bytes, as a host hands them over. All zeros is empty.
typedef struct tw_blob {
    uint8_t *data;
    size_t size;
} tw_blob;

/// Makes room for `size` bytes, to be filled, and puts a zero after them. Fails, and leaves the
/// blob empty, above `TW_MAX_FILE_SIZE` or when there is no memory.
bool tw_blob_make(tw_blob *blob, uint64_t size, tw_failure *failure);

/// Frees the bytes and leaves the blob empty.
void tw_blob_free(tw_blob *blob);

// ---- Font files --------------------------------------------------------------------------------

/// An open font file. The host chooses what is in it.
typedef struct tw_face tw_face;

/// In the face's own units. A line is as high as the ascent and the descent together.
typedef struct tw_face_metrics {
    int units_per_em, ascent, descent;
} tw_face_metrics;

/// Characters to shape: those from `first` up to `end`. The others are their context.
typedef struct tw_text_run {
    const uint32_t *characters;
    int count, first, end;
    bool is_right_to_left;
} tw_text_run;

typedef struct tw_shaped_glyph {
    uint32_t glyph;    ///< 0 if the face lacks the character.
    int cluster;       ///< The index of the first character that it stands for.
    int advance, x, y; ///< In the face's units, with y up.
} tw_shaped_glyph;

typedef struct tw_glyph_bitmap {
    const uint8_t *coverage; ///< A byte a pixel, in rows from the top that are `pitch` apart.
    int width, height, pitch;
    int left, top; ///< Of its corner from the glyph's origin, with y up.
} tw_glyph_bitmap;

// ---- The host ----------------------------------------------------------------------------------

/// How a game reaches files and decoders. `tw_run` supplies one, `tw_file_host_create` makes one
/// for a game that is stepped by hand, and a test or an archive reader can fill in its own. The
/// functions are called on whichever thread is running the game, and any of them may be NULL.
typedef struct tw_host {
    void *user;

    /// Sets `pixels` to the result of a `tw_pixels_make`, which the game then owns, or says why
    /// not.
    bool (*load_image)(void *user, const char *name, tw_pixels *pixels, tw_failure *failure);

    /// Fills `file`, made with `tw_blob_make`, which the game then owns, or says why not.
    bool (*read_file)(void *user, const char *name, tw_blob *file, tw_failure *failure);

    /// Its bytes, or 0 if that is not known. It spares reading a file that is over a limit.
    uint64_t (*file_size)(void *user, const char *name);

    /// A number that changes whenever the file does, such as the time of its last change; 0 if it
    /// is missing. Only `tw_game_check_files` needs it.
    uint64_t (*stamp_file)(void *user, const char *name);

    /// Reads a sprite sheet, with the loader's files and memory, or returns NULL and why not.
    tw_sheet_data *(*load_sheet)(tw_loader *loader, const char *name, tw_failure *failure);

    /// Returns a map from `tw_map_data_create`, which the game then owns, or NULL and why not. It
    /// reads files through `loader`. See tiles/map_data.h.
    struct tw_map_data *(*load_map)(tw_loader *loader, const char *name, tw_failure *failure);

    /// Returns a face that only this game will use, or NULL and why not.
    tw_face *(*open_font)(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure);
    void (*close_font)(tw_face *face);

    /// Points `glyphs` at the run's, from left to right, and returns how many there are. They, and
    /// a bitmap's coverage, must last until the next call for that face.
    int (*shape)(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs);

    /// Draws a glyph with an em of `em_px`, moved to the right by `shift_px`, which is below 1.
    bool (*rasterize)(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                      tw_glyph_bitmap *bitmap);

    /// Writes the name, without its folder, of the first file by name in `folder` that ends with
    /// `extension`. `folder` is "" or ends with a slash. False if there is none that fits in
    /// `size`. A map finds Tiled's project file this way.
    bool (*find_file)(void *user, const char *folder, const char *extension, char *name,
                      size_t size);
} tw_host;

TW_END_C
