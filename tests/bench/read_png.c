/* What `ledge gfx` is held against: libpng reads a PNG, and no more. A second argument has it
 * look up the palette's colours, and otherwise the rows stay as they are stored. */
#include <png.h>
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        return 1;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, argc > 2 ? PNG_TRANSFORM_EXPAND : PNG_TRANSFORM_IDENTITY, NULL);
    return fclose(file) != 0;
}
