; Sends a row, a column and single cells to the PPU, within one vblank.

        .include "strips.inc"

        .segment "STRIPS"
; Single cells.
cell_high:      .res LEDGE_MOST_CHANGES
cell_low:       .res LEDGE_MOST_CHANGES
cell_characters: .res LEDGE_MOST_CHANGES * 4
cell_attribute_low: .res LEDGE_MOST_CHANGES
cell_attribute: .res LEDGE_MOST_CHANGES
strip_memory:
; A strip has a plane for each corner of its cells. Two planes in turn make a line of characters.
row_top:        .res PLANE * 2
row_bottom:     .res PLANE * 2
column_left:    .res PLANE * 2
column_right:   .res PLANE * 2

        .segment "SHADOW"
; The attribute bytes: eight rows, each running across both name tables.
shadow:         .res 8 * 16

        .zeropage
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

        .code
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

; A column takes 680 cycles, a row 840 and a cell 90. With the 546 that pass before, a column, a row
; and two cells end on cycle 2,255, and vblank has 2,273.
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
; Where to enter send_pairs to leave out so many cells.
entry_low:
        .repeat 16, i
        .byte <(send_pairs + i * PAIR_CODE)
        .endrepeat
entry_high:
        .repeat 16, i
        .byte >(send_pairs + i * PAIR_CODE)
        .endrepeat
