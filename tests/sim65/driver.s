; A sim65 program that reads its memory from standard input, calls rig_entry, and writes its memory
; to standard output. The linker says what rig_entry is.

        .import rig_entry, __CODE_SIZE__, __BSS_SIZE__, __ZEROPAGE_SIZE__
        .include "rig.inc"

SIM65_READ = $FFF6
SIM65_WRITE = $FFF7
SIM65_EXIT = $FFF9
call_stack = $FE                ; where sim65 finds a call's arguments

.macro store address, value
        lda #<(value)
        sta address
        lda #>(value)
        sta address+1
.endmacro

.macro transfer call, file, first, end
        .local arguments, go
        jmp go
arguments:
        .word first, file
go:     store call_stack, arguments
        lda #<(end - first)
        ldx #>(end - first)
        jsr call
.endmacro

        .segment "HEADER"
        .byte "sim65", 2, 0, call_stack
        .word $E000, start

        .segment "DRIVER"
start:  ldx #$FF
        txs
        cld
        transfer SIM65_READ, 0, $0000, call_stack
        transfer SIM65_READ, 0, $0200, $E000
        transfer SIM65_WRITE, 1, $E000, $FFF0
        lda rig_idle
        bne :+
        jsr rig_entry
:       sta rig_result
        store rig_code_size, __CODE_SIZE__
        store rig_bss_size, __BSS_SIZE__
        store rig_zero_page_size, __ZEROPAGE_SIZE__
        transfer SIM65_WRITE, 1, $0000, $FFF0
        lda #0
        jmp SIM65_EXIT
