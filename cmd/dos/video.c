/* Mode X, and the time that its retraces keep. */
#include "player.h"

enum {
    BIOS_VIDEO = 0x10,
    PORT_CLOCKS = 0x3C2,
    BLANKED = 1,
    RETRACING = 8,
    PORT_TIMER = 0x40,
    PORT_TIMER_MODE = 0x43,
    TIMER_COUNTS_DOWN = 0x34,
    TIMER_AS_AT_BOOT = 0x36,
    BIOS_TICKS = 0x46C,
    TICK_TIME = 0x10000,
    TICK_DELAY = 32,   /* counts by which its interrupt may lag a wrap */
    FRAME_TIME = 19906 /* 525 lines of 800 dots at 25.175 MHz, in counts of the timer */
};

static bool is_open, is_resting;
static uint8_t old_mode;
static uint32_t shown_at;

void video_set(uint32_t port, uint32_t index, uint32_t value) {
    port_write(port, index);
    port_write(port + 1, value);
}

static struct registers call_bios(uint16_t function) {
    struct registers registers = {.ax = function};
    call_interrupt(BIOS_VIDEO, &registers);
    return registers;
}

/* The rate of its interrupt stays what it was. */
static void set_timer(uint32_t mode) {
    interrupts_off();
    port_write(PORT_TIMER_MODE, mode);
    port_write(PORT_TIMER, 0);
    port_write(PORT_TIMER, 0);
    interrupts_on();
}

static uint16_t timer_count(void) {
    port_write(PORT_TIMER_MODE, 0);
    const uint8_t low = port_read(PORT_TIMER);
    return (uint16_t)(port_read(PORT_TIMER) << 8 | low);
}

static void set_palette(void) {
    port_write(PORT_DAC_WRITE, 0);
    for (size_t i = 0; i < sizeof art.palette; i++) {
        port_write(PORT_DAC, ((const uint8_t *)art.palette)[i]);
    }
    art.palette_is_new = false;
}

/* Mode 13h, unchained, with the vertical timing of the 480-line modes. */
void video_open(void) {
    static const uint8_t crtc[][2] = {{0x11, 0x0C},
                                      {0x06, 0x0B},
                                      {0x07, 0x3E},
                                      {0x09, 0x41},
                                      {0x10, 0xEA},
                                      {0x12, 0xDF},
                                      {0x14, 0x00},
                                      {0x15, 0xE7},
                                      {0x16, 0x04},
                                      {0x17, 0xE3},
                                      {CRTC_OFFSET, PITCH / 2}};
    if ((uint8_t)call_bios(0x1A00).ax != 0x1A) {
        FAIL(STATUS_FAULT, "This game needs a VGA.");
    }
    old_mode = call_bios(0x0F00).ax & 0x7F;
    is_open = true;
    call_bios(0x0013);
    video_set(PORT_SEQUENCER, 4, 0x06);
    video_set(PORT_SEQUENCER, 0, 0x01);
    port_write(PORT_CLOCKS, 0xE3);
    video_set(PORT_SEQUENCER, 0, 0x03);
    for (size_t i = 0; i < sizeof crtc / sizeof *crtc; i++) {
        video_set(PORT_CRTC, crtc[i][0], crtc[i][1]);
    }
    draw_block(0, BLOCK(PITCH, HEIGHT), INK(0, 15));
    set_timer(TIMER_COUNTS_DOWN);
}

void video_close(void) {
    if (is_open) {
        is_open = false;
        set_timer(TIMER_AS_AT_BOOT);
        call_bios(old_mode);
    }
}

void video_rest(void) {
    is_resting = true;
}

/* The BIOS ticks each time that the count wraps. */
static uint32_t time_now(void) {
    uint16_t ticks = 0;
    uint16_t count = 0;
    do {
        ticks = far_word(BIOS_TICKS);
        count = timer_count();
    } while (ticks != far_word(BIOS_TICKS) || (uint16_t)-count < TICK_DELAY);
    return (uint32_t)ticks << 16 | (uint16_t)-count;
}

/* On a fast emulator a tick may come later still than TICK_DELAY, and time seems to go back. */
static uint32_t time_after(uint32_t earlier) {
    const uint32_t now = time_now();
    return (int32_t)(now - earlier) < 0 ? now + TICK_TIME : now;
}

static void wait_until(uint8_t bit, bool set) {
    while (((port_read(PORT_STATUS) & bit) != 0) != set) {
    }
}

/* The VGA takes the start address as a retrace begins, and the panning as it ends. The first is
 * therefore set while lines are drawn, and the second in the retrace that follows, which is too
 * short to risk an interrupt. */
unsigned video_show(uint32_t pixel, bool paced) {
    while (paced && !is_resting && time_now() - shown_at < FRAME_TIME * 3 / 4) {
    }
    interrupts_off();
    if (paced) {
        wait_until(BLANKED, false);
    }
    video_set(PORT_CRTC, CRTC_START_HIGH, pixel >> 10);
    video_set(PORT_CRTC, CRTC_START_LOW, pixel >> 2 & 0xFF);
    if (paced) {
        wait_until(RETRACING, true);
    }
    port_read(PORT_STATUS);
    port_write(PORT_ATTRIBUTE, ATTRIBUTE_PANNING);
    port_write(PORT_ATTRIBUTE, pixel % 4 * 2);
    interrupts_on();
    const uint32_t now = is_resting ? time_now() : time_after(shown_at);
    /* This is negative at midnight. */
    const int32_t frames = (int32_t)(now - shown_at + FRAME_TIME / 2) / FRAME_TIME;
    const unsigned missed = paced && !is_resting && frames > 0 ? (unsigned)frames - 1 : 0;
    shown_at = now;
    is_resting = false;
    if (art.palette_is_new) {
        set_palette();
    }
    return missed;
}
