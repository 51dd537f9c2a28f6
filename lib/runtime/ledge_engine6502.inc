; The reference engine for a 6502: what a program calls and reads. It gives the same state on every
; frame as the C, so ledge_state.h and ledge_engine.h say what each name means, and
; ledge-runtime(7) has the limits.
;
; A level is three things, all of which must be mapped in during every call:
;   its cells     a metatile number each, row by row from LEDGE_CELLS. Play writes to them.
;   its set block at ledge_set_block, a page boundary that the program exports.
;   its own block at whichever address it was made for.
; ledge makes both blocks; their layout is the engine's own affair.
;
; A name in _lo has a twin in _hi. Routines change A, Y and the flags, and keep X if it is a slot.
; None may be called from an interrupt. The segments are CODE, RODATA, ZEROPAGE and BSS.

LEDGE_CELLS = $6000
LEDGE_MOST_SLOTS = 16
LEDGE_MOST_CHANGES = 4
LEDGE_NONE = $FF                ; no object, and no slot

.enum
        LEDGE_PLAYING
        LEDGE_DIED
        LEDGE_FINISHED
.endenum

.enum
        LEDGE_IN_AIR
        LEDGE_ON_LADDER
        LEDGE_ON_GROUND
        LEDGE_ON_OBJECT
.endenum

.enum
        LEDGE_SOLID_NOWHERE
        LEDGE_SOLID_ON_TOP
        LEDGE_SOLID_ALL_ROUND
.endenum

.enum
        LEDGE_SIDE_LEFT
        LEDGE_SIDE_RIGHT
        LEDGE_SIDE_UP
        LEDGE_SIDE_DOWN
        LEDGE_SIDE_GROUND
.endenum

.enum
        LEDGE_OBJECT_UNKNOWN
        LEDGE_OBJECT_PLAYER
        LEDGE_OBJECT_EXIT
        LEDGE_OBJECT_WALKER
        LEDGE_OBJECT_HOPPER
        LEDGE_OBJECT_PICKUP
        LEDGE_OBJECT_PLATFORM
        LEDGE_OBJECT_TELEPORT
        LEDGE_OBJECT_SWITCH
        LEDGE_OBJECT_DOOR
        LEDGE_OBJECT_BRIDGE
.endenum

LEDGE_PAD_JUMP = $80
LEDGE_PAD_ACTION = $40
LEDGE_PAD_SELECT = $20
LEDGE_PAD_START = $10
LEDGE_PAD_UP = $08
LEDGE_PAD_DOWN = $04
LEDGE_PAD_LEFT = $02
LEDGE_PAD_RIGHT = $01

; ---- Playing ----

.global ledge_set_block
; A and X are the low and high byte of the level's block. It sets all of the engine's RAM, and puts
; back the cells that play took, so a level starts again without being unpacked again.
.global ledge_start
.global ledge_step              ; A is the pad. Returns the outcome in A and the flags. Changes X.
.global ledge_is_behind         ; X is a slot. Sets carry to draw it behind the background.
.global ledge_hash              ; Leaves ledge_hash's 32 bits in ledge_sum, low first. Changes X.
.globalzp ledge_sum

; ---- The state ----

.globalzp ledge_camera_x, ledge_camera_y        ; words
.globalzp ledge_slot_end
.global ledge_coins                             ; a word
.global ledge_outcome, ledge_exit, ledge_pad, ledge_pressed, ledge_swimming

; By slot. H is in whole pixels, with a fraction in 256ths; only ledge_put may change the pixels.
.globalzp ledge_x_lo, ledge_y_lo
.global ledge_x_hi, ledge_y_hi, ledge_x_fraction, ledge_y_fraction
.global ledge_x_speed_lo, ledge_x_speed_hi, ledge_y_speed_lo, ledge_y_speed_hi
.global ledge_box_left_lo, ledge_box_left_hi, ledge_box_right_lo, ledge_box_right_hi
.global ledge_box_top_lo, ledge_box_top_hi
.global ledge_pace_lo, ledge_pace_hi
.global ledge_memo_x_lo, ledge_memo_x_hi, ledge_memo_y_lo, ledge_memo_y_hi
.global ledge_live, ledge_object, ledge_type, ledge_behavior, ledge_flags, ledge_priority
.global ledge_group, ledge_collides, ledge_solid
.global ledge_point_left, ledge_point_right, ledge_point_top, ledge_point_high, ledge_point_low
.global ledge_point_feet
.global ledge_stance, ledge_facing, ledge_mode, ledge_timer, ledge_tick
.global ledge_ground            ; in a LEDGE_OBJECT_BRIDGE, the metatile that its cell had

; ---- What the last ledge_start or ledge_step did ----

.global ledge_jumped            ; not zero if the whole view is new
.global ledge_changes           ; how many cells changed; they already hold their new metatiles
.global ledge_changed_column_lo, ledge_changed_column_hi, ledge_changed_row_lo, ledge_changed_row_hi
