; Chooses the order of the objects, and the frame of its shape that each shows.
;
; A shape is a mask for the tick, the last tick of its loop, and its steps from the last to the
; first. A step is its first tick and two frames, facing left and right.

        .include "player.inc"

OAM_SPRITES = 64
STEP_BYTES = 5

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

; frames.s has the other temporaries.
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
        jmp draw_frame

        .rodata
; By how many slots follow the player's: near half of them, with no factor in common.
turn_step:      .byte 0, 1, 1, 1, 2, 1, 3, 3, 4, 3, 5, 5, 6, 5, 7
