; Draws the objects from the shapes that ledge links in.
;
; A shape is a mask for the tick, the last tick of its loop, and its steps from the last to the
; first. A step is its first tick and two frames, facing left and right. A frame is a count of
; sprites; for each axis, a word that leads from the corner of a 16x16 square on H to its own, and a
; byte from there to its furthest sprite; and the sprites as OAM has them, from its corner. The
; count has IS_SQUARE added if the frame is just that square.

        .include "player.inc"

OAM_SPRITES = 64
BEHIND = $20
HIDDEN = $FF
STEP_BYTES = 5
FRAME_HEADER = 7
IS_SQUARE = $80

        .segment "OAM"
oam:    .res OAM_SPRITES * 4

        .zeropage
origin_x:       .res 2          ; where H is when a square on it is at OAM's 0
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
slot = temp + 11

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
        adc #8
        sta origin_x
        lda ledge_camera_x+1
        adc #0
        sta origin_x+1
        lda level+Level::first_line
        adc #16 - 8 + 1         ; a sprite shows one line below its Y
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

        lda #0
        bit level+Level::has_cover
        bpl :+
        jsr ledge_is_behind
        lda #0
        bcc :+
        lda #BEHIND
:       sta priority

; Finds where a square that stood on H would have its corner.
        sec
        lda ledge_y_lo,x
        sbc origin_y
        sta top
        lda ledge_y_hi,x
        sbc origin_y+1
        sta top+1
        lda ledge_point_feet,x
        bne raise
raised: sec
        lda ledge_x_lo,x
        sbc origin_x
        sta left
        lda ledge_x_hi,x
        sbc origin_x+1
        sta left+1

; Most frames are such a square, wholly on the screen.
        ora top+1
        bne draw_any
        tay
        lda (frame),y
        bpl draw_any
        lda room
        sbc #4                  ; the carry is set, as `left` is not negative
        bcc draw_any
        ldy top
        cpy #256 - 8
        bcs draw_any
        ldy left
        cpy #256 - 8
        bcc draw_square
        bcs draw_any            ; always

raise:  eor #$FF
        sec
        adc top
        sta top
        bcs raised
        dec top+1
        bcc raised              ; always

; Moves to the frame's own corner, from which its sprites reach less than 256 pixels.
.macro move_corner corner
        .local @near
        iny
        clc
        lda (frame),y
        adc corner
        sta corner
        iny
        lda (frame),y
        adc corner+1
        iny
        sta corner+1
        cmp #0
        beq @near
        cmp #$FF
        bne unseen
        lda (frame),y
        clc
        adc corner
        bcc unseen
@near:
.endmacro

; An object that finds too few sprites left waits for its turn.
draw_any:
        ldy #0
        move_corner left
        move_corner top
        ldy #0
        lda (frame),y
        and #<~IS_SQUARE
        sta oam_end
        beq unseen
        lda room
        sec
        sbc oam_end
        bcc unseen
        jmp draw_frame
unseen: rts

; A is the room that this leaves, Y is `left`, and the carry is clear.
draw_square:
        sta room
        stx slot
        ldx oam_at
        tya
        sta oam+3,x
        sta oam+11,x
        adc #8
        sta oam+7,x
        sta oam+15,x
        lda top
        sta oam,x
        sta oam+4,x
        adc #8
        sta oam+8,x
        sta oam+12,x
        .repeat 4, sprite
        ldy #FRAME_HEADER + sprite * 4 + 1
        lda (frame),y
        sta oam + sprite * 4 + 1,x
        iny
        lda (frame),y
        ora priority
        sta oam + sprite * 4 + 2,x
        .endrepeat
        txa
        adc #16
        sta oam_at
        ldx slot
        rts

; One index serves both the frame and OAM, so `frame` is moved back by where OAM has got to.
draw_frame:
        sta room
        lda oam_end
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
