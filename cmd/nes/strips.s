; Turns a row, a column or single cells into characters and attributes, and sends them to the PPU.

        .include "player.inc"

NAME_TABLE = $2000
ATTRIBUTES = $23C0
ROW_CELLS = VIEW_COLUMNS + 1    ; whole pairs, each of which shares an attribute byte
PLANE = ROW_CELLS

width = level + Level::cells + Stream::width
height = level + Level::cells + Stream::height

        .segment "STRIPS"
; Single cells.
cell_high:      .res LEDGE_MOST_CHANGES
cell_low:       .res LEDGE_MOST_CHANGES
cell_characters: .res LEDGE_MOST_CHANGES * 4
cell_attribute_low: .res LEDGE_MOST_CHANGES
cell_attribute: .res LEDGE_MOST_CHANGES
strip_memory:
; A strip has a plane for each corner of its cells, and two planes in turn make a line of characters.
row_top:        .res PLANE * 2
row_bottom:     .res PLANE * 2
column_left:    .res PLANE * 2
column_right:   .res PLANE * 2

        .segment "SHADOW"
; The attribute bytes: eight rows, each running across both name tables.
shadow:         .res 8 * 16

; The cells are prepared last, so a column can borrow from them.
column_palettes = cell_characters

        .zeropage
cell:           .res 2          ; the first cell to be prepared
row_waits:      .res 1
column_waits:   .res 1
cells_waiting:  .res 1
; A row is a near piece that ends one name table's line, and a far piece that starts the other's.
near_high:      .res 1
near_low:       .res 1
near_entry:     .res 2          ; into send_pairs
near_index:     .res 1
far_high:       .res 1
far_low:        .res 1
far_entry:      .res 2
far_index:      .res 1
row_shadow:     .res 1
row_attribute_low: .res 1
column_high:    .res 1
column_low:     .res 1
column_shadow:  .res 1
column_attribute_low: .res 1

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
        lda #<row_top + 1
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

; Sends the cells from entry i to 15 of the two planes that X, the offset into page 1, picks.
send_pairs:
        .repeat 16, i
        lda $100 + i,x
        sta PPU_DATA
        lda $100 + i + PLANE,x
        sta PPU_DATA
        .endrepeat
        rts
PAIR_CODE = 12

send_near:
        jmp (near_entry)
send_far:
        jmp (far_entry)

.macro send_piece high, low, index, sender
        ldy high
        sty PPU_ADDRESS
        lda low
        sta PPU_ADDRESS
        ldx index
        jsr sender
        sty PPU_ADDRESS
        lda low
        ora #32
        sta PPU_ADDRESS
        txa
        adc #row_bottom - row_top
        tax
        jsr sender
.endmacro

.macro send_column_line planes, right
        sty PPU_ADDRESS
        lda column_low
        .if right
        ora #1
        .endif
        sta PPU_ADDRESS
        ldx #<planes - 1
        jsr send_pairs + PAIR_CODE
.endmacro

; A column takes 680 cycles, a row 840 and a cell 90. With the 550 that pass before, a column, a row
; and two cells end within the 2,273 of vblank, and little more would.
send_strips:
        lda column_waits
        bne :+
        jmp @row
:       lda #CONTROL_USUAL | CONTROL_DOWNWARDS
        sta PPU_CONTROL
        ldy column_high
        send_column_line column_left, 0
        send_column_line column_right, 1
        iny
        iny
        iny
        ldx column_shadow
; Going down by 32 reaches every fourth row of attributes.
        .repeat 4, pair
        sty PPU_ADDRESS
        lda column_attribute_low
        .if pair
        ora #pair * 8
        .endif
        sta PPU_ADDRESS
        lda shadow + pair * 16,x
        sta PPU_DATA
        lda shadow + (pair + 4) * 16,x
        sta PPU_DATA
        .endrepeat
        lda #CONTROL_USUAL
        sta PPU_CONTROL

@row:   lda row_waits
        bne :+
        jmp @cells
:       clc
        send_piece near_high, near_low, near_index, send_near
        send_piece far_high, far_low, far_index, send_far
        ldx row_shadow
        ldy row_attribute_low
        .repeat 2, table
        lda #>ATTRIBUTES + table * 4
        sta PPU_ADDRESS
        sty PPU_ADDRESS
        .repeat 8, i
        lda shadow + table * 8 + i,x
        sta PPU_DATA
        .endrepeat
        .endrepeat

; In the order of their preparing, as two may share an attribute byte.
@cells: ldx #0
        cpx cells_waiting
        beq forget_strips
@cell:  ldy cell_high,x
        .repeat 2, line
        sty PPU_ADDRESS
        lda cell_low,x
        .if line
        ora #32
        .endif
        sta PPU_ADDRESS
        .repeat 2, side
        lda cell_characters + (line * 2 + side) * LEDGE_MOST_CHANGES,x
        sta PPU_DATA
        .endrepeat
        .endrepeat
        tya
        ora #>ATTRIBUTES
        sta PPU_ADDRESS
        lda cell_attribute_low,x
        sta PPU_ADDRESS
        lda cell_attribute,x
        sta PPU_DATA
        inx
        cpx cells_waiting
        bne @cell
forget_strips:
        lda #0
        sta row_waits
        sta column_waits
        sta cells_waiting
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

; Where to enter send_pairs to leave out so many cells.
entry_low:
        .repeat 16, i
        .byte <(send_pairs + i * PAIR_CODE)
        .endrepeat
entry_high:
        .repeat 16, i
        .byte >(send_pairs + i * PAIR_CODE)
        .endrepeat
