#include "base/buffer.h"
#include "base/memory.h"
#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include <png.h>
#include <zlib.h>

// Odd sizes, so that rows end inside a byte and every interlace pass has pixels.
enum {
    WIDTH = 11,
    HEIGHT = 9
};

typedef struct format {
    int type, depth, interlace;
    bool has_trns;
} format;

static const format plain = {.type = PNG_COLOR_TYPE_RGB, .depth = 8, .has_trns = true};

static unsigned sample(format f, int x, int y, int channel) {
    return (unsigned)((y * WIDTH + x) * 7919 + channel * 12347) % (1U << f.depth);
}

static png_color palette_color(unsigned index) {
    return (png_color){(png_byte)(index * 3), (png_byte)(255 - index), (png_byte)(index * 37)};
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    tw_buffer_write(png_get_io_ptr(png), bytes, size);
}

/// With tRNS, the first pixel's colour is clear, or its palette entry has an alpha of 77.
static void set_header(png_structp png, png_infop info, format f) {
    png_set_IHDR(png, info, WIDTH, HEIGHT, f.depth, f.type, f.interlace, 0, 0);
    // A decoder that obeyed this would turn grey 128 into 186.
    png_set_gAMA_fixed(png, info, PNG_GAMMA_LINEAR);
    png_color palette[256];
    for (unsigned i = 0; i < 256; i++)
        palette[i] = palette_color(i);
    if (f.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << f.depth);
    png_color_16 key = {.green = (png_uint_16)sample(f, 0, 0, 1),
                        .blue = (png_uint_16)sample(f, 0, 0, 2)};
    if (f.has_trns)
        png_set_tRNS(png, info, (png_byte[]){77}, f.type == PNG_COLOR_TYPE_PALETTE, &key);
}

static tw_buffer encode(format f) {
    tw_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    set_header(png, info, f);
    png_write_info(png, info);
    png_set_packing(png);

    int channels = png_get_channels(png, info);
    png_byte bytes[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        png_bytep next = rows[y] = bytes[y];
        for (int i = 0; i < WIDTH * channels; i++) {
            unsigned value = sample(f, i / channels, y, i % channels);
            if (f.depth == 16)
                *next++ = (png_byte)(value >> 8);
            *next++ = (png_byte)value;
        }
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static unsigned expected_value(format f, int x, int y, int channel) {
    bool is_keyed = f.has_trns && sample(f, x, y, 0) == 0;
    if (f.type == PNG_COLOR_TYPE_PALETTE) {
        png_color color = palette_color(sample(f, x, y, 0));
        return (unsigned[]){color.red, color.green, color.blue, is_keyed ? 77 : 255}[channel];
    }
    if (channel == 3 && !(f.type & PNG_COLOR_MASK_ALPHA))
        return is_keyed ? 0 : 255;
    unsigned full = (1U << f.depth) - 1;
    unsigned value = sample(f, x, y, f.type & PNG_COLOR_MASK_COLOR ? channel : channel == 3);
    return (value * 255 + full / 2) / full;
}

static void assert_decodes(format f) {
    tw_buffer file = encode(f);
    tw_pixels pixels;
    assert_true(tw_png_decode(file.bytes, file.size, "made", &pixels, NULL));
    assert_int_equal(pixels.width, WIDTH);
    assert_int_equal(pixels.height, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        assert_int_equal(pixels.rgba[i], expected_value(f, i / 4 % WIDTH, i / 4 / WIDTH, i % 4));
    tw_pixels_free(&pixels);
    tw_buffer_free(&file);
}

static tw_failure decoding_failure(const uint8_t *bytes, size_t size) {
    tw_pixels pixels;
    tw_failure failure = {0};
    assert_false(tw_png_decode(bytes, size, "made.png", &pixels, &failure));
    assert_null(pixels.rgba);
    assert_contains(failure.text, "made.png: ");
    return failure;
}

static tw_failure reading_failure(const char *path) {
    tw_pixels pixels;
    tw_failure failure = {0};
    assert_false(tw_png_read(path, &pixels, &failure));
    assert_null(pixels.rgba);
    return failure;
}

static void every_type_and_depth_gives_its_stored_values(void **state) {
    // Each type, with its least and greatest depth.
    static const int types[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                                   {PNG_COLOR_TYPE_PALETTE, 1, 8},
                                   {PNG_COLOR_TYPE_RGB, 8, 16},
                                   {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                                   {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    for (int i = 0; i < TW_COUNT(types); i++)
        for (int depth = types[i][1]; depth <= types[i][2]; depth *= 2)
            for (int interlace = 0; interlace < 2; interlace++) {
                assert_decodes((format){types[i][0], depth, interlace, false});
                if (!(types[i][0] & PNG_COLOR_MASK_ALPHA))
                    assert_decodes((format){types[i][0], depth, interlace, true});
            }
}

static void a_file_cut_anywhere_is_cut_short(void **state) {
    tw_buffer file = encode(plain);
    for (size_t size = 1; size < file.size; size++)
        assert_contains(decoding_failure(file.bytes, size).text, "cut short");
    tw_buffer_free(&file);
}

static void a_bit_flipped_anywhere_is_noticed(void **state) {
    tw_buffer file = encode(plain);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        decoding_failure(file.bytes, file.size);
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    file.bytes[file.size - 13] ^= 1; // The last byte before IEND.
    assert_contains(decoding_failure(file.bytes, file.size).text, "IDAT: CRC error");
    tw_buffer_free(&file);
}

static void a_huge_size_is_refused_before_memory_is_taken(void **state) {
    enum {
        IHDR_AT = 12,
        WIDTH_AT = 16,
        CRC_AT = 29
    };
    tw_buffer file = encode(plain);
    png_save_uint_32(file.bytes + WIDTH_AT, 16385);
    png_save_uint_32(file.bytes + CRC_AT,
                     (png_uint_32)crc32(0, file.bytes + IHDR_AT, CRC_AT - IHDR_AT));
    uint64_t allocations = tw_allocation_count();
    assert_contains(decoding_failure(file.bytes, file.size).text,
                    "16385x9 pixels, and the limit is 16384");
    assert_int_equal(tw_allocation_count(), allocations);
    tw_buffer_free(&file);
}

static void add_chunk(tw_buffer *file, const char *type, const void *bytes, size_t size) {
    png_save_uint_32(tw_buffer_extend(file, 4), (png_uint_32)size);
    tw_buffer_write(file, type, 4);
    tw_buffer_write(file, bytes, size);
    uLong crc = crc32(0, file->bytes + file->size - size - 4, (uInt)size + 4);
    png_save_uint_32(tw_buffer_extend(file, 4), (png_uint_32)crc);
}

/// A PNG of one bit a pixel, whose data is this many zeros whatever its size needs.
static tw_buffer black(png_uint_32 width, png_uint_32 height, size_t zeros, int level) {
    tw_buffer file = {0};
    tw_buffer_write(&file, "\x89PNG\r\n\x1a\n", 8);
    png_byte header[13] = {[8] = 1};
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    add_chunk(&file, "IHDR", header, sizeof header);
    uLongf size = compressBound((uLong)zeros);
    uint8_t *bytes = tw_alloc(zeros + size, 1);
    assert_int_equal(compress2(bytes + zeros, &size, bytes, (uLong)zeros, level), Z_OK);
    add_chunk(&file, "IDAT", bytes + zeros, size);
    add_chunk(&file, "IEND", "", 0);
    tw_free(bytes);
    return file;
}

static void expect_refusal_at_no_cost(tw_buffer file, const char *reason) {
    uint64_t allocations = tw_allocation_count();
    assert_contains(decoding_failure(file.bytes, file.size).text, reason);
    assert_int_equal(tw_allocation_count(), allocations);
    tw_buffer_free(&file);
}

static void a_png_that_lies_about_its_size_is_refused(void **state) {
    expect_refusal_at_no_cost(black(8192, 4097, 9, 1), "would take over 128 MiB");
    expect_refusal_at_no_cost(black(8192, 4096, (size_t)1025 * 4095, 1), "Not enough image data");
    tw_buffer file = black(1, 1, 100000, 0);
    assert_contains(decoding_failure(file.bytes, file.size).text, "more data than its size needs");
    tw_buffer_free(&file);
}

static void a_large_png_is_read_once_it_has_been_checked(void **state) {
    tw_buffer file = black(4096, 4097, (size_t)513 * 4097, 1);
    assert_true(tw_file_write("large.png", file.bytes, file.size, NULL));
    tw_pixels pixels;
    assert_true(tw_png_read("large.png", &pixels, NULL));
    assert_int_equal(pixels.height, 4097);
    assert_memory_equal(pixels.rgba + (size_t)4096 * 4097 * 4 - 4, "\0\0\0\xff", 4);
    tw_pixels_free(&pixels);
    tw_buffer_free(&file);
}

static void a_failure_names_the_file_and_the_cause(void **state) {
    assert_int_equal(mkdir("folder", 0700), 0);
    write_text("empty", "");
    write_text("text", "hello");
    write_text("photo", "\xff\xd8\xff\xe0");
    write_text("large", "version https://");
    write_text("cut", "\x89PNG\r\n\x1a\n");
    assert_string_equal(reading_failure("gone").text, "gone: there is no such file");
    assert_string_equal(reading_failure("folder").text, "folder: it is a folder, not a file");
    assert_string_equal(reading_failure("empty").text, "empty: the file is empty");
    assert_string_equal(reading_failure("text").text, "text: it is not a PNG");
    assert_string_equal(reading_failure("photo").text, "photo: it is a JPEG, not a PNG");
    assert_contains(reading_failure("large").text, "Git LFS");
    assert_string_equal(reading_failure("cut").text, "cut: the PNG is cut short");
    assert_contains(decoding_failure(NULL, 0).text, "empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_type_and_depth_gives_its_stored_values),
        TEST(a_file_cut_anywhere_is_cut_short),
        TEST(a_bit_flipped_anywhere_is_noticed),
        TEST(a_huge_size_is_refused_before_memory_is_taken),
        TEST(a_png_that_lies_about_its_size_is_refused),
        TEST(a_large_png_is_read_once_it_has_been_checked),
        TEST(a_failure_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
