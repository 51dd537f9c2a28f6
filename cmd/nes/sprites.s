; Draws the objects from the shapes that ledge links in.
;
; A shape is a mask for the tick, the last tick of its loop, and its steps from the last to the
; first. A step is its first tick and two frames, facing left and right. A frame is a count of
; sprites, its left and top from H plus 128, and the sprites as OAM has them, from that corner.

        .include "player.inc"

OAM_SPRITES = 64
BEHIND = $20
HIDDEN = $FF
STEP_BYTES = 5
FRAME_HEADER = 3
BIAS = 128

        .segment "OAM"
oam:    .res OAM_SPRITES * 4

        .zeropage
origin_x:       .res 2          ; the level's pixel that is BIAS past OAM's 0
origin_y:       .res 2
shapes_low:     .res 2
shapes_high:    .res 2
room:           .res 1          ; sprites that are free
last_room:      .res 1          ; the same in the frame before
turn:           .res 1          ; the slot that comes first after the player, less one

frame = temp
left = temp + 2
top = temp + 4
priority = temp + 6
oam_at = temp + 7
oam_end = temp + 8
others = temp + 9
to_draw = temp + 10

        .code
forget_sprites:
        lda #0
        sta last_room
        ldy #Level::object_shapes
        jsr read_address
        copy_word shapes_low, pointer
        ldy #Level::object_shapes+2
        jsr read_address
        copy_word shapes_high, pointer
        rts

; The PPU shows only the first eight sprites on a line, so the objects take turns at coming first.
; The player is always in front.
draw_sprites:
        clc
        lda ledge_camera_x
        adc #BIAS
        sta origin_x
        lda ledge_camera_x+1
        adc #0
        sta origin_x+1
        lda level+Level::first_line
        adc #BIAS - 8 + 1       ; a sprite shows one line below its Y
        adc ledge_camera_y
        sta origin_y
        lda ledge_camera_y+1
        adc #0
        sta origin_y+1
        lda #OAM_SPRITES
        sta room
        ldx #0
        stx oam_at
        jsr draw_slot

        ldx ledge_slot_end
        cpx #2
        bcc @hide
        dex
        stx others
        stx to_draw
        lda turn
        clc
        adc turn_step-1,x
        sec
:       sbc others
        bcs :-
        adc others
        sta turn
        tax
        inx
@slot:  jsr draw_slot
        dex
        bne :+
        ldx others
:       dec to_draw
        bne @slot

@hide:  lda room
        tax
        sec
        sbc last_room
        stx last_room
        bcc @done
        beq @done
        tax
        ldy oam_at
        lda #HIDDEN
:       sta oam,y
        iny
        iny
        iny
        iny
        dex
        bne :-
@done:  rts

; The shapes of what the introduction table does not hold.
made_shape:
        lda ledge_behavior,x
        cmp #LEDGE_OBJECT_BRIDGE
        beq @bridge
        ldy #Level::type_shapes
        jsr read_type_byte
        pha
        ldy #Level::type_shapes+2
        jsr read_type_byte
        jmp @have
@bridge:
        ldy #Level::bridge_shapes
        jsr read_address
        ldy #0
@find:  lda (pointer),y
        cmp ledge_ground,x
        beq @found
        lda pointer
        clc
        adc #3
        sta pointer
        bcc @find
        inc pointer+1
        bcs @find               ; always
@found: iny
        lda (pointer),y
        pha
        iny
        lda (pointer),y
@have:  tay
        pla
        sta pointer
        tya
        jmp animate

read_type_byte:
        jsr read_address
        ldy ledge_type,x
        lda (pointer),y
        rts

; A pressed switch is mirrored, so that one picture of a lever shows both ways.
face_switch:
        lda ledge_mode,x
        beq face
        lda ledge_facing,x
        eor #LEDGE_SIDE_RIGHT
        bpl faced               ; always

no_slot:
        rts

; X is the slot, and is kept.
draw_slot:
        lda ledge_live,x
        beq no_slot
        ldy ledge_object,x
        cpy #LEDGE_NONE
        beq made_shape
        lda (shapes_low),y
        sta pointer
        lda (shapes_high),y
animate:
        sta pointer+1
        ldy #0
        lda ledge_tick,x
        and (pointer),y
        iny
:       clc
        sbc (pointer),y
        bcs :-
        sec
        adc (pointer),y
        iny
@step:  cmp (pointer),y
        bcs @found
        .repeat STEP_BYTES
        iny
        .endrepeat
        bcc @step               ; always
@found: lda ledge_behavior,x
        cmp #LEDGE_OBJECT_SWITCH
        beq face_switch
face:   lda ledge_facing,x
faced:  beq :+
        iny
        iny
:       iny
        lda (pointer),y
        sta frame
        iny
        lda (pointer),y
        sta frame+1

; Finds the frame's corner on the screen. Its sprites reach less than 256 pixels from there.
.macro place corner, h_low, h_high, origin, offset, less
        .local @near, @even
        sec
        lda h_low,x
        sbc origin
        sta corner
        lda h_high,x
        sbc origin+1
        sta corner+1
        .ifnblank less
        lda corner
        sec
        sbc less,x
        sta corner
        bcs @even
        dec corner+1
@even:  .endif
        ldy #offset
        lda (frame),y
        clc
        adc corner
        sta corner
        lda corner+1
        adc #0
        sta corner+1
        beq @near
        cmp #$FF
        bne unseen
@near:
.endmacro
        place left, ledge_x_lo, ledge_x_hi, origin_x, 1
        place top, ledge_y_lo, ledge_y_hi, origin_y, 2, ledge_point_feet

        lda #0
        bit level+Level::has_cover
        bpl :+
        jsr ledge_is_behind
        lda #0
        bcc :+
        lda #BEHIND
:       sta priority

; An object that finds too few sprites left waits for its turn.
        ldy #0
        lda room
        sec
        sbc (frame),y
        bcs draw_frame
unseen: rts

; One index serves both the frame and OAM, so `frame` is moved back by where OAM has got to.
draw_frame:
        sta room
        lda (frame),y
        beq unseen
        asl
        asl
        clc
        adc oam_at
        sta oam_end
        lda frame
        sec
        sbc oam_at
        bcs :+
        dec frame+1
:       clc
        adc #FRAME_HEADER
        sta frame
        bcc :+
        inc frame+1
:       ldy oam_at
        lda left+1
        ora top+1
        bne draw_cut

; The carry from a sprite's place says that it is off the screen; or on it, if the corner is not.
.macro put_place corner, cut, off
        lda (frame),y
        adc corner
        sta oam,y
        .if cut
        lda corner+1
        adc #0
        bne off
        clc
        .else
        bcs off
        .endif
.endmacro

.macro put_sprites cut
        .local @sprite, @off
@sprite: clc
        put_place top, cut, @off
        iny
        lda (frame),y
        sta oam,y
        iny
        lda (frame),y
        ora priority
        sta oam,y
        iny
        put_place left, cut, @off
        iny
        cpy oam_end
        bne @sprite
        sty oam_at
        rts
@off:   jsr leave_out
        bne @sprite
        sty oam_at
        rts
.endmacro

        put_sprites 0
draw_cut:
        put_sprites 1

; Takes back the sprite that Y is in, and sets Z if it was the frame's last.
leave_out:
        inc room
        tya
        and #<~3
        tay
        lda #HIDDEN
        sta oam,y
        lda frame
        clc
        adc #4
        sta frame
        bcc :+
        inc frame+1
:       lda oam_end
        sec
        sbc #4
        sta oam_end
        cpy oam_end
        rts

        .rodata
; By how many slots follow the player's: near half of them, with no factor in common.
turn_step:      .byte 0, 1, 1, 1, 2, 1, 3, 3, 4, 3, 5, 5, 6, 5, 7
