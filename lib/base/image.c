#include "base/image.h"

#include "base/raster.h"
#include "base/source.h"
#include "base/text.h"

#include <limits.h>
#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

struct image image_new(struct arena *arena, uint32_t width, uint32_t height) {
    return (struct image){width, height, NEW(arena, uint32_t, (size_t)width * height)};
}

const char *image_format(struct bytes file) {
    static const struct {
        const char *name;
        size_t offset, size;
        const char *signature;
    } formats[] = {
        {"PNG", 0, 4, "\x89PNG"},       {"BMP", 0, 2, "BM"},         {"GIF", 0, 4, "GIF8"},
        {"JPEG", 0, 3, "\xFF\xD8\xFF"}, {"WebP", 8, 7, "WEBPVP8"},   {"TIFF", 0, 4, "II*\0"},
        {"TIFF", 0, 4, "MM\0*"},        {"Photoshop", 0, 4, "8BPS"}, {"Aseprite", 4, 2, "\xE0\xA5"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (file.size >= formats[i].offset + formats[i].size &&
            memcmp(file.data + formats[i].offset, formats[i].signature, formats[i].size) == 0) {
            return formats[i].name;
        }
    }
    return NULL;
}

static const char *check_size(struct arena *arena, uint32_t width, uint32_t height) {
    if (!width || !height) {
        return "has no pixels";
    }
    if (MAX(width, height) <= IMAGE_LONGEST_SIDE && (uint64_t)width * height <= IMAGE_MOST_PIXELS) {
        return NULL;
    }
    return text_format(arena, "is %ux%u pixels, over the limit of %d a side or %d in all", width,
                       height, IMAGE_LONGEST_SIDE, IMAGE_MOST_PIXELS);
}

void image_take_rgba(uint32_t *pixels, const uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        const uint32_t color = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
        pixels[i] = rgba[3] ? (uint32_t)rgba[3] << 24 | color : 0;
    }
}

struct png_source {
    struct arena *arena;
    struct bytes rest;
    const char *failure;
};

static void on_png_error(png_structp png, png_const_charp message) {
    struct png_source *source = png_get_error_ptr(png);
    source->failure = text_format(source->arena, "is a damaged PNG (%s)", message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_png_read(png_structp png, png_bytep data, size_t size) {
    struct png_source *source = png_get_io_ptr(png);
    if (size > source->rest.size) {
        png_error(png, "it ends early");
    }
    memcpy(data, source->rest.data, size);
    source->rest = (struct bytes){source->rest.data + size, source->rest.size - size};
}

static void read_rows(png_structp png, png_infop info, uint8_t *rows, size_t stride) {
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < png_get_image_height(png, info); y++) {
            png_read_row(png, rows + y * stride, NULL);
        }
    }
}

/* Each row starts with its pixels packed, `bits` to each. libpng would spread them a pixel at a
 * time, which takes longer than inflating them. */
static void spread_indices(struct raster *raster, unsigned bits) {
    const size_t in_byte = 8 / bits;
    uint8_t spread[256][8] = {0};
    for (size_t i = 0; i < 256 * in_byte; i++) {
        spread[i / in_byte][i % in_byte] =
            (uint8_t)(i / in_byte << i % in_byte * bits) >> (8 - bits);
    }
    const size_t packed_size = (raster->width + in_byte - 1) / in_byte;
    uint8_t packed[IMAGE_LONGEST_SIDE / 2];
    for (size_t y = 0; y < raster->height; y++) {
        uint8_t *row = raster->indices + y * raster->width;
        size_t i = 0;
        memcpy(packed, row, packed_size);
        for (; i * in_byte + 8 <= raster->width; i++) {
            memcpy(row + i * in_byte, spread[packed[i]], 8);
        }
        for (size_t x = i * in_byte; x < raster->width; x++) {
            row[x] = spread[packed[x / in_byte]][x % in_byte];
        }
    }
}

static void read_indices(png_structp png, png_infop info, struct arena *arena,
                         struct raster *raster) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < RASTER_COLORS; i++) {
        const png_color color = i < color_count ? colors[i] : (png_color){0};
        const uint8_t rgba[] = {color.red, color.green, color.blue,
                                i < alpha_count ? alphas[i] : 255};
        image_take_rgba(&raster->palette[i], rgba, 1);
    }
    raster->palette_size = (size_t)color_count;
    raster->indices = NEW(arena, uint8_t, (size_t)raster->width * raster->height);
    const unsigned bits = png_get_bit_depth(png, info);
    /* An index past the palette is black, as it is when libpng expands it. */
    png_set_check_for_invalid_index(png, 0);
    read_rows(png, info, raster->indices, raster->width);
    if (bits < 8) {
        spread_indices(raster, bits);
    }
}

/* libpng's simple interface would apply gamma, which Tiled does not. */
static void read_png(png_structp png, png_infop info, struct png_source *source,
                     struct raster *raster) {
    png_set_read_fn(png, source, on_png_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    raster->width = png_get_image_width(png, info);
    raster->height = png_get_image_height(png, info);
    source->failure = check_size(source->arena, raster->width, raster->height);
    if (source->failure) {
        return;
    }
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        read_indices(png, info, source->arena, raster);
        return;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const size_t area = (size_t)raster->width * raster->height;
    raster->pixels = NEW(source->arena, uint32_t, area);
    read_rows(png, info, (uint8_t *)raster->pixels, raster->width * sizeof *raster->pixels);
    image_take_rgba(raster->pixels, (const uint8_t *)raster->pixels, area);
}

static const char *decode_png(struct png_source *source, struct raster *raster) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        source->failure = "cannot be read, as libpng did not start";
    } else if (!setjmp(png_jmpbuf(png))) {
        read_png(png, info, source, raster);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return source->failure;
}

static uint32_t bmp_field(struct bytes file, size_t offset, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size && offset + i < file.size; i++) {
        value |= (uint32_t)file.data[offset + i] << 8 * i;
    }
    return value;
}

/* stb_image would make up the missing rows without a word. */
static bool bmp_ends_early(struct bytes file, uint32_t width, uint32_t height) {
    const bool oldest_header = bmp_field(file, 14, 4) == 12;
    const uint64_t row_bits = (uint64_t)width * bmp_field(file, oldest_header ? 24 : 28, 2);
    const uint64_t stride = (row_bits + 31) / 32 * 4;
    return bmp_field(file, 10, 4) + stride * (height - 1) + (row_bits + 7) / 8 > file.size;
}

/* The same for a GIF, whose last byte before any padding is a semicolon. */
static bool gif_ends_early(struct bytes file) {
    size_t size = file.size;
    while (file.data[size - 1] <= ' ') {
        size--;
    }
    return file.data[size - 1] != ';';
}

static const char *unreadable(struct arena *arena, const char *format) {
    return text_format(arena, "is a damaged or unusual %s; save it as a PNG", format);
}

static const char *decode_with_stb(struct arena *arena, struct bytes file, const char *format,
                                   struct raster *raster) {
    const int size = (int)MIN(file.size, INT_MAX);
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file.data, size, &width, &height, NULL)) {
        return unreadable(arena, format);
    }
    const uint32_t rows = (uint32_t)llabs(height); /* negative in a top-down BMP */
    const char *failure = check_size(arena, (uint32_t)width, rows);
    if (failure) {
        return failure;
    }
    if (text_equal(format, "BMP") ? bmp_ends_early(file, (uint32_t)width, rows)
                                  : gif_ends_early(file)) {
        return unreadable(arena, format);
    }
    uint8_t *rgba = stbi_load_from_memory(file.data, size, &width, &height, &(int){0}, 4);
    if (!rgba) {
        return unreadable(arena, format);
    }
    const size_t area = (size_t)width * (size_t)height;
    *raster =
        (struct raster){(uint32_t)width, (uint32_t)height, .pixels = NEW(arena, uint32_t, area)};
    image_take_rgba(raster->pixels, rgba, area);
    stbi_image_free(rgba);
    return NULL;
}

const char *raster_decode(struct arena *arena, struct bytes file, struct raster *raster) {
    *raster = (struct raster){0};
    const char *format = image_format(file);
    if (source_is_lfs_pointer(file)) {
        return "is a Git LFS pointer, not the picture; run \"git lfs pull\"";
    }
    if (!format) {
        return file.size ? "is not a PNG, BMP or GIF; save it as a PNG" : "is empty";
    }
    if (text_equal(format, "PNG")) {
        return decode_png(&(struct png_source){.arena = arena, .rest = file}, raster);
    }
    if (text_equal(format, "BMP") || text_equal(format, "GIF")) {
        return decode_with_stb(arena, file, format, raster);
    }
    return text_format(arena, "is in %s format; save it as a PNG", format);
}

const char *image_decode(struct arena *arena, struct bytes file, struct image *image) {
    struct raster raster;
    const char *failure = raster_decode(arena, file, &raster);
    if (!failure) {
        *image = raster_image(arena, &raster);
    }
    return failure;
}

struct bytes image_encode_png(struct arena *arena, const struct image *image) {
    const bool low_byte_first = *(const uint8_t *)&(uint32_t){1};
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width,
        .height = image->height,
        .format = low_byte_first ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    const uint64_t raw_size = ((uint64_t)image->width * 4 + 1) * image->height;
    if (!image->width || !image->height || raw_size > INT_MAX) {
        return (struct bytes){0};
    }
    /* The pages of this bound that the encoder does not reach are never touched. */
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    struct arena scratch = arena_scratch(arena);
    uint8_t *encoded = NEW(&scratch, uint8_t, size);
    struct bytes result = {0};
    if (png_image_write_to_memory(&png, encoded, &size, 0, image->pixels, 0, NULL)) {
        result = (struct bytes){arena_copy(arena, encoded, size), size};
    }
    arena_release(&scratch);
    return result;
}
