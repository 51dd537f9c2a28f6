/* Numbers distinct keys 0, 1, 2... in the order that they are first seen. With an array beside
 * it, this is also our hash map. */
#ifndef LEDGE_BASE_INTERN_H
#define LEDGE_BASE_INTERN_H

#include "base/buffer.h"

#define INTERN_NONE UINT32_MAX

/* Start one as {.arena = arena}. Keys are copied, and compared as bytes: a struct used as a key
 * must have no padding. */
struct intern {
    struct arena *arena;
    VEC(struct bytes) keys;
    uint64_t *slots; /* 32 bits of hash above the key's number plus one; 0 is free */
    size_t slot_count;
};

/* The key's number. The key is new if that equals the count of keys before the call. */
uint32_t intern_add(struct intern *intern, const void *key, size_t size);
/* The key's number, or INTERN_NONE. */
uint32_t intern_find(const struct intern *intern, const void *key, size_t size);
/* Adds the key and says whether it was new. */
bool intern_first(struct intern *intern, const void *key, size_t size);
/* The stored copy of a key, aligned for any type. It does not move. */
const void *intern_key(const struct intern *intern, size_t number);

/* The same for strings, which are stored with their NUL. */
uint32_t intern_add_text(struct intern *intern, const char *text);
uint32_t intern_find_text(const struct intern *intern, const char *text);

#endif
