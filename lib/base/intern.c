#include "base/intern.h"

#include <string.h>

static inline uint32_t hash_of(const uint8_t *data, size_t size) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t hash = size;
    for (; size >= 8; data += 8, size -= 8) {
        uint64_t word = 0;
        memcpy(&word, data, 8);
        hash = (hash ^ word) * odd;
        hash ^= hash >> 29;
    }
    if (size >= 4) {
        uint32_t half = 0;
        memcpy(&half, data, 4);
        hash = (hash ^ half) * odd;
        data += 4;
        size -= 4;
    }
    for (; size; data++, size--) {
        hash = (hash ^ *data) * odd;
    }
    return (uint32_t)(((hash ^ hash >> 32) * odd) >> 32);
}

/* Pixels and cells are the commonest keys by far, and at a fixed size comparing takes no call. */
static inline bool same_key(struct bytes a, struct bytes b) {
    return a.size == 4 && b.size == 4 ? memcmp(a.data, b.data, 4) == 0 : bytes_equal(a, b);
}

/* The slot that holds the key, or the free one where it belongs. */
static inline uint64_t *slot_for(const struct intern *intern, struct bytes key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        uint64_t *slot = &intern->slots[at & (intern->slot_count - 1)];
        if (!*slot ||
            (*slot >> 32 == hash && same_key(intern->keys.items[(uint32_t)*slot - 1], key))) {
            return slot;
        }
    }
}

static void double_slots(struct intern *intern) {
    const size_t count = MAX(intern->slot_count * 2, 16);
    uint64_t *slots = NEW(intern->arena, uint64_t, count);
    for (size_t i = 0; i < intern->slot_count; i++) {
        size_t at = (size_t)(intern->slots[i] >> 32);
        while (intern->slots[i] && slots[at & (count - 1)]) {
            at++;
        }
        slots[at & (count - 1)] |= intern->slots[i];
    }
    intern->slots = slots;
    intern->slot_count = count;
}

uint32_t intern_add(struct intern *intern, const void *key, size_t size) {
    if (intern->keys.count * 2 >= intern->slot_count) {
        double_slots(intern);
    }
    const uint32_t hash = hash_of(key, size);
    uint64_t *slot = slot_for(intern, (struct bytes){key, size}, hash);
    if (!*slot) {
        const struct bytes copy = {arena_copy(intern->arena, key, size), size};
        VEC_PUSH(intern->arena, intern->keys, copy);
        *slot = (uint64_t)hash << 32 | intern->keys.count;
    }
    return (uint32_t)*slot - 1;
}

uint32_t intern_find(const struct intern *intern, const void *key, size_t size) {
    if (!intern->slot_count) {
        return INTERN_NONE;
    }
    return (uint32_t)*slot_for(intern, (struct bytes){key, size}, hash_of(key, size)) - 1;
}

bool intern_first(struct intern *intern, const void *key, size_t size) {
    const size_t before = intern->keys.count;
    return intern_add(intern, key, size) == before;
}

const void *intern_key(const struct intern *intern, size_t number) {
    return intern->keys.items[number].data;
}

uint32_t intern_add_text(struct intern *intern, const char *text) {
    return intern_add(intern, text, strlen(text) + 1);
}

uint32_t intern_find_text(const struct intern *intern, const char *text) {
    return intern_find(intern, text, strlen(text) + 1);
}
