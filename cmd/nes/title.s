; The first screen: the project's title, if it has one.

        .include "player.inc"

ON_BUTTONS = LEDGE_PAD_JUMP | LEDGE_PAD_START

width = level + Level::cells + Stream::width
line = temp
pitch = temp + 2

        .segment "BANKED"
show_title:
        jsr open_directory
        ldy #Directory::has_title
        lda (pointer),y
        bpl @done
        lda #NO_LEVEL
        sta level_number
        jsr draw_title
        inc attempts
@frame: jsr show_frame
        jsr read_pad
        inc steps
        lda pad_pressed
        and #ON_BUTTONS
        beq @frame

@done:  jsr forget_walk
        jsr open_directory
        ldy #Directory::first_world
        lda (pointer),y
        sta world_number
        cmp #NO_LEVEL
        bne :+
        lda #0
:       rts

; The picture goes into the corner of the name tables, and is scrolled to the middle.
draw_title:
        ldy #Directory::characters + 3
:       lda (pointer),y
        sta level + Level::characters - Directory::characters,y
        dey
        cpy #Directory::characters
        bcs :-
        jsr set_characters
        ldy #Directory::scroll
        lda (pointer),y
        sta scroll_x
        beq :+
        inc scroll_page
:       iny
        lda (pointer),y
        sta scroll_y

        lda #>NAME_TABLE
        sta PPU_ADDRESS
        ldx #<NAME_TABLE
        stx PPU_ADDRESS
        ldy #Directory::blank
        lda (pointer),y
        ldy #8                  ; pages in both name tables
:       sta PPU_DATA
        inx
        bne :-
        dey
        bne :-

        ldy #Directory::map
        jsr unpack_title_part
        lda #<NAME_TABLE
        ldx #>NAME_TABLE
        ldy #32
        jsr send_unpacked
        ldy #Directory::attributes
        jsr unpack_title_part
        lda #<ATTRIBUTES
        ldx #>ATTRIBUTES
        ldy #8
        jsr send_unpacked

        ldx #0
        lda #HIDDEN
:       sta oam,x
        inx
        bne :-
        jsr open_directory
        lda pointer
        clc
        adc #Directory::palettes
        sta pointer
        bcc :+
        inc pointer+1
:       jsr set_palettes
        lda #0
        jmp screen_on

; Unpacks the Directory's Stream at offset Y.
unpack_title_part:
        jsr open_directory
        ldx #0
:       lda (pointer),y
        sta level+Level::cells,x
        iny
        inx
        cpx #.sizeof(Stream)
        bne :-
        jmp unpack

; Sends its lines to the PPU's address in A and X, and to every Yth after.
send_unpacked:
        sta line
        stx line+1
        sty pitch
        ldy #0
        sty pitch+1
        sty pointer
        lda #>LEDGE_CELLS
        sta pointer+1
        ldx level+Level::cells+Stream::height
@line:  lda line+1
        sta PPU_ADDRESS
        lda line
        sta PPU_ADDRESS
        ldy #0
:       lda (pointer),y
        sta PPU_DATA
        iny
        cpy width
        bne :-
        add_word pointer, pointer, width
        add_word line, line, pitch
        dex
        bne @line
        rts
