/* What a run leaves behind for a test: its trace and its shots. */
#include "player.h"

#include <string.h>

static int trace = NO_FILE;
static char pending[256];
static size_t pending_size;

void trace_open(const char *file) {
    trace = file_create(file);
}

static void flush(void) {
    file_write(trace, pending, pending_size);
    pending_size = 0;
}

static void put(const char *text) {
    for (; *text; text++) {
        if (pending_size == sizeof pending) {
            flush();
        }
        pending[pending_size++] = *text;
    }
}

void trace_line(const char *const *words) {
    if (trace != NO_FILE) {
        for (; *words; words++) {
            put(*words);
        }
        put("\n");
    }
}

void trace_frame(uint32_t frame) {
    if (trace != NO_FILE) {
        put(text_of(frame, 10, 1));
        TRACE(" ", text_of((uint32_t)ledge_hash(), 16, 8));
    }
}

void trace_walker(uint32_t x, uint32_t y) {
    if (trace != NO_FILE) {
        put("walker ");
        put(text_of(x, 10, 1));
        TRACE(" ", text_of(y, 10, 1));
    }
}

void trace_close(void) {
    if (trace != NO_FILE) {
        flush();
        file_close(trace);
    }
}

static uint32_t crtc(uint32_t index) {
    port_write(PORT_CRTC, index);
    return port_read(PORT_CRTC + 1);
}

/* A BMP's two spare words say which pixel of the level is at the top left. */
static void write_header(int file) {
    enum { INFO_BYTES = 40, PIXELS_AT = 14 + INFO_BYTES + 256 * 4, ONE_PLANE_OF_BYTES = 0x80001 };
    const uint32_t words[13] = {PIXELS_AT + WIDTH * HEIGHT,
                                (uint32_t)screen.y << 16 | (uint16_t)screen.x,
                                PIXELS_AT,
                                INFO_BYTES,
                                WIDTH,
                                HEIGHT,
                                ONE_PLANE_OF_BYTES};
    uint8_t colors[256][4] = {{0}};
    file_write(file, "BM", 2);
    file_write(file, words, sizeof words);
    port_write(PORT_DAC_READ, 0);
    for (size_t i = 0; i < 256; i++) {
        for (size_t channel = 3; channel-- > 0;) {
            const uint8_t level = port_read(PORT_DAC);
            colors[i][channel] = (uint8_t)(level << 2 | level >> 4);
        }
    }
    file_write(file, colors, sizeof colors);
}

/* It goes by the VGA's registers and memory alone, and not by what the player believes of them. */
void shot_write(uint32_t number) {
    enum { READ_PLANE = 4, BYTES = WIDTH / 4 + 1 };
    char name[] = "00000000.BMP";
    memcpy(name, text_of(number % 100000000, 10, 8), 8);
    const int file = file_create(name);
    write_header(file);
    const uint32_t start = crtc(CRTC_START_HIGH) << 8 | crtc(CRTC_START_LOW);
    const uint32_t pitch = crtc(CRTC_OFFSET) * 2;
    port_read(PORT_STATUS);
    port_write(PORT_ATTRIBUTE, ATTRIBUTE_PANNING);
    const uint32_t panning = port_read(PORT_ATTRIBUTE + 1) / 2 % 4;
    for (uint32_t y = HEIGHT; y-- > 0;) {
        uint8_t bytes[BYTES];
        uint8_t line[BYTES][4];
        for (uint32_t plane = 0; plane < 4; plane++) {
            video_set(PORT_GRAPHICS, READ_PLANE, plane);
            far_read(bytes, FAR(VIDEO_SEGMENT, start + y * pitch), BYTES);
            for (size_t x = 0; x < BYTES; x++) {
                line[x][plane] = bytes[x];
            }
        }
        file_write(file, (const uint8_t *)line + panning, WIDTH);
    }
    file_close(file);
}
