// TTF and OTF files: HarfBuzz shapes them, and FreeType rasterises them. See `tw_host`.
#pragma once

#include <tickwork/assets.h>

/// NULL on failure, which names the path and the cause.
tw_face *tw_face_open(const char *path, tw_face_metrics *metrics, tw_failure *failure);
void tw_face_close(tw_face *face);
int tw_face_shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs);
bool tw_face_rasterize(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                       tw_glyph_bitmap *bitmap);
