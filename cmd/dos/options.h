/* The command line. */
#ifndef DOS_OPTIONS_H
#define DOS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

struct options {
    const char *level, *replay, *trace; /* or NULL */
    uint32_t shot, frames;              /* or 0 */
    bool draw, paced, bare, no_joystick;
};

/* Ends the program if the line is faulty, or asks for help. */
struct options options_read(void);

#endif
