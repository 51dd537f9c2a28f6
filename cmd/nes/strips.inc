; What strips.s prepares and send.s sends. The second says what each is.

        .include "player.inc"

ROW_CELLS = VIEW_COLUMNS + 1    ; whole pairs, each of which shares an attribute byte
PLANE = ROW_CELLS

.global cell_high, cell_low, cell_characters, cell_attribute_low, cell_attribute
.global row_top, row_bottom, column_left, column_right, shadow, entry_low, entry_high
.globalzp near_high, near_low, near_entry, near_index, far_high, far_low, far_entry, far_index
.globalzp row_shadow, row_attribute_low
.globalzp column_high, column_low, column_shadow, column_attribute_low
