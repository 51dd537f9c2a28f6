; Brings in a level: its cells, its two banks, its characters and its colours.

        .include "player.inc"

        .zeropage
tables:         .res 2
tables_bank:    .res 1

        .bss
level:  .res Level::block

        .code
open_directory:
        lda directory_bank
        jsr map_low_bank
        copy_word pointer, directory
        rts

load_level:
        jsr open_directory
        lda level_number
        sta temp
        lda #0
        sta temp+1
        ldx #3
:       add_word pointer, pointer, temp
        dex
        bne :-
        ldy #.sizeof(Directory)
        lda (pointer),y
        sta tables_bank
        iny
        lda (pointer),y
        sta tables
        iny
        lda (pointer),y
        sta tables+1

        jsr map_tables
        ldy #Level::block - 1
:       lda (tables),y
        sta level,y
        dey
        bpl :-
        jsr map_banked_code
        jsr unpack
        jsr map_tables
        lda level+Level::set_bank
        jsr map_low_bank
        ldy #Level::palettes
        jsr read_address
        jsr set_palettes
        jsr forget_sprites

; The background has two banks of 2 KB, and the sprites four of 1 KB.
set_characters:
        ldx #5
@bank:  stx MMC3_SELECT
        ldy quarter_of,x
        lda level+Level::characters,y
        ora odd_half,x
        sta MMC3_BANK
        dex
        bpl @bank
        rts

map_tables:
        lda tables_bank
        jmp map_high_bank

read_address:
        lda (tables),y
        sta pointer
        iny
        lda (tables),y
        sta pointer+1
        rts

        .rodata
quarter_of:     .byte 0, 1, 2, 2, 3, 3
odd_half:       .byte 0, 0, 0, 1, 0, 1
