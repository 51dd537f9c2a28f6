; Turns cells that were unpacked by columns into rows. They may fill all of the cartridge's RAM, so
; this works in place: the cell at i belongs at i * width modulo (size - 1), which pushes out
; another, and so on round a cycle. A bit for each cell says that it has been moved.

        .include "player.inc"

stream = level + Level::cells

modulus = temp
first = temp + 2                ; where the cycle began
place = temp + 4
sum = temp + 6
carried = temp + 8
addend = temp + 9

; The products of each value of a place's low nibble, its next nibble and its high byte.
products_lo = strip_memory
products_hi = strip_memory + 64
LOW = 0
MIDDLE = 16
HIGH = 32

; Brings `sum`, which is less than twice the modulus, below it. A is its high byte. Changes Y.
.macro reduce
        .local @done
        sta sum+1
        lda sum
        sec
        sbc modulus
        tay
        lda sum+1
        sbc modulus+1
        bcc @done
        sty sum
        sta sum+1
@done:
.endmacro

.macro add_product table
        clc
        lda sum
        adc products_lo+table,x
        sta sum
        lda sum+1
        adc products_hi+table,x
        reduce
.endmacro

; Points (pointer),y at the byte that has a place's bit, and leaves the bit in A.
.macro find_bit where
        ldx where+1
        lda bit_page,x
        sta pointer+1
        ldy where
        lda bit_mask,x
.endmacro

        .segment "BANKED"
transpose:
        copy_word modulus, stream+Stream::size
        decrement_word modulus
        jsr make_products
        lda #0
        sta pointer
        sta first
        sta first+1
        tax
@clear: .repeat (SCRATCH_END - SCRATCH) / $100, page
        sta SCRATCH + page * $100,x
        .endrepeat
        inx
        bne @clear

; The first cell and the last stay where they are.
@next:  increment_word first
        lda first
        cmp modulus
        lda first+1
        sbc modulus+1
        bcs @done
        find_bit first
        and (pointer),y
        bne @next
        jsr follow_cycle
        jmp @next
@done:  rts

follow_cycle:
        copy_word place, first
        ora #>LEDGE_CELLS
        sta pointer+1
        lda (pointer),y
        sta carried
@move:  ldx place+1
        lda products_lo+HIGH,x
        sta sum
        lda products_hi+HIGH,x
        sta sum+1
        lda place
        lsr
        lsr
        lsr
        lsr
        tax
        add_product MIDDLE
        lda place
        and #15
        tax
        add_product LOW

        find_bit sum
        ora (pointer),y
        sta (pointer),y
        sty place
        stx place+1
        txa
        ora #>LEDGE_CELLS
        sta pointer+1
        lda (pointer),y
        pha
        lda carried
        sta (pointer),y
        pla
        sta carried
        cpy first
        bne @again
        cpx first+1
        bne @again
        rts
@again: jmp @move

; Each table counts up in steps of what the one before would have had next. The width is below the
; modulus unless the level is one row high, and then it is one more.
make_products:
        lda stream+Stream::width
        sta sum
        lda stream+Stream::width+1
        reduce
        ldx #LOW
@table: copy_word addend, sum
        lda #0
        sta sum
        sta sum+1
@entry: lda sum
        sta products_lo,x
        clc
        adc addend
        sta sum
        lda sum+1
        sta products_hi,x
        adc addend+1
        reduce
        inx
        cpx #MIDDLE
        beq @table
        cpx #HIGH
        beq @table
        cpx #HIGH + 32
        bne @entry
        rts

bit_page:
        .repeat 32, high
        .byte >SCRATCH + (high & 3)
        .endrepeat
bit_mask:
        .repeat 32, high
        .byte 1 << (high >> 2)
        .endrepeat
