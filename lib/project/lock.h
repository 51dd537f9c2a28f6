/* The lock file: named lists of the numbers that earlier builds chose. ledge.lock(5) */
#ifndef LEDGE_PROJECT_LOCK_H
#define LEDGE_PROJECT_LOCK_H

#include "base/diag.h"

#define NO_NUMBER UINT32_MAX
#define PRUNE_HINT "\"ledge build --prune\" frees what the lock file keeps for things that are gone"

struct pin {
    uint32_t number;
    const char *is;    /* says just which thing has the number */
    const char *from;  /* or NULL. A thing that was edited is known again by this. */
    const char *holds; /* or NULL: what else was chosen for it */
    uint32_t line;     /* in the file; 0 if it is new */
};

struct pins {
    const char *name;
    struct pin *items;
    size_t count, capacity;
};

struct lock {
    struct pins **items;
    size_t count, capacity;
};

/* Start one as {arena, file, old}. What it numbers goes into `next`. */
struct pinner {
    struct arena *arena;
    const char *file; /* NULL if the project keeps no lock */
    struct lock old;
    bool prunes;     /* things that are gone lose their numbers */
    bool is_partial; /* levels are missing, so what seems gone may not be */
    struct lock next;
};

/* A list with no pins if there is none of that name. */
struct pins lock_list(struct lock lock, const char *name);
/* One more than the highest number among the first `count`. */
size_t pins_reach(const struct pins *pins, size_t count);

/* Gives a number to each of `wanted` that has NO_NUMBER: the one that it has in `old`, else that of
 * what it was edited from, else the lowest free one from `first_free` on. The result has them in
 * the same order, and then the pins of what is gone. It is kept in `next` under wanted's name. */
struct pins *pinner_number(struct pinner *pinner, struct pins old, struct pins wanted,
                           uint32_t first_free);
/* Keeps a list whose numbers are all settled. */
struct pins *pinner_keep(struct pinner *pinner, struct pins pins);
/* Reports a pin that makes no sense in its list. */
void pinner_reject(const struct pinner *pinner, struct diags *diags, const struct pin *pin);

/* The same 16 digits for the same words on every machine. Start with a `hash` of 0. */
uint64_t lock_hash(uint64_t hash, const uint32_t *words, size_t count);

/* lock_file.c. A file that does not exist has no lists. Returns false after reporting. */
bool lock_read(struct arena *arena, struct diags *diags, const char *path, struct lock *lock);
struct bytes lock_text(struct arena *arena, struct lock lock);

#endif
