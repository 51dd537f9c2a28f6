/* Which files a command's output may replace, so that a slip of the keys costs nobody their work.
 */
#ifndef LEDGE_DRIVER_REPLACE_H
#define LEDGE_DRIVER_REPLACE_H

#include "driver/driver.h"

/* A picture or a replay replaces only its like. Data may be any bytes, so it replaces all but what
 * we know to be the user's or a build's. */
enum output_kind { OUTPUT_DATA, OUTPUT_PICTURE, OUTPUT_REPLAY };

/* A PNG that says that we wrote it, which tells it from the user's art. */
struct bytes signed_png(struct arena *arena, const struct image *image);
enum output_kind output_kind_of(struct bytes contents);

/* Also spares `inputs` and the job's sources. Returns false after reporting. */
bool job_may_replace(const struct job *job, struct names inputs, const char *path,
                     enum output_kind kind);

#endif
