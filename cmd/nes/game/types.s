; Says which object types and tile handlers have routines of the game's own.

        .include "ledge_engine6502.inc"
        .include "game.inc"

; The routines for the type of this number, if the game has one by that name.
.macro object_type number, routines
        .ifdef number
        .import routines
        .if type = number
        .addr routines
found   .set 1
        .endif
        .endif
.endmacro

        .segment "ROUTINES"
_ledge_own_objects:
        .repeat GAME_COUNT_OBJECT, number
type    .set number
found   .set 0
        object_type GAME_OBJECT_BAT, _bat_routines
        .if !found
        .addr 0
        .endif
        .endrepeat
_ledge_own_object_count:
        .byte GAME_COUNT_OBJECT

_ledge_own_tiles:
_ledge_own_tile_count:
        .byte 0
