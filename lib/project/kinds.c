#include "project/kinds.h"

#include "base/text.h"

#define SPEEDS(most, extra, drag, turn)                                                            \
    .max_speed = (most), .acceleration = (extra), .friction = (drag), .turn_speed = (turn)
#define USUAL_SPEEDS SPEEDS(LEDGE_USUAL_SPEED, 0, 32, 64)
#define ON(handler) (LEDGE_HANDLER_##handler + 1)
#define FROM_ABOVE(handler) .handlers = {0, 0, 0, ON(handler), ON(handler)}
#define ANY_SIDE(handler)                                                                          \
    .handlers = {ON(handler), ON(handler), ON(handler), ON(handler), ON(handler)}
#define TILE(word, acts, collides)                                                                 \
    .name = (word), .behavior = LEDGE_TILE_##acts, .tile_class = LEDGE_CLASS_##collides

enum { MOST_SYNONYMS = 8 };

const char *const tile_form_words[] = {"",        "any",     "whole",   "flat", "rising",
                                       "falling", "ceiling", "altered", NULL};

static const struct {
    struct tile_kind kind;
    const char *synonyms[MOST_SYNONYMS];
} tile_kinds[] = {
    {{TILE("sky", SKY, SKY), USUAL_SPEEDS},
     {"air", "empty", "none", "background", "decoration", "passable"}},
    {{TILE("solid", SOLID, SOLID), USUAL_SPEEDS},
     {"wall", "ground", "floor", "block", "collision", "collide", "collides", "collider"}},
    {{TILE("platform", PLATFORM, PLATFORM), USUAL_SPEEDS},
     {"oneway", "onewayplatform", "jumpthrough", "jumpthru", "semisolid"}},
    {{TILE("slope", SLOPE, SLOPE), USUAL_SPEEDS}, {"hill", "ramp"}},
    {{TILE("slippery", SLIPPERY, SOLID), SPEEDS(640, 0, 3, 8)}, {"ice"}},
    {{TILE("slippery_slope", SLIPPERY, SLOPE), SPEEDS(640, 0, 3, 8)}, {"iceslope"}},
    {{TILE("conveyor_left", CONVEYOR, SOLID), SPEEDS(LEDGE_USUAL_SPEED, -192, 32, 64)}, {0}},
    {{TILE("conveyor_right", CONVEYOR, SOLID), SPEEDS(LEDGE_USUAL_SPEED, 192, 32, 64)},
     {"conveyor"}},
    {{TILE("spring", SPRING, SOLID), USUAL_SPEEDS, FROM_ABOVE(BOUNCE)},
     {"springboard", "bounce", "bouncy", "trampoline"}},
    {{TILE("ladder", LADDER, SKY), USUAL_SPEEDS, ANY_SIDE(CLIMB)},
     {"rope", "vine", "climb", "climbable"}},
    {{TILE("water", WATER, SKY), SPEEDS(256, 0, 16, 24), ANY_SIDE(SWIM)}, {"liquid", "swim"}},
    {{TILE("hazard", HAZARD, SKY), USUAL_SPEEDS, ANY_SIDE(HURT)},
     {"hurt", "kill", "death", "deadly", "damage", "spike", "spikes", "lava"}},
    {{TILE("coin", COIN, SKY), USUAL_SPEEDS, ANY_SIDE(COLLECT)},
     {"collectable", "collectible", "pickup"}},
    {{TILE("behind", BEHIND, SKY), USUAL_SPEEDS}, {"gobehind", "front", "foreground"}},
    {{TILE("bridge", BRIDGE, PLATFORM), USUAL_SPEEDS, FROM_ABOVE(CRUMBLE)},
     {"fallingbridge", "crumble", "crumbling"}},
    {{TILE("guide_left", GUIDE_LEFT, SKY), USUAL_SPEEDS}, {0}},
    {{TILE("guide_right", GUIDE_RIGHT, SKY), USUAL_SPEEDS}, {0}},
    {{TILE("guide_up", GUIDE_UP, SKY), USUAL_SPEEDS}, {0}},
    {{TILE("guide_down", GUIDE_DOWN, SKY), USUAL_SPEEDS}, {0}},
    {{TILE("guide_stop", GUIDE_STOP, SKY), USUAL_SPEEDS}, {0}},
    {{TILE("goal", GOAL, SKY), USUAL_SPEEDS, ANY_SIDE(FINISH)},
     {"endingline", "finish", "win", "exit"}},
};

enum {
    STANDS = LEDGE_FLAG_HAS_BIT | LEDGE_FLAG_REMOVE,
    MOVES = LEDGE_FLAG_X_PHYSICS | LEDGE_FLAG_Y_PHYSICS | LEDGE_FLAG_X_CHECK | LEDGE_FLAG_Y_CHECK,
    PLAYER = LEDGE_GROUP_PLAYER,
    FIGHTERS = PLAYER | LEDGE_GROUP_ENEMY | LEDGE_GROUP_SHOT,
};

#define OBJECT(word, acts, bits, rank, column, row)                                                \
    .name = (word), .behavior = LEDGE_OBJECT_##acts, .flags = (bits), .priority = (rank),          \
    .group = LEDGE_GROUP_##column, .collides = (row), .points = {5, 5, 15, 12, 7, 0}

static const struct {
    struct object_kind kind;
    const char *synonyms[MOST_SYNONYMS];
} object_kinds[] = {
    {{OBJECT("player", PLAYER, MOVES, 7, PLAYER, 0xFF & ~PLAYER)}, {"start", "playerstart"}},
    {{OBJECT("exit", EXIT, STANDS, 4, TRIGGER, PLAYER)}, {"goal"}},
    {{OBJECT("walker", WALKER, STANDS | MOVES, 6, ENEMY, FIGHTERS | LEDGE_GROUP_PLATFORM)}, {0}},
    {{OBJECT("hopper", HOPPER, STANDS | MOVES, 6, ENEMY, FIGHTERS | LEDGE_GROUP_PLATFORM)}, {0}},
    {{OBJECT("pickup", PICKUP, STANDS, 2, PICKUP, PLAYER)}, {"coin"}},
    {{OBJECT("platform", PLATFORM, STANDS, 5, PLATFORM, PLAYER)}, {"lift"}},
    {{OBJECT("teleport", TELEPORT, STANDS, 3, TRIGGER, PLAYER)}, {"teleporter"}},
    {{OBJECT("switch", SWITCH, STANDS, 3, TRIGGER, PLAYER)}, {0}},
    {{OBJECT("door", DOOR, STANDS, 5, PLATFORM, FIGHTERS)}, {0}},
};

static bool goes_by(const char *name, const char *own, const char *const *synonyms) {
    for (size_t i = 0; i < MOST_SYNONYMS && synonyms[i]; i++) {
        if (text_equal_loosely(name, synonyms[i])) {
            return true;
        }
    }
    return text_equal_loosely(name, own);
}

const struct tile_kind *builtin_tile_kind(const char *name) {
    size_t i = 0;
    while (i < COUNT_OF(tile_kinds) &&
           !goes_by(name, tile_kinds[i].kind.name, tile_kinds[i].synonyms)) {
        i++;
    }
    return builtin_tile_kind_at(i);
}

const struct object_kind *builtin_object_kind(const char *name) {
    size_t i = 0;
    while (i < COUNT_OF(object_kinds) &&
           !goes_by(name, object_kinds[i].kind.name, object_kinds[i].synonyms)) {
        i++;
    }
    return builtin_object_kind_at(i);
}

const struct tile_kind *builtin_tile_kind_at(size_t index) {
    return index < COUNT_OF(tile_kinds) ? &tile_kinds[index].kind : NULL;
}

const struct object_kind *builtin_object_kind_at(size_t index) {
    return index < COUNT_OF(object_kinds) ? &object_kinds[index].kind : NULL;
}

struct tile_kind unknown_tile_kind(const char *name) {
    return (struct tile_kind){TILE(name, UNKNOWN, SKY), USUAL_SPEEDS};
}

struct object_kind unknown_object_kind(const char *name) {
    return (struct object_kind){OBJECT(name, UNKNOWN, STANDS, 0, TRIGGER, 0)};
}

uint8_t tile_kind_handler(const struct tile_kind *kind, uint8_t tile_class, size_t side) {
    if (kind->handlers[side]) {
        return (uint8_t)(kind->handlers[side] - 1);
    }
    if (tile_class == LEDGE_CLASS_SLOPE) {
        return LEDGE_HANDLER_SLOPE;
    }
    const bool lands = tile_class == LEDGE_CLASS_PLATFORM && side >= LEDGE_SIDE_DOWN;
    return lands || tile_class == LEDGE_CLASS_SOLID ? LEDGE_HANDLER_SOLID : LEDGE_HANDLER_SKY;
}

bool tile_kind_is_sky(const struct tile_kind *kind) {
    bool idle = kind->behavior == LEDGE_TILE_SKY || kind->behavior == LEDGE_TILE_UNKNOWN;
    for (size_t side = 0; side < LEDGE_SIDES; side++) {
        idle = idle && tile_kind_handler(kind, kind->tile_class, side) == LEDGE_HANDLER_SKY;
    }
    return idle && kind->tile_class == LEDGE_CLASS_SKY && !kind->has_replacement;
}

bool tile_kind_is_taken(const struct tile_kind *kind) {
    return kind->has_replacement || kind->behavior == LEDGE_TILE_COIN ||
           kind->behavior == LEDGE_TILE_BRIDGE;
}
