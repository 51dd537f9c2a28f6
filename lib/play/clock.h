/* Turns the host's time into fixed ticks of play. */
#ifndef LEDGE_PLAY_CLOCK_H
#define LEDGE_PLAY_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Times are in microseconds. */
enum { CLOCK_SECOND = 1000000, CLOCK_RATE = 60, CLOCK_LONGEST_GAP = 100000, CLOCK_SLOWNESS = 4 };

/* Start one as {.read_at = now}. */
struct clock {
    uint64_t read_at;
    uint64_t spare; /* the part of a tick that has passed, kept so that rounding never adds up */
    uint32_t steps; /* ticks that were asked for by hand */
    bool paused, slow;
};

/* How many ticks to play now. Time in a pause, and a gap's excess over CLOCK_LONGEST_GAP, are
 * dropped and never caught up. */
uint32_t clock_advance(struct clock *clock, uint64_t now);
/* Pauses, or if already paused lets one tick through. */
void clock_step(struct clock *clock);
/* How long the host may sleep: until the next tick, but no longer than one at full speed. */
uint64_t clock_rest(const struct clock *clock, uint64_t now);

#endif
