; The screen of a world map. It walks as ledge_world.c does. The engine does not run, so the walker
; borrows the player's slot, from which it is drawn, and some more of the engine's RAM.

        .include "player.inc"

SPEED = 2
SIDES = 4
NO_MOVE = $FF
ENTER_BUTTONS = LEDGE_PAD_JUMP | LEDGE_PAD_START

world = ledge_x_speed_lo        ; a World
stop = ledge_y_speed_lo         ; the Stop where the walker stands, or is bound for
heading = ledge_mode
is_walking = ledge_timer
ways = temp
way = temp + 1
half = temp + 2
camera = temp + 4

        .zeropage
world_number:   .res 1
stop_number:    .res 1
facing:         .res 1

        .code
walk_world:
        ldy #Level::block
        jsr read_address
        ldy #.sizeof(World) - 1
:       lda (pointer),y
        sta world,y
        dey
        bpl :-
        jsr map_banked_code
        jsr seat_walker
        jsr map_tables
        jsr begin_screen
@frame: jsr next_frame
        bcs @done
        jsr map_banked_code
        jsr step_walker
        cmp #NO_LEVEL
        bne @done
        jsr map_tables
        jsr draw_step
        jmp @frame
@done:  rts

; Copies the Stop at `pointer` for the banked code, which takes the place of the level's tables.
fetch_stop:
        jsr map_tables
        ldy #.sizeof(Stop) - 1
:       lda (pointer),y
        sta stop,y
        dey
        bpl :-
        jmp map_banked_code

        .segment "BANKED"
read_stop:
        copy_word pointer, world+World::stops
        lda stop_number
        sta temp
        lda #0
        sta temp+1
        ldx #.sizeof(Stop)
:       add_word pointer, pointer, temp
        dex
        bne :-
        jmp fetch_stop

; On the map that it last left, the walker is where it was.
seat_walker:
        ldx #0
        lda level_number
        cmp world_number
        beq :+
        sta world_number
        jsr forget_walk
:       stx is_walking
        stx ledge_object
        stx ledge_behavior
        stx ledge_point_feet
        stx ledge_tick
        stx ledge_jumped
        stx ledge_changes
        inx
        stx ledge_live
        stx ledge_slot_end
        jsr read_stop
        lda stop+Stop::feet
        sta ledge_x_lo
        lda stop+Stop::feet+1
        sta ledge_x_hi
        lda stop+Stop::feet+2
        sta ledge_y_lo
        lda stop+Stop::feet+3
        sta ledge_y_hi
        jmp look

forget_walk:
        lda #0
        sta stop_number
        lda #LEDGE_SIDE_RIGHT
        sta facing
        rts

; Returns the level to enter, or NO_LEVEL.
step_walker:
        lda is_walking
        bne @walk
        lda pad_pressed
        and #ENTER_BUTTONS
        beq @steer
        lda stop+Stop::door
        cmp #NO_LEVEL
        beq @steer
        rts
@steer: ldx #0
@side:  lda pad_held
        and buttons,x
        beq @next
        lda stop+Stop::moves,x
        cmp #NO_MOVE
        bne @go
@next:  inx
        cpx #SIDES
        bne @side
        beq look                ; always
@walk:  jsr walk
        bne look
        dec is_walking
        jsr find_way_on
        bne look
@go:    jsr set_off

; Centres the camera on the walker, as far as the map lets it.
.macro centre to, h_low, h_high, most
        lda h_low
        ldy h_high
        ldx #most
        jsr clamp_camera
        copy_word to, camera
.endmacro
look:   lda facing
        sta ledge_facing
        lda #128
        sta half
        centre ledge_camera_x, ledge_x_lo, ledge_x_hi, World::last_camera
        lda world+World::half_height
        sta half
        centre ledge_camera_y, ledge_y_lo, ledge_y_hi, World::last_camera + 2
        lda #NO_LEVEL
        rts

; Leaves in `camera` the word in A and Y, less `half`, from 0 to the World's word at X.
clamp_camera:
        sec
        sbc half
        sta camera
        tya
        sbc #0
        bcs :+
        lda #0
        sta camera
:       sta camera+1
        lda world,x
        cmp camera
        lda world+1,x
        sbc camera+1
        bcs :+
        lda world,x
        sta camera
        lda world+1,x
        sta camera+1
:       rts

; Takes the move on side X.
set_off:
        stx heading
        cpx #LEDGE_SIDE_UP
        bcs :+
        stx facing
:       lda stop+Stop::moves,x
        sta stop_number
        inc is_walking
        jmp read_stop

; Sets Z if that brings it to its stop, which lies straight ahead.
walk:   inc ledge_tick
        ldx heading
        clc
        lda ledge_x_lo
        adc across_low,x
        sta ledge_x_lo
        lda ledge_x_hi
        adc across_high,x
        sta ledge_x_hi
        clc
        lda ledge_y_lo
        adc down_low,x
        sta ledge_y_lo
        lda ledge_y_hi
        adc down_high,x
        sta ledge_y_hi
        cmp stop+Stop::feet+3
        bne @done
        lda ledge_y_lo
        cmp stop+Stop::feet+2
        bne @done
        lda ledge_x_hi
        cmp stop+Stop::feet+1
        bne @done
        lda ledge_x_lo
        cmp stop+Stop::feet
@done:  rts

; Sets Z if the stop is a mere bend, and leaves the one way on in X.
find_way_on:
        lda stop+Stop::door
        cmp #NO_LEVEL
        bne @done
        lda #0
        sta ways
        cmp stop_number
        beq @count
        ldx #SIDES - 1
@side:  txa
        eor #1
        cmp heading
        beq @next
        lda stop+Stop::moves,x
        cmp #NO_MOVE
        beq @next
        stx way
        inc ways
@next:  dex
        bpl @side
@count: ldx way
        dec ways
@done:  rts

; By side.
buttons:        .byte LEDGE_PAD_LEFT, LEDGE_PAD_RIGHT, LEDGE_PAD_UP, LEDGE_PAD_DOWN
across_low:     .lobytes -SPEED, SPEED, 0, 0
across_high:    .hibytes -SPEED, SPEED, 0, 0
down_low:       .lobytes 0, 0, -SPEED, SPEED
down_high:      .hibytes 0, 0, -SPEED, SPEED
