/* What goes wrong with a text file whatever its syntax. */
#ifndef LEDGE_BASE_SOURCE_H
#define LEDGE_BASE_SOURCE_H

#include "base/diag.h"

/* Where the text starts: after the byte order mark, if there is one. A NUL follows `text`, here
 * and below. */
const char *source_start(struct bytes text);
/* The line and column of `at`, which points into `text`. Columns count characters. */
struct place source_place(const char *file, struct bytes text, const char *at);

/* For a file that did not parse. Reports a cause that lies outside the syntax, and says whether
 * there was one: no contents, UTF-16, a Git LFS pointer or a merge conflict. */
bool source_explain(struct diags *diags, const char *file, struct bytes text);
/* False after reporting the first byte that is not UTF-8 text. */
bool source_check_utf8(struct diags *diags, const char *file, struct bytes text);

bool source_is_lfs_pointer(struct bytes file);

#endif
