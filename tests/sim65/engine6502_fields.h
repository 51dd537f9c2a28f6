/* What is compared on every frame: each variable of the 6502 engine, and its value in the C, where
 * `i` counts its entries. Define FIELD(name, entries, bytes, value) and include this file. */

#define BYTES(name, value) FIELD(name, LEDGE_MOST_SLOTS, 1, value)
#define WORDS(name, value) BYTES(name##_lo, value) BYTES(name##_hi, (value) >> 8)
#define SAME_BYTES(name) BYTES(name, slots->name[i])
#define SAME_WORDS(name) WORDS(name, (ledge_word)slots->name[i])
#define CHANGES(name)                                                                              \
    FIELD(name##_lo, report->changes, 1, report->name[i])                                          \
    FIELD(name##_hi, report->changes, 1, report->name[i] >> 8)

/* clang-format off */
SAME_BYTES(live)
SAME_BYTES(object)
SAME_BYTES(type)
SAME_BYTES(behavior)
WORDS(x, slots->x[i] >> 2)
WORDS(y, slots->y[i] >> 2)
BYTES(x_fraction, slots->x[i] << 6 | slots->x_fraction[i])
BYTES(y_fraction, slots->y[i] << 6 | slots->y_fraction[i])
SAME_WORDS(x_speed)
SAME_WORDS(y_speed)
SAME_WORDS(box_left)
SAME_WORDS(box_right)
SAME_WORDS(box_top)
SAME_WORDS(pace)
WORDS(memo_x, (ledge_word)slots->memo[LEDGE_X][i])
WORDS(memo_y, (ledge_word)slots->memo[LEDGE_Y][i])
SAME_BYTES(flags)
SAME_BYTES(priority)
SAME_BYTES(group)
SAME_BYTES(collides)
BYTES(point_left, slots->point[LEDGE_POINT_LEFT][i])
BYTES(point_right, slots->point[LEDGE_POINT_RIGHT][i])
BYTES(point_top, slots->point[LEDGE_POINT_TOP][i])
BYTES(point_high, slots->point[LEDGE_POINT_HIGH][i])
BYTES(point_low, slots->point[LEDGE_POINT_LOW][i])
BYTES(point_feet, slots->point[LEDGE_POINT_FEET][i])
SAME_BYTES(stance)
BYTES(ground, ground_of(game, i))
SAME_BYTES(solid)
SAME_BYTES(facing)
SAME_BYTES(mode)
SAME_BYTES(timer)
SAME_BYTES(tick)
FIELD(camera_x, 1, 2, state->camera[LEDGE_X])
FIELD(camera_y, 1, 2, state->camera[LEDGE_Y])
FIELD(fell_from, 1, 2, state->player.fell_from)
FIELD(coins, 1, 2, state->coins)
FIELD(slot_end, 1, 1, state->slot_end)
FIELD(outcome, 1, 1, state->outcome)
FIELD(exit, 1, 1, state->exit)
FIELD(pad, 1, 1, state->pad)
FIELD(swimming, 1, 1, state->player.swimming)
FIELD(jumped, 1, 1, report->jumped)
FIELD(changes, 1, 1, report->changes)
CHANGES(changed_column)
CHANGES(changed_row)
/* clang-format on */

#undef BYTES
#undef WORDS
#undef SAME_BYTES
#undef SAME_WORDS
#undef CHANGES
#undef FIELD
