/* Runs numbered pieces of work on several threads. */
#ifndef LEDGE_BASE_PARALLEL_H
#define LEDGE_BASE_PARALLEL_H

#include <stddef.h>

/* Told after each piece of work, by one thread at a time. `tell` may be NULL. */
struct progress {
    void (*tell)(const char *doing, size_t done, size_t total);
    const char *doing;
};

size_t parallel_processors(void);
/* Calls work(context, i) once for each i below `count`, and returns when all are done. */
void parallel_for(size_t threads, size_t count, void (*work)(void *context, size_t index),
                  void *context, struct progress progress);

#endif
