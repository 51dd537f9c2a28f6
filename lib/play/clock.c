#include "play/clock.h"

#include "base/arena.h"

/* In these units a microsecond is a whole number at either speed. */
enum { TICK = CLOCK_SECOND * CLOCK_SLOWNESS };

static uint64_t units_a_microsecond(const struct clock *clock) {
    return clock->slow ? CLOCK_RATE : CLOCK_RATE * CLOCK_SLOWNESS;
}

uint32_t clock_advance(struct clock *clock, uint64_t now) {
    if (!clock->paused) {
        clock->spare += MIN(now - clock->read_at, CLOCK_LONGEST_GAP) * units_a_microsecond(clock);
    }
    const uint32_t ticks = (uint32_t)(clock->spare / TICK) + clock->steps;
    clock->read_at = now;
    clock->spare %= TICK;
    clock->steps = 0;
    return ticks;
}

void clock_step(struct clock *clock) {
    clock->steps += clock->paused;
    clock->paused = true;
}

uint64_t clock_rest(const struct clock *clock, uint64_t now) {
    const uint64_t longest = CLOCK_SECOND / CLOCK_RATE;
    if (clock->paused) {
        return longest;
    }
    const uint64_t due =
        clock->read_at + (TICK - clock->spare - 1) / units_a_microsecond(clock) + 1;
    return due > now ? MIN(due - now, longest) : 0;
}
