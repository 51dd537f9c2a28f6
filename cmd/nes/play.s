; The screen on which a level is played.

        .include "player.inc"

REST_FRAMES = 60                ; after a death or the exit
SKIP_BUTTONS = LEDGE_PAD_SELECT | LEDGE_PAD_START

        .zeropage
level_number:   .res 1
attempts:       .res 1
steps:          .res 1
rest:           .res 1

        .code
play_level:
        sta level_number
        jsr screen_off
        lda level_number
        jsr load_level
@attempt:
        ldy #Level::block
        jsr read_address
        lda pointer
        ldx pointer+1
        jsr ledge_start
        jsr draw_afresh
        jsr draw_sprites
        lda #0
        sta steps
        inc attempts
        lda #REST_FRAMES
        sta rest
@frame: jsr show_frame
        jsr read_pad
        jsr wants_to_skip
        bcs skip
        lda pad_held
        jsr ledge_step
        lda ledge_jumped
        bne @anew
        jsr follow_camera
        bcc @sprites
@anew:  jsr draw_afresh
@sprites:
        jsr draw_sprites
        inc steps
        lda ledge_outcome
        beq @frame
        dec rest
        bpl @frame
        cmp #LEDGE_DIED
        beq @attempt

        ldy #Level::exits
        jsr read_address
        ldy #0
@exit:  lda (pointer),y
        cmp #LEDGE_NONE
        beq @found
        cmp ledge_exit
        beq @found
        increment_word pointer
        increment_word pointer
        jmp @exit
@found: iny
        lda (pointer),y
        rts

draw_afresh:
        jsr screen_off
        jsr draw_view
        lda level+Level::has_seam
        jmp screen_on

; Sets carry for Select with Start, or for Start alone where there is only a camera to move.
wants_to_skip:
        lda pad_pressed
        and #SKIP_BUTTONS
        beq @no
        lda pad_held
        bit level+Level::is_free
        bpl :+
        ora #LEDGE_PAD_SELECT
:       and #SKIP_BUTTONS
        cmp #SKIP_BUTTONS
        rts
@no:    clc
        rts

; To the next level in order, or with Left held to the one before.
skip:   ldx level_number
        lda pad_held
        and #LEDGE_PAD_LEFT
        bne @back
        inx
        txa
        cmp level_count
        bcc :+
        lda #0
:       rts
@back:  txa
        bne :+
        ldx level_count
:       dex
        txa
        rts
