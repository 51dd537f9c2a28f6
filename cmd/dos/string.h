/* As much of the C library as the engine and the compiler ask for. It is in machine.asm. */
#ifndef DOS_STRING_H
#define DOS_STRING_H

#include <stddef.h>

void *memset(void *to, int value, size_t size);
void *memcpy(void *to, const void *from, size_t size);

#endif
