; Puts one object's frame into OAM.
;
; A frame is a count of sprites; for each axis, a word that leads from the corner of a 16x16 square
; on H to its own, and a byte from there to its furthest sprite; and the sprites as OAM has them,
; from its corner. The count has IS_SQUARE added if the frame is just that square. It has
; HAS_TWIN added if the sprites follow again, backwards.

        .include "player.inc"

BEHIND = $20
FRAME_HEADER = 7
IS_SQUARE = $80
HAS_TWIN = $40

left = temp + 2
top = temp + 4
priority = temp + 6
oam_end = temp + 8
slot = temp + 11

        .code
draw_frame:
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
        beq unseen
        cmp #HAS_TWIN
        bcc :+
        jsr choose_twin
:       sta oam_end
        lda room
        sec
        sbc oam_end
        bcc unseen
        jmp draw_list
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
draw_list:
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

; A is a count with HAS_TWIN, and is returned without. Y is 0. The choice goes by the parity of
; the bits of `steps`, which never falls into step with the objects' turns.
choose_twin:
        and #<~HAS_TWIN
        sta oam_end
        lda steps
@bit:   lsr
        bcc :+
        iny
:       cmp #0
        bne @bit
        tya
        lsr
        bcc @done
        lda oam_end
        asl
        asl
        adc frame
        sta frame
        bcc @done
        inc frame+1
@done:  lda oam_end
        rts
