; Turns a row, a column or single cells into characters and attributes, for send.s.

        .include "strips.inc"

width = level + Level::cells + Stream::width
height = level + Level::cells + Stream::height

; The cells are prepared last, so a column can borrow from them.
column_palettes = cell_characters

        .zeropage
cell:           .res 2          ; the first cell to be prepared

; scroll.s keeps its own in the temporaries from 8 on.
mask = temp
half = temp + 1
at = temp + 2
stride = temp + 3

; Copies the characters of the metatile at (cell),y, and leaves its palette in A.
.macro copy_corners top_left, top_right, bottom_left, bottom_right
        lda (cell),y
        tax
        lda TOP_LEFT,x
        sta top_left,y
        lda TOP_RIGHT,x
        sta top_right,y
        lda BOTTOM_LEFT,x
        sta bottom_left,y
        lda BOTTOM_RIGHT,x
        sta bottom_right,y
        lda PALETTE,x
.endmacro

.macro copy_row_corners
        copy_corners row_top, row_top+PLANE, row_bottom, row_bottom+PLANE
.endmacro

; Puts the bits of A that are in `mask` into the shadow's byte X.
.macro merge_attribute
        eor shadow,x
        and mask
        eor shadow,x
        sta shadow,x
.endmacro

        .code
; A is the row's place in the name tables, and `cell` the view's first cell in it.
prepare_row:
        tay
        lda view_column
        and #15
        tax
        asl
        ora line_low,y
        sta near_low
        lda line_low,y
        sta far_low
        lda view_column
        and #16
        lsr
        lsr
        ora line_high,y
        sta near_high
        eor #4
        sta far_high
        lda entry_low,x
        sta near_entry
        lda entry_high,x
        sta near_entry+1
        txa
        eor #15
        tax
        lda entry_low,x
        sta far_entry
        lda entry_high,x
        sta far_entry+1

; The planes start on an even column, which may be the one before the view's.
        lda view_column
        lsr
        and #15
        ora shadow_row,y
        sta at
        lda #<(row_top + 1)
        bcc :+
        adc #0
        pha
        decrement_word cell
        pla
:       sta far_index
        txa
        clc
        adc far_index
        sec
        sbc #16
        sta near_index

        lda shadow_row,y
        sta row_shadow
        lsr
        ora #<ATTRIBUTES
        sta row_attribute_low
        lda row_mask,y
        sta mask
        ldy #0
@pair:  copy_row_corners
        and #$33
        sta half
        iny
        copy_row_corners
        and #$CC
        ora half
        ldx at
        merge_attribute
        inx
        txa
        and #15
        bne :+
        ldx row_shadow
:       stx at
        iny
        cpy #ROW_CELLS
        bne @pair

        lda #1
        sta row_waits
        ldx width
        lda width+1
        beq blank_row
        rts

; Blanks the prepared row from column X on.
blank_row:
        lda level+Level::blank
        jmp @test
@cell:  .repeat 4, corner
        sta row_top + corner * PLANE,x
        .endrepeat
        inx
@test:  cpx #VIEW_COLUMNS
        bcc @cell
        rts

; A is the low byte of the column, and `cell` the view's first cell in it.
prepare_column:
        tax
        asl
        and #31
        sta column_low
        lsr
        lsr
        ora #<ATTRIBUTES
        sta column_attribute_low
        txa
        and #16
        lsr
        lsr
        ora #>NAME_TABLE
        sta column_high
        txa
        lsr
        and #15
        sta column_shadow
        lda #$33
        bcc :+
        lda #$CC
:       sta mask

; Y is the place in the name tables, so `cell` is kept short by that much.
        copy_word stride, width
        decrement_word stride
        ldy seam_row
        sec
        lda cell
        sbc seam_row
        sta cell
        bcs @cell
        dec cell+1
@cell:  copy_corners column_left, column_right, column_left+PLANE, column_right+PLANE
        sta column_palettes,y
        add_word cell, cell, stride
        iny
        cpy #VIEW_ROWS
        bne :+
        ldy #0
        lda cell
        adc #VIEW_ROWS - 1      ; and the carry
        sta cell
        bcc :+
        inc cell+1
:       cpy seam_row
        bne @cell

        ldx column_shadow
        .repeat 8, pair
        lda column_palettes + pair * 2
        eor column_palettes + pair * 2 + 1
        and #$0F
        eor column_palettes + pair * 2 + 1
        eor shadow + pair * 16,x
        and mask
        eor shadow + pair * 16,x
        sta shadow + pair * 16,x
        .endrepeat

        inc column_waits
        lda height+1
        bne @done
        ldx height
        lda level+Level::blank
@blank: cpx #VIEW_ROWS
        bcs @done
        .repeat 4, corner
        sta column_left + corner * PLANE,x
        .endrepeat
        inx
        bne @blank              ; always
@done:  rts

; The cell is Y past `cell`, which starts the view's row whose place in the name tables is A.
prepare_cell:
        sta at
        tya
        clc
        adc view_column
        sta half
        lda (cell),y
        tax
        ldy cells_waiting
        inc cells_waiting
        .repeat 4, corner
        lda TOP_LEFT + corner * $100,x
        sta cell_characters + corner * LEDGE_MOST_CHANGES,y
        .endrepeat
        lda PALETTE,x
        pha

        ldx at
        lda half
        and #16
        lsr
        lsr
        ora line_high,x
        sta cell_high,y
        lda half
        asl
        and #31
        ora line_low,x
        sta cell_low,y
        lda half
        and #15
        ora shadow_row,x
        lsr
        ora #<ATTRIBUTES
        sta cell_attribute_low,y
        lda #$33
        bcc :+
        lda #$CC
:       and row_mask,x
        sta mask
        lda half
        lsr
        and #15
        ora shadow_row,x
        tax
        pla
        merge_attribute
        sta cell_attribute,y
        rts

        .rodata
; By a row's place in the name tables.
.macro each_row name, first, step, shift
name:   .repeat VIEW_ROWS, row
        .byte <((first + row * step) >> shift)
        .endrepeat
.endmacro
        each_row line_low, NAME_TABLE, 64, 0
        each_row line_high, NAME_TABLE, 64, 8
shadow_row:
        .repeat VIEW_ROWS, row
        .byte row / 2 * 16
        .endrepeat
row_mask:
        .repeat VIEW_ROWS, row
        .byte $0F << ((row & 1) * 4)
        .endrepeat
