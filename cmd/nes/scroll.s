; Decides what of the background must be drawn.
;
; The name tables hold 32 by 15 cells, and a cell's place is its column modulo 32 and its row modulo
; 15. Of those, the 17 by 15 that lines 8 to 231 can touch are kept right: that is the view. The
; camera moves 16 pixels a frame at most, so a frame brings in one row and one column at most.

        .include "player.inc"

; The cells that one vblank has time for, with and without both a row and a column.
MOST_CELLS = 4
MOST_CELLS_WHEN_BUSY = 2
QUEUE_LENGTH = 8

width = level + Level::cells + Stream::width
height = level + Level::cells + Stream::height

camera_column = temp + 8
camera_row = temp + 10

        .zeropage
view_column:    .res 1          ; the low bytes of the view's first column and row
view_row:       .res 1
seam_row:       .res 1          ; where that row is in the name tables
corner:         .res 2          ; the address of the view's first cell
last_row:       .res 2          ; from there to its last row
queued:         .res 1

        .bss
; Cells that play has changed and that are yet to be drawn, by the low bytes of their places.
queued_column:  .res QUEUE_LENGTH
queued_row:     .res QUEUE_LENGTH

; Leaves the low byte of a word's sixteenth in A, and the high byte in word+1. A is its low byte.
.macro sixteenth word
        .repeat 4
        lsr word+1
        ror
        .endrepeat
.endmacro

        .code
; Finds the view's first column and row, and leaves in scroll_y how far into that row line 8 is.
read_camera:
        lda ledge_camera_x+1
        sta camera_column+1
        and #1
        sta scroll_page
        lda ledge_camera_x
        sta scroll_x
        sixteenth camera_column
        sta camera_column
        clc
        lda ledge_camera_y
        adc level+Level::first_line
        tax
        lda ledge_camera_y+1
        adc #0
        sta camera_row+1
        txa
        and #15
        sta scroll_y
        txa
        sixteenth camera_row
        sta camera_row
        rts

finish_scroll_y:
        lda seam_row
        asl
        asl
        asl
        asl
        ora scroll_y
        sec
        sbc #8
        bcs :+
        adc #240
:       sta scroll_y
        rts

step_down:
        add_word corner, corner, width
        inc view_row
        ldx seam_row
        inx
        cpx #VIEW_ROWS
        bne :+
        ldx #0
:       stx seam_row
        rts

step_up:
        subtract_word corner, corner, width
        dec view_row
        dec seam_row
        bpl :+
        lda #VIEW_ROWS - 1
        sta seam_row
:       rts

; Points `cell` at the start of the view's row A, and returns that row's place in the name tables.
find_row:
        tax
        tay
        copy_word cell, corner
        bne @test               ; always
@down:  add_word cell, cell, width
@test:  dex
        bpl @down
        tya
place_of_row:
        clc
        adc seam_row
        cmp #VIEW_ROWS
        bcc :+
        sbc #VIEW_ROWS
:       rts

draw_view:
        jsr forget_strips
        jsr read_camera
        lda #0
        sta queued
        sta view_row
        sta seam_row
        lda camera_column
        sta view_column
        sta corner
        lda camera_column+1
        ora #>LEDGE_CELLS
        sta corner+1
@down:  lda camera_row
        ora camera_row+1
        beq @there
        jsr step_down
        decrement_word camera_row
        jmp @down
@there: jsr finish_scroll_y
        lda #VIEW_ROWS - 1
        pha
        jsr find_row
        subtract_word last_row, cell, corner
        pla
@row:   pha
        jsr find_row
        jsr prepare_row
        pla
        pha
        ldx height+1
        bne @send
        cmp height
        bcc @send
        jsr blank_row           ; from column 0, as X is 0
@send:  jsr send_strips
        pla
        sec
        sbc #1
        bpl @row
        rts

follow_camera:
        jsr read_camera
        lda camera_column
        sec
        sbc view_column
        sta camera_column       ; from here on, which way the view went
        beq @rows
        bmi @left
        inc view_column
        increment_word corner
        jmp @rows
@left:  dec view_column
        decrement_word corner

@rows:  lda camera_row
        cmp view_row
        beq @columns
        bmi @up
        jsr step_down
        add_word cell, corner, last_row
        lda #VIEW_ROWS - 1
        jsr place_of_row
        jmp @row
@up:    jsr step_up
        copy_word cell, corner
        lda seam_row
@row:   jsr prepare_row

@columns:
        lda camera_column
        beq @cells
        bmi :+
        lda #VIEW_COLUMNS - 1
        bne @column             ; always
:       lda #0
@column:
        tax
        clc
        adc corner
        sta cell
        lda corner+1
        adc #0
        sta cell+1
        txa
        adc view_column
        jsr prepare_column

@cells: jsr finish_scroll_y
        ldy ledge_changes
        beq draw_queued
        ldx queued
@queue: cpx #QUEUE_LENGTH
        bcs done                ; with carry
        lda ledge_changed_column_lo-1,y
        sta queued_column,x
        lda ledge_changed_row_lo-1,y
        sta queued_row,x
        inx
        dey
        bne @queue
        stx queued

; A cell far away whose low bytes fall in the view only has one of the view's drawn again.
draw_queued:
        lda queued
        beq @done
        ldx #MOST_CELLS
        lda row_waits
        and column_waits
        beq :+
        ldx #MOST_CELLS_WHEN_BUSY
:       cpx cells_waiting
        beq @done
        dec queued
        ldx queued
        lda queued_column,x
        sec
        sbc view_column
        cmp #VIEW_COLUMNS
        bcs draw_queued
        sta camera_column
        lda queued_row,x
        sec
        sbc view_row
        cmp #VIEW_ROWS
        bcs draw_queued
        jsr find_row
        ldy camera_column
        jsr prepare_cell
        jmp draw_queued
@done:  clc
done:   rts
