; The screen on which a level is played, and what it shares with the world map's.

        .include "player.inc"

REST_FRAMES = 60                ; after a death or the exit
SKIP_BUTTONS = LEDGE_PAD_SELECT | LEDGE_PAD_START

        .zeropage
attempts:       .res 1
steps:          .res 1
rest:           .res 1

        .code
play_level:
        ldy #Level::block
        jsr read_address
        lda pointer
        ldx pointer+1
        jsr ledge_start
        jsr begin_screen
        lda #REST_FRAMES
        sta rest
@frame: jsr next_frame
        bcs @done
        lda world_number
        cmp #NO_LEVEL
        beq :+
        lda pad_pressed
        and #LEDGE_PAD_SELECT
        bne @leave
:       bit level+Level::is_free
        bpl :+
        lda pad_pressed
        and #LEDGE_PAD_START
        bne @exit
:       lda pad_held
        jsr ledge_step
        jsr draw_step
        lda ledge_outcome
        beq @frame
        dec rest
        bpl @frame
        cmp #LEDGE_DIED
        beq play_level

@exit:  ldy #Level::exits
        jsr read_address
        ldy #0
@find:  lda (pointer),y
        cmp #LEDGE_NONE
        beq @found
        cmp ledge_exit
        beq @found
        increment_word pointer
        increment_word pointer
        jmp @find
@found: iny
        lda (pointer),y
        cmp #NO_LEVEL
        bne @done
@leave: lda world_number
@done:  rts

begin_screen:
        jsr draw_afresh
        jsr draw_sprites
        lda #0
        sta steps
        inc attempts
        rts

draw_step:
        lda ledge_jumped
        bne @anew
        jsr follow_camera
        bcc @sprites
@anew:  jsr draw_afresh
@sprites:
        jsr draw_sprites
        inc steps
        rts

draw_afresh:
        jsr screen_off
        jsr draw_view
        lda level+Level::has_seam
        jmp screen_on

; Start with Select skips to the next level of the build, or with Left held to the one before.
next_frame:
        jsr show_frame
        jsr read_pad
        clc
        lda pad_pressed
        and #SKIP_BUTTONS
        beq @done
        lda pad_held
        and #SKIP_BUTTONS
        cmp #SKIP_BUTTONS
        bcc @done
        ldx level_number
        lda pad_held
        and #LEDGE_PAD_LEFT
        bne @back
        inx
        cpx level_count
        bne @skip
        ldx #1
@back:  txa
        bne :+
        ldx level_count
:       dex
@skip:  txa
        sec
@done:  rts
