/* Bytes that we look at, and bytes that we append to. */
#ifndef LEDGE_BASE_BUFFER_H
#define LEDGE_BASE_BUFFER_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Start one as {.arena = arena}. Its bytes are always followed by a NUL. */
struct buffer {
    struct arena *arena;
    uint8_t *data;
    size_t size, capacity;
};

bool bytes_equal(struct bytes a, struct bytes b);
struct bytes bytes_of_text(const char *text);

/* Appends `size` zeros and returns them, to be filled in before the next append. */
uint8_t *buffer_extend(struct buffer *buffer, size_t size);
void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_byte(struct buffer *buffer, uint8_t byte);
/* The low `size` bytes of `value`, least significant first. */
void buffer_little_endian(struct buffer *buffer, uint64_t value, size_t size);
void buffer_puts(struct buffer *buffer, const char *text);
/* As "%" PRIu64 does, but quicker. */
void buffer_decimal(struct buffer *buffer, uint64_t number);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list args) PRINTF_LIKE(2, 0);
struct bytes buffer_bytes(const struct buffer *buffer);
const char *buffer_text(const struct buffer *buffer);

#endif
