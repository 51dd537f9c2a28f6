#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

bool bytes_equal(struct bytes a, struct bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

struct bytes bytes_of_text(const char *text) {
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

/* Appends `size` bytes that the caller must fill. */
static inline uint8_t *make_room(struct buffer *buffer, size_t size) {
    const size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        const size_t capacity = MAX(needed, MAX(buffer->capacity * 2, 32));
        buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
        buffer->capacity = capacity;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    added[size] = 0;
    return added;
}

uint8_t *buffer_extend(struct buffer *buffer, size_t size) {
    return memset(make_room(buffer, size), 0, size);
}

void buffer_append(struct buffer *buffer, const void *data, size_t size) {
    if (size) {
        memcpy(make_room(buffer, size), data, size);
    }
}

void buffer_byte(struct buffer *buffer, uint8_t byte) {
    *make_room(buffer, 1) = byte;
}

void buffer_little_endian(struct buffer *buffer, uint64_t value, size_t size) {
    uint8_t *added = make_room(buffer, size);
    for (size_t i = 0; i < size; i++, value >>= 8) {
        added[i] = (uint8_t)value;
    }
}

void buffer_puts(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_decimal(struct buffer *buffer, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    buffer_append(buffer, digits + first, sizeof digits - first);
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list args) {
    /* Most texts are short, and are then formatted only once. */
    char short_text[256];
    va_list first;
    va_copy(first, args);
    const int length = vsnprintf(short_text, sizeof short_text, format, first);
    va_end(first);
    if (length > 0 && (size_t)length < sizeof short_text) {
        buffer_append(buffer, short_text, (size_t)length);
    } else if (length > 0) {
        vsnprintf((char *)buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, args);
    }
}

struct bytes buffer_bytes(const struct buffer *buffer) {
    return (struct bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

const char *buffer_text(const struct buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}
