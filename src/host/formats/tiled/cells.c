// Reads a tile layer's cells, from CSV or from base64 that may be compressed. They are unpacked a
// piece at a time, and never past the size that the layer states.
#define ZLIB_CONST
#include "host/formats/tiled/reader.h"
#include <string.h>
#include <zlib.h>

enum {
    BATCH_CELLS = 2048,
    LEAST_CELLS = 256, ///< What a layer or a chunk counts for, as one cell can take a whole block.
    ZSTD_WINDOW_BITS = 25,
};

/// A layer's or a chunk's cells, as they are filled row by row.
typedef struct block {
    const tw_element *element;
    tw_map_cells *cells;
    tw_cell_rect area;
    int filled, total;
    uint8_t bytes[4 * BATCH_CELLS]; ///< Unpacked, and not yet put.
    size_t byte_count;
} block;

static bool put(block *into, const tw_gid *gids, int count) {
    tw_cell_rect area = into->area;
    if (count > into->total - into->filled)
        return tw_element_fail(into->element, "there are more cells than the %d of %d by %d",
                               into->total, area.width, area.height);
    while (count > 0) {
        int column = into->filled % area.width;
        int run = count < area.width - column ? count : area.width - column;
        tw_cell first = {area.x + column, area.y + into->filled / area.width};
        if (!tw_map_cells_put(into->cells, first, gids, run))
            return tw_element_fail(into->element, "cells can be at most %d from the origin",
                                   TW_MAX_CELL);
        gids += run, count -= run, into->filled += run;
    }
    return tw_element_has_room(into->element, 0);
}

// ---- CSV ---------------------------------------------------------------------------------------

static const char *skip_blanks(const char *text) {
    while (tw_is_blank(*text))
        text++;
    return text;
}

static void refuse_cell(const block *into, int index, const char *text) {
    int width = into->area.width ? into->area.width : 1;
    size_t length = strcspn(text, ",\r\n");
    bool lacks_comma = length > 0 && length == strspn(text, "0123456789") && length < 10;
    tw_element_fail(into->element, "the cell at column %d, row %d %s \"%.*s\"",
                    into->area.x + index % width, into->area.y + index / width,
                    lacks_comma ? "needs a comma after"
                                : "must be a whole number from 0 to 4294967295, not",
                    length > 20 ? 20 : (int)length, text);
}

static void read_csv(block *into, const char *text) {
    tw_gid gids[BATCH_CELLS];
    int count = 0;
    for (text = skip_blanks(text); *text; text = skip_blanks(text + (*text == ','))) {
        const char *start = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        bool is_number = text > start && gid <= UINT32_MAX;
        text = skip_blanks(text);
        if (!is_number || (*text && *text != ',')) {
            refuse_cell(into, into->filled + count, start);
            return;
        }
        gids[count++] = (tw_gid)gid;
        if (count == BATCH_CELLS && !put(into, gids, count))
            return;
        count %= BATCH_CELLS;
    }
    put(into, gids, count);
}

// ---- Bytes -------------------------------------------------------------------------------------

static int base64_digit(char letter) {
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : letter >= '0' && letter <= '9' ? letter - '0' + 52
           : letter == '+'                  ? 62
           : letter == '/'                  ? 63
                                            : -1;
}

/// Decodes the element's text where it is.
static tw_bytes decode_base64(const tw_element *element) {
    char *text = tw_element_text(element);
    uint8_t *bytes = (uint8_t *)text;
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; text[i]; i++) {
        int digit = base64_digit(text[i]);
        if (digit < 0 && tw_is_blank(text[i]))
            continue;
        if (digit < 0) {
            if (text[i + strspn(text + i, "= \t\r\n")])
                tw_element_fail(element, "byte %zu of the data is not base64", i + 1);
            break;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8)
            bytes[size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    return (tw_bytes){bytes, size};
}

/// Puts the whole cells among the block's bytes, and keeps the rest.
static bool put_bytes(block *into) {
    tw_gid gids[BATCH_CELLS];
    size_t count = into->byte_count / 4;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = into->bytes + 4 * i;
        gids[i] = at[0] | (tw_gid)at[1] << 8 | (tw_gid)at[2] << 16 | (tw_gid)at[3] << 24;
    }
    into->byte_count %= 4;
    memmove(into->bytes, into->bytes + 4 * count, into->byte_count);
    return put(into, gids, (int)count);
}

static void read_plain(block *into, tw_bytes bytes) {
    for (size_t at = 0; at < bytes.size; at += sizeof into->bytes) {
        size_t left = bytes.size - at;
        into->byte_count = left < sizeof into->bytes ? left : sizeof into->bytes;
        memcpy(into->bytes, bytes.data + at, into->byte_count);
        if (!put_bytes(into))
            return;
    }
}

/// Takes either of zlib's and gzip's headers, as Tiled does.
static void read_deflated(block *into, tw_bytes bytes, const char *name) {
    z_stream stream = {.next_in = bytes.data, .avail_in = (uInt)bytes.size};
    int status = inflateInit2(&stream, MAX_WBITS + 32);
    while (status == Z_OK) {
        stream.next_out = into->bytes + into->byte_count;
        stream.avail_out = (uInt)(sizeof into->bytes - into->byte_count);
        status = inflate(&stream, Z_NO_FLUSH);
        into->byte_count = sizeof into->bytes - stream.avail_out;
        if ((status == Z_OK || status == Z_STREAM_END) && !put_bytes(into))
            break;
    }
    if (status == Z_MEM_ERROR)
        tw_element_fail(into->element, "there is no memory to unpack the %s data", name);
    else if (status != Z_STREAM_END || stream.avail_in > 0)
        tw_element_fail(into->element, "the %s data is damaged: %s", name,
                        status == Z_STREAM_END  ? "more follows its end"
                        : status == Z_BUF_ERROR ? "it ends too soon"
                        : stream.msg            ? stream.msg
                                                : zError(status));
    inflateEnd(&stream);
}

static void read_zstd(tw_tiled_reader *reader, block *into, tw_bytes bytes) {
    if (!reader->zstd && !(reader->zstd = ZSTD_createDCtx())) {
        tw_element_fail(into->element, "there is no memory to unpack the zstd data");
        return;
    }
    ZSTD_DCtx_setParameter(reader->zstd, ZSTD_d_windowLogMax, ZSTD_WINDOW_BITS);
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    for (size_t wanted = 1; wanted > 0 || in.pos < in.size;) {
        ZSTD_outBuffer out = {into->bytes, sizeof into->bytes, into->byte_count};
        wanted = ZSTD_decompressStream(reader->zstd, &out, &in);
        into->byte_count = out.pos;
        bool is_cut = wanted > 0 && in.pos == in.size && out.pos < out.size;
        if (ZSTD_isError(wanted) || is_cut)
            tw_element_fail(into->element, "cannot unpack the zstd data: %s",
                            ZSTD_isError(wanted) ? ZSTD_getErrorName(wanted) : "it ends too soon");
        if (!put_bytes(into))
            return;
    }
}

// ---- Layers ------------------------------------------------------------------------------------

static tw_cell_rect area_of(const tw_element *element) {
    tw_cell_rect area = {0};
    area.x = tw_attribute_int(element, "x", -TW_MAX_CELL, TW_MAX_CELL, 0);
    area.y = tw_attribute_int(element, "y", -TW_MAX_CELL, TW_MAX_CELL, 0);
    tw_map_layout map = element->file->load->map->layout;
    if (tw_element_is(element, "chunk") && tw_attribute_require(element, "width"))
        tw_attribute_require(element, "height");
    area.width = tw_attribute_int(element, "width", 0, TW_MAX_CELL, map.width);
    area.height = tw_attribute_int(element, "height", 0, TW_MAX_CELL, map.height);
    return area;
}

/// An infinite map's empty layer has a size, but no chunk and no text.
static bool has_one_block(const tw_element *data) {
    return data && !tw_element_child(data, "chunk") &&
           (*skip_blanks(tw_element_text(data)) || !data->file->load->map->layout.is_infinite);
}

static void count_block(const tw_element *element, int64_t *count) {
    tw_cell_rect area = area_of(element);
    int64_t stated = (int64_t)area.width * area.height;
    *count += stated > LEAST_CELLS ? stated : LEAST_CELLS;
    if (*count > TW_MAX_TILED_CELLS)
        tw_element_fail(element,
                        "a map can have at most %d cells in all its layers, and these %d "
                        "by %d make %lld",
                        TW_MAX_TILED_CELLS, area.width, area.height, (long long)*count);
}

void tw_tiled_count_cells(const tw_element *parent, int64_t *count) {
    TW_EACH_ELEMENT(layer, parent, "layer") {
        const tw_element *data = tw_element_child(layer, "data");
        if (has_one_block(data))
            count_block(layer, count);
        TW_EACH_ELEMENT(chunk, data, "chunk")
            count_block(chunk, count);
    }
    TW_EACH_ELEMENT(group, parent, "group")
        tw_tiled_count_cells(group, count);
}

static bool is_base64(const tw_element *element) {
    return tw_attribute_choice(element, "encoding", TW_CHOICES("csv", "base64")) == 1;
}

static void read_block(tw_tiled_reader *reader, block *into, bool is_encoded, const char *method) {
    into->total = into->area.width * into->area.height;
    into->filled = 0;
    if (!is_encoded)
        read_csv(into, tw_element_text(into->element));
    else if (strcmp(method, "none") == 0)
        read_plain(into, decode_base64(into->element));
    else if (strcmp(method, "zstd") == 0)
        read_zstd(reader, into, decode_base64(into->element));
    else
        read_deflated(into, decode_base64(into->element), method);
    if (into->filled < into->total || into->byte_count > 0)
        tw_element_fail(into->element, "there are %d cells%s, where %d by %d needs %d",
                        into->filled, into->byte_count ? " and part of another" : "",
                        into->area.width, into->area.height, into->total);
}

const tw_map_cells *tw_tiled_cells(tw_tiled_reader *reader, const tw_element *layer) {
    const tw_element *data = tw_element_child(layer, "data");
    bool is_encoded = is_base64(data);
    static const char *const methods[] = {"none", "zlib", "gzip", "zstd", NULL};
    const char *method = methods[tw_attribute_choice(data, "compression", methods)];
    tw_cell_rect whole = area_of(layer);
    if (!data || !tw_element_has_room(layer, 0))
        return NULL;

    block into = {.element = data, .cells = tw_map_data_cells(reader->load.map), .area = whole};
    if (has_one_block(data)) {
        into.area.x += tw_attribute_int(layer, "startx", -TW_MAX_CELL, TW_MAX_CELL, 0);
        into.area.y += tw_attribute_int(layer, "starty", -TW_MAX_CELL, TW_MAX_CELL, 0);
        read_block(reader, &into, is_encoded, method);
    }
    TW_EACH_ELEMENT(chunk, data, "chunk") {
        into.element = chunk;
        into.area = area_of(chunk);
        into.area.x += whole.x;
        into.area.y += whole.y;
        read_block(reader, &into, is_encoded || is_base64(chunk), method);
    }
    return into.cells;
}
