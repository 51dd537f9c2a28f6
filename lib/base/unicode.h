/* Characters as a reader sees them, whatever the locale. */
#ifndef LEDGE_BASE_UNICODE_H
#define LEDGE_BASE_UNICODE_H

#include "base/buffer.h"

enum { UNICODE_REPLACEMENT = 0xFFFD, UNICODE_END = 0x110000 };

/* The length of the character at `text`, with the accents after it that make one character with
 * it. A malformed byte is UNICODE_REPLACEMENT. */
size_t unicode_next(const char *text, uint32_t *character);
/* The character in UTF-8. */
const char *unicode_text(struct arena *arena, uint32_t character);
/* Itself if it is no small letter. */
uint32_t unicode_capital(uint32_t c);

#endif
