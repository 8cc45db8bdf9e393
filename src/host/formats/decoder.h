// A format's decoder, and the choice among those that this program has linked. Nothing else in the
// engine names a decoder's code, so a game pays only for the formats that its assets have.
// cmake/Decoders.cmake has a row for each, which says how a build tells that a file needs it.
#pragma once

#include <tickwork/assets/host.h>

typedef enum tw_decoder_kind {
    TW_IMAGE_DECODER,
    TW_SHEET_DECODER,
    TW_MAP_DECODER,
    TW_FONT_DECODER, ///< A program has at most one.
    TW_SOUND_DECODER,
    TW_NAME_DECODER, ///< For the names of files.
} tw_decoder_kind;

struct tw_sound_data;

/// It has the functions of its kind, which are as in `tw_host`, but that two take a path.
typedef struct tw_decoder {
    tw_decoder_kind kind;
    /// Whether the file is for it. Without this, it gets every file that no other one claims, and
    /// says what is wrong with it. Sounds are asked about by their bytes, and the rest by name.
    bool (*claims)(const char *name, tw_bytes file);

    bool (*read_image)(const char *path, tw_pixels *pixels, tw_failure *failure);
    tw_sheet_data *(*load_sheet)(tw_loader *loader, const char *name, tw_failure *failure);
    struct tw_map_data *(*load_map)(tw_loader *loader, const char *name, tw_failure *failure);

    tw_face *(*open_font)(const char *path, tw_face_metrics *metrics, tw_failure *failure);
    void (*close_font)(tw_face *face);
    int (*shape)(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs);
    bool (*rasterize)(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                      tw_glyph_bitmap *bitmap);

    /// Fills a zeroed `sound`. Release that after a failure too.
    bool (*decode_sound)(tw_bytes file, struct tw_sound_data *sound, tw_failure *failure);

    bool (*names_match)(const char *a, const char *b);
} tw_decoder;

/// Generated from the rows. It ends with NULL. To name it is to link them all.
extern const tw_decoder *const tw_every_decoder[];

/// This program's, and then NULL. A game's build may define it; otherwise it is `tw_every_decoder`.
/// It does not change once `main` has begun.
extern const tw_decoder *const *tw_linked_decoders;

/// The linked decoder for a file, or NULL.
const tw_decoder *tw_decoder_for(tw_decoder_kind kind, const char *name, tw_bytes file);

/// Says that `format`, such as "Ogg Vorbis", was left out of this build, and how to keep it.
bool tw_fail_for_decoder(tw_failure *failure, const char *format);
