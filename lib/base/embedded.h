/* Files that are compiled into ledge: its schemas, the runtime that builds hand out, and the
 * starter game. */
#ifndef LEDGE_BASE_EMBEDDED_H
#define LEDGE_BASE_EMBEDDED_H

#include "base/buffer.h"

struct embedded_file {
    const char *name;
    struct bytes contents; /* followed by a NUL */
};

/* Made by scripts/embed. Ends with a NULL name. */
extern const struct embedded_file embedded_files[];

/* The file of this name, without its folder; no bytes if there is none. */
struct bytes embedded_file(const char *name);

#endif
