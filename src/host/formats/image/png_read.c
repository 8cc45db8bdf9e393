// Reads any PNG as 8-bit RGBA through libpng, with limits on the time and memory that a damaged or
// hostile file can take.
#include "base/memory.h"
#include "host/formats/readers.h"
#include "host/os/files/files.h"
#include <errno.h>
#include <png.h>
#include <string.h>
#include <tickwork/formats.h>

enum {
    SIGNATURE_SIZE = 8,
    /// Above this, a file is first decoded to nowhere, so that a damaged one takes no memory.
    TRUSTED_BYTES = 64 << 20,
    /// Beyond a row's own size: libpng reads ahead, and a block may start with its tables.
    ROW_SLACK_BYTES = 32 << 10,
};

typedef struct png_source {
    const char *name;
    FILE *file; ///< If NULL, the bytes are in memory.
    const uint8_t *bytes;
    size_t size;
    tw_failure *failure;
    size_t budget; ///< How much more compressed data this row may take.
    bool has_passed_dry_run;
} png_source;

static size_t take_bytes(png_source *source, uint8_t *bytes, size_t wanted) {
    if (source->file)
        return fread(bytes, 1, wanted, source->file);
    size_t count = wanted < source->size ? wanted : source->size;
    if (count > 0) {
        memcpy(bytes, source->bytes, count);
        source->bytes += count;
        source->size -= count;
    }
    return count;
}

static bool fail_to_read(const png_source *source, const char *cause) {
    bool is_system_error = source->file && ferror(source->file);
    return tw_fail(source->failure, "%s: %s", source->name,
                   is_system_error ? strerror(errno) : cause);
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    png_source *source = png_get_io_ptr(png);
    // Otherwise libpng inflates, and throws away, all that follows the last row.
    if (png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "IDAT") &&
        png_get_io_state(png) & PNG_IO_CHUNK_DATA) {
        if (size > source->budget)
            png_error(png, "it holds more data than its size needs");
        source->budget -= size;
    }
    if (take_bytes(source, bytes, size) == size)
        return;
    fail_to_read(source, "the PNG is cut short");
    png_longjmp(png, 1);
}

static void on_error(png_structp png, png_const_charp message) {
    const png_source *source = png_get_error_ptr(png);
    if (errno == ENOMEM)
        tw_fail(source->failure, "%s: there is no memory to read it", source->name);
    else
        tw_fail(source->failure, "%s: the PNG is damaged (%s)", source->name, message);
    png_longjmp(png, 1);
}

/// libpng warns of what it has read around, and would print that on stderr.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bool read_signature(png_source *source) {
    uint8_t start[SIGNATURE_SIZE] = {0};
    size_t size = take_bytes(source, start, sizeof start);
    if (size == 0)
        return fail_to_read(source, "the file is empty");
    if (png_sig_cmp(start, 0, size) == 0)
        return true;
    if (memcmp(start, "\xff\xd8\xff", 3) == 0)
        return fail_to_read(source, "it is a JPEG, not a PNG");
    if (memcmp(start, "version ", sizeof start) == 0)
        return fail_to_read(source, "it is not a PNG, and looks like a Git LFS pointer");
    return fail_to_read(source, "it is not a PNG");
}

/// With no `rgba`, the rows are only checked.
static void read_rows(png_structp png, png_infop info, png_source *source, uint8_t *rgba) {
    size_t stored_bytes = png_get_rowbytes(png, info);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t pitch = (size_t)png_get_image_width(png, info) * 4;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < png_get_image_height(png, info); y++) {
            source->budget = stored_bytes + stored_bytes / 4 + ROW_SLACK_BYTES;
            png_read_row(png, rgba ? rgba + y * pitch : NULL, NULL);
        }
    }
    source->budget = ROW_SLACK_BYTES;
    png_read_end(png, NULL);
}

static bool read_image(png_structp png, png_infop info, png_source *source, tw_pixels *pixels) {
    png_set_read_fn(png, source, on_read);
    png_set_sig_bytes(png, SIGNATURE_SIZE);
    // Skipping all but the pixels, the palette and tRNS keeps gamma out, and leaves no compressed
    // text or profile to be inflated.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    // Otherwise a damaged tRNS is dropped, and the picture silently turns opaque.
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    // The limit is checked below, with a better message.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);

    int width = (int)png_get_image_width(png, info);
    int height = (int)png_get_image_height(png, info);
    if (width > TW_MAX_IMAGE_SIDE || height > TW_MAX_IMAGE_SIDE)
        return tw_fail(source->failure, "%s: it is %dx%d pixels, and the limit is %d each way",
                       source->name, width, height, TW_MAX_IMAGE_SIDE);
    int64_t bytes = (int64_t)width * height * 4;
    int64_t stored_bytes = (int64_t)png_get_rowbytes(png, info) * height;
    if (bytes > TW_MAX_PNG_BYTES || stored_bytes > TW_MAX_PNG_BYTES)
        return tw_fail(source->failure, "%s: its %dx%d pixels would take over %d MiB, the limit",
                       source->name, width, height, TW_MAX_PNG_BYTES >> 20);
    if (bytes > TRUSTED_BYTES && !source->has_passed_dry_run) {
        read_rows(png, info, source, NULL);
        return true;
    }
    // Not zeroed, so that a few bytes that claim a huge picture touch no memory.
    *pixels = (tw_pixels){width, height, tw_try_alloc((size_t)width * (size_t)height, 4)};
    if (!pixels->rgba)
        return tw_fail(source->failure, "%s: there is no memory for %dx%d pixels", source->name,
                       width, height);

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    read_rows(png, info, source, pixels->rgba);
    return true;
}

/// A function of its own, so that no variable changes between the setjmp and the jump.
static bool try_read_image(png_structp png, png_infop info, png_source *source, tw_pixels *pixels) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_image(png, info, source, pixels);
}

static bool read_once(png_source *source, tw_pixels *pixels) {
    if (!read_signature(source))
        return false;
    errno = 0;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool is_read =
        info ? try_read_image(png, info, source, pixels)
             : tw_fail(source->failure, "%s: there is no memory to read it", source->name);
    png_destroy_read_struct(&png, &info, NULL);
    if (!is_read)
        tw_pixels_free(pixels);
    return is_read;
}

static bool decode(png_source *source, tw_pixels *pixels) {
    png_source again = *source;
    if (!read_once(source, pixels))
        return false;
    if (pixels->rgba) // A dry run leaves none.
        return true;
    if (again.file && fseek(again.file, 0, SEEK_SET) != 0)
        return tw_fail(again.failure, "%s: %s", again.name, strerror(errno));
    again.has_passed_dry_run = true;
    return read_once(&again, pixels);
}

bool tw_png_decode(const void *bytes, size_t size, const char *name, tw_pixels *pixels,
                   tw_failure *failure) {
    *pixels = (tw_pixels){0};
    return decode(&(png_source){.name = name, .bytes = bytes, .size = size, .failure = failure},
                  pixels);
}

bool tw_png_read(const char *path, tw_pixels *pixels, tw_failure *failure) {
    *pixels = (tw_pixels){0};
    FILE *file = tw_file_open(path, failure);
    if (!file)
        return false;
    bool is_read = decode(&(png_source){.name = path, .file = file, .failure = failure}, pixels);
    (void)fclose(file);
    return is_read;
}

const tw_decoder tw_png_decoder = {.kind = TW_IMAGE_DECODER, .read_image = tw_png_read};
