; A user's 6502 engine, for sim65: unpacks the level "hills" with only the emitted files, and
; writes its cells to standard output. The test puts a name in place of DECODER.
        .include "game.inc"
        .export _main
        .import DECODER, _write, pushax
        .importzp ledge_src, ledge_dst, ledge_end, ledge_width

SIZE = GAME_WIDTH_HILLS * GAME_HEIGHT_HILLS

.macro  set pointer, value
        lda #<(value)
        sta pointer
        lda #>(value)
        sta pointer+1
.endmacro

        .bss
cells:  .res SIZE

        .code
_main:  ldx #GAME_PART_HILLS_CELLS
        lda game_parts_lo,x
        sta ledge_src
        lda game_parts_hi,x
        sta ledge_src+1
        set ledge_dst, cells
        set ledge_end, cells + SIZE
        set ledge_width, GAME_WIDTH_HILLS
        jsr DECODER

        lda #1
        ldx #0
        jsr pushax
        lda #<cells
        ldx #>cells
        jsr pushax
        lda #<SIZE
        ldx #>SIZE
        jsr _write
        lda #0
        tax
        rts
