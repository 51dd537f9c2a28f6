/* One axis of an analogue stick, from its noisy timings to one of three directions. It touches no
 * hardware. The method is that of Scott Messier's "PC Joystick Calibration". */
#ifndef DOS_JOYSTICK_H
#define DOS_JOYSTICK_H

#include <stdbool.h>
#include <stdint.h>

enum { JOYSTICK_SAMPLES = 10 };

struct joystick_axis {
    int32_t centre, least, most; /* the last two are the furthest that it has truly gone */
    int32_t direction;
};

/* Takes the commonest of JOYSTICK_SAMPLES readings at rest as the centre. A reading of `timeout`
 * is one that never ended. Returns false if there is no stick. */
bool joystick_calibrate(struct joystick_axis *axis, const int32_t *readings, int32_t timeout);
/* Readings from this one up are spikes. */
int32_t joystick_limit(const struct joystick_axis *axis);
/* -1 for left or up, 0, or 1. A spike changes nothing. */
int32_t joystick_direction(struct joystick_axis *axis, int32_t reading);

#endif
