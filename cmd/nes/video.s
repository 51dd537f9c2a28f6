; The two interrupts, and the pad.
;
; The name tables are only as high as the screen, so a level that scrolls up and down has a seam in
; the top and bottom 8 lines. Most televisions cut those off; for the rest, the scanline interrupt
; turns the background off there.

        .include "player.inc"

SEAM_LINES = 8
CLEAN_LINES = 224

        .zeropage
scroll_x:       .res 1
scroll_y:       .res 1
scroll_page:    .res 1          ; 1 to start in the right-hand name table
pad_held:       .res 1
pad_pressed:    .res 1
spare_time:     .res 2
is_ready:       .res 1          ; the program is waiting in show_frame
next_mask:      .res 1
top_mask:       .res 1          ; SHOW_SPRITES if the seam is hidden
line_mask:      .res 1          ; what the next scanline interrupt writes

        .code
; Every cycle up to the end of send_strips counts: see there. X and Y are show_frame's to lose.
nmi:    pha
        lda is_ready
        beq @mask
        lda #>oam
        sta OAM_DMA
        jsr send_strips
        lda scroll_x
        sta PPU_SCROLL
        lda scroll_y
        sta PPU_SCROLL
        lda scroll_page
        ora #CONTROL_USUAL
        sta PPU_CONTROL
        lda next_mask
        sta top_mask
        dec is_ready
@mask:  lda top_mask
        sta PPU_MASK
        sta MMC3_IRQ_OFF
        cmp #SHOW_SPRITES
        bne @done
        lda #SEAM_LINES
        sta MMC3_LATCH
        sta MMC3_RELOAD
        sta MMC3_IRQ_ON
        lda #SHOW_ALL
        sta line_mask
@done:  pla
        rti

; The first write must fall between two lines. Sprites stay on, since they clock the counter.
irq:    pha
        lda line_mask
        sta PPU_MASK
        sta MMC3_IRQ_OFF
        cmp #SHOW_ALL
        bne @done
        lda #CLEAN_LINES - 1
        sta MMC3_LATCH
        sta MMC3_IRQ_ON
        lda #SHOW_SPRITES
        sta line_mask
@done:  pla
        rti

screen_on:
        ldx #SHOW_ALL
        asl
        bcc :+
        ldx #SHOW_SPRITES
:       stx next_mask
        rts

screen_off:
        lda #0
        sta next_mask
show_frame:
        lda #0
        sta spare_time
        sta spare_time+1
        inc is_ready
@wait:  inc spare_time
        bne :+
        inc spare_time+1
:       lda is_ready
        bne @wait
        rts

; With the screen off the PPU shows the colour that its address points to, so this waits for vblank.
set_palettes:
        jsr screen_off
        lda #$3F
        sta PPU_ADDRESS
        ldy #0
        sty PPU_ADDRESS
:       lda (pointer),y
        sta PPU_DATA
        iny
        cpy #32
        bne :-
        lda #0
        sta PPU_ADDRESS
        sta PPU_ADDRESS
        rts

read_pad:
        ldx #1
        stx PAD_PORT
        stx temp                ; a 1 that comes out after eight buttons
        dex
        stx PAD_PORT
:       lda PAD_PORT
        and #3                  ; a Famicom's plug-in pad is on bit 1
        cmp #1
        rol temp
        bcc :-
        lda pad_held
        eor #$FF
        and temp
        sta pad_pressed
        lda temp
        sta pad_held
        rts
