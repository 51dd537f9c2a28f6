/* Small games for what random worlds seldom get to. */
#ifndef LEDGE_TESTS_RUNTIME_SCENES_H
#define LEDGE_TESTS_RUNTIME_SCENES_H

#include "base/buffer.h"
#include "lib/runtime/world.h"

enum { SCENES = 13 };

struct ledge_game *scene_start(struct arena *arena, int scene);
struct bytes scene_pads(struct arena *arena, int scene);

#endif
