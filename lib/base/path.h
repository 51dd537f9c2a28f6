/* Paths as text, with forward slashes. Nothing here looks at the disk. */
#ifndef LEDGE_BASE_PATH_H
#define LEDGE_BASE_PATH_H

#include "base/buffer.h"

/* True for /a, \a and C:/a alike, on every system. */
bool path_is_absolute(const char *path);
/* `path` as seen from `folder`, with backslashes turned and "." and ".." folded as text, which is
 * what Tiled does. */
const char *path_join(struct arena *arena, const char *folder, const char *path);
/* The folder that holds `path`; "." if it names none. */
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
/* The file's name without its extension. */
const char *path_stem(struct arena *arena, const char *path);
/* The way from `folder` to `path`. Both are absolute and folded. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);

#endif
