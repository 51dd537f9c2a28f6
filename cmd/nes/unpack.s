; Unpacks a stream in any codec that a nes build can use. See ledge-streams(5).

        .include "player.inc"
        .import ledge_unpack_rle, ledge_unpack_lz2d
        .importzp ledge_src, ledge_dst, ledge_end, ledge_width

stream = level + Level::cells

        .segment "BANKED"
unpack: lda stream+Stream::bank
        jsr map_low_bank
        copy_word ledge_src, stream+Stream::address
        lda #<LEDGE_CELLS
        sta ledge_dst
        lda #>LEDGE_CELLS
        sta ledge_dst+1
        add_word ledge_end, ledge_dst, stream+Stream::size
        lda stream+Stream::by_columns
        bne @columns
        copy_word ledge_width, stream+Stream::width
        jmp decode
@columns:
        copy_word ledge_width, stream+Stream::height
        jsr decode
        jmp transpose

decode: ldx stream+Stream::codec
        lda decoders_hi,x
        pha
        lda decoders_lo,x
        pha
        ldy #0
        rts

; These two need Y to be 0.
read_byte:
        lda (ledge_src),y
        increment_word ledge_src
        rts

write_byte:
        sta (ledge_dst),y
        increment_word ledge_dst
        rts

unpack_raw:
        jsr read_byte
        jsr write_byte
        lda ledge_dst
        cmp ledge_end
        lda ledge_dst+1
        sbc ledge_end+1
        bcc unpack_raw
        rts

tag = temp
last = temp + 1

unpack_neslib:
        jsr read_byte
        sta tag
@next:  jsr read_byte
        ldx #1
        cmp tag
        bne @cell
        jsr read_byte
        tax
        beq @done
        lda last
@cell:  sta last
:       jsr write_byte
        dex
        bne :-
        beq @next               ; always
@done:  rts

; By LEDGE_CODEC_ number. No nes build has deflate.
.define DECODERS unpack_raw-1, ledge_unpack_rle-1, unpack_neslib-1, 0, ledge_unpack_lz2d-1
decoders_lo:    .lobytes DECODERS
decoders_hi:    .hibytes DECODERS
