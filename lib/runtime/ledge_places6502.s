; Where in RAM a pixel's cell is, and where an object is among the cells.
;
; Working out a cell's address is dear, so each slot keeps that of the cell MIDDLE columns left of
; H's. Counted from there, every x that the object can reach is a byte, a "near x", and its column
; is an index for Y. The slot also keeps which of those sixteen columns are on the map.

.include "ledge_inner6502.inc"

.code

; Points `pointer` at the cell of at_x and at_y, which is at most 511 pixels under the map.
.proc ledge_cell_at
        lda at_x+1
        sta pointer+1
        lda at_x
        .repeat 4
        lsr pointer+1
        ror
        .endrepeat
        sta pointer
        lda at_y
        lsr4
        clc
        adc #Level::rows_lo
        tay
        lda (level),y
        adc pointer
        sta pointer
        bcc :+
        inc pointer+1
        clc
:       tya
        adc #Level::rows_hi - Level::rows_lo
        tay
        lda (level),y
        adc pointer+1
        sta pointer+1
        lda at_y+1
        asl
        adc #Level::pages
        tay
        lda (level),y
        adc pointer
        sta pointer
        iny
        lda (level),y
        adc pointer+1
        sta pointer+1
        rts
.endproc

; On the map, it also sets `pointer` to the cell and clears carry.
.proc ledge_type_at
        compare_words at_x, map_width
        bcs off_map
        compare_words at_y, map_height
        bcs off_map
        jsr ledge_cell_at
        ldy #0
        lda (pointer),y
        tay
        lda type_of,y
        tay
        clc
        rts
off_map:
        lda #0
        tay
        rts
.endproc

; Points `record` at the TileType A.
.proc ledge_tile_type
        tay
        lsr4
        sta record+1
        tya
        asl4
        clc
        adc #<tile_types
        sta record
        lda record+1
        adc #>tile_types
        sta record+1
        rts
.endproc

; Turns the cell number in A (low) and Y (high) into a pixel, in A (low) and temp+1.
.proc ledge_cell_to_pixel
        sty temp+1
        .repeat 4
        asl
        rol temp+1
        .endrepeat
        rts
.endproc

; Points `pointer` at near column 0, A pixels above H. Sets carry if that is not a row of the map.
.proc ledge_row_above
        sta temp
        lda y_lo,x
        sec
        sbc temp
        tay
        lda y_hi,x
        sbc #0
        cpy map_height
        sbc map_height+1
        bcs done
        lda cell_lo,x
        sta pointer
        lda cell_hi,x
        sta pointer+1
        lda y_lo,x
        and #CELL - 1
        sec
        sbc temp
        bcs found
up:     tay
        subtract_words pointer, width, pointer
        tya
        clc
        adc #CELL
        bcc up
found:  clc
done:   rts
.endproc

; Returns in Y the tile type A pixels above H, and in A its traits.
.proc ledge_type_above
        jsr ledge_row_above
        lda #0
        bcs sky
        ldy end_column,x
        cpy #MIDDLE + 1
        bcc sky
        ldy #MIDDLE
        lda (pointer),y
        tay
        lda type_of,y
sky:    tay
        lda traits,y
        rts
.endproc

.proc ledge_at_feet
        lda x_lo,x
        sta at_x
        lda x_hi,x
        sta at_x+1
        lda y_lo,x
        sta at_y
        lda y_hi,x
        sta at_y+1
        rts
.endproc

.proc ledge_place
        lda #0
        sta x_fraction,x
        sta y_fraction,x
        sta stance,x
.endproc
; Falls through.
.proc ledge_put
        lda at_x+1
        cmp #>(MOST_PIXEL + 1)
        bcc x_fits
        ldy #0
        asl
        tya
        bcs :+
        ldy #<MOST_PIXEL
        lda #>MOST_PIXEL
:       sty at_x
        sta at_x+1
x_fits: sta x_hi,x
        lda at_x
        sta x_lo,x
        jsr find_columns
.endproc
; Falls through. It needs at_x to be H's.
.proc put_y
        lda at_y+1
        bmi top
        cmp #>(MOST_PIXEL + 1)
        bcs bottom
        ora at_y
        bne y_fits
top:    ldy #1
        lda #0
        beq :+
bottom: ldy #<MOST_PIXEL
        lda #>MOST_PIXEL
:       sty at_y
        sta at_y+1
y_fits: lda #0
        sta footing,x
        lda at_y
        sta y_lo,x
        ldy at_y+1
        tya
        sta y_hi,x
        ; Far under the map, any address will do that is safe to read around.
        dey
        bmi near
        cpy map_height+1
        bcc near
        beq near
        lda #$80
        sta cell_hi,x
        rts
near:   jsr ledge_cell_at
        lda pointer
        sec
        sbc #MIDDLE
        sta cell_lo,x
        lda pointer+1
        sbc #0
        sta cell_hi,x
        rts
.endproc

.proc find_columns
        lda x_hi,x
        bne far
        lda #MIDDLE * CELL + CELL - 1
        sec
        sbc x_lo,x
        bcc far
        lsr4
        bpl :+
far:    lda #0
:       sta first_column,x
        lda x_lo,x
        and #<-CELL
        sta temp
        lda map_width
        sec
        sbc temp
        tay
        lda map_width+1
        sbc x_hi,x
        ; Adds MIDDLE cells, which is half a page.
        cpy #$80
        adc #0
        beq close
        asl
        lda #2 * MIDDLE
        bcc :+
        lda #0
:       sta end_column,x
        rts
close:  tya
        eor #$80
        lsr4
        sta end_column,x
        rts
.endproc

; Moves H right by A, which is signed and small, whatever is there.
.proc ledge_nudge_x
        sta temp
        ldy #0
        sty footing,x
        clc
        adc x_lo,x
        tay
        eor x_lo,x
        and #<-CELL
        bne leaves_cell
        sty x_lo,x
        rts
leaves_cell:
        sty at_x
        lda temp
        ora #$7F
        bmi :+
        lda #0
:       sta temp+1
        adc x_hi,x
        cmp #>(MOST_PIXEL + 1)
        bcs out_of_range
        sta x_hi,x
        lda x_lo,x
        and #CELL - 1
        ora #MIDDLE * CELL
        adc temp
        sty x_lo,x
        lsr4
        sec
        sbc #MIDDLE
        clc
        adc cell_lo,x
        sta cell_lo,x
        lda temp+1
        adc cell_hi,x
        sta cell_hi,x
        jmp find_columns
out_of_range:
        pha
        jsr ledge_at_feet
        sty at_x
        pla
        sta at_x+1
        jmp ledge_put
.endproc

; Moves H down by A, which is signed, whatever is there.
.proc ledge_nudge_y
        sta temp
        ldy #0
        sty footing,x
        clc
        adc y_lo,x
        beq leaves_cell         ; or it may be on row 0, where H never is
        tay
        eor y_lo,x
        and #<-CELL
        bne :+
        sty y_lo,x
        rts
:       tya
leaves_cell:
        sta at_y
        lda temp
        ora #$7F
        bmi :+
        lda #0
:       adc y_hi,x
        sta at_y+1
        lda x_lo,x
        sta at_x
        lda x_hi,x
        sta at_x+1
        jmp put_y
.endproc
