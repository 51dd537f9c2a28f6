/* What every Check suite shares. Each test_*.c is a program of its own, run from the project's
 * root. */
#ifndef LEDGE_TESTS_SUPPORT_H
#define LEDGE_TESTS_SUPPORT_H

#include "base/diag.h"

#include <check.h>

/* Each suite defines this. */
void add_tests(TCase *tests);

/* Both are empty at the start of each test. */
extern struct arena *const test_arena;
extern struct diags *const test_diags;

/* The first finding of this rule in test_diags, or NULL. */
const struct diag *test_finding(const char *rule);
/* A path in a folder that is this test's alone. */
const char *test_path(const char *name);
/* Writes a file there and returns its path. */
const char *test_write(const char *name, const char *text);
/* A number below `bound` from a seeded sequence that is the same on every host. */
uint32_t test_random(uint64_t *state, uint32_t bound);

#endif
