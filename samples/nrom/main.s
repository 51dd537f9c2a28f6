; Scrolls a level of 9,000 cells with Left and Right, on a cartridge that has no RAM. The level is
; never unpacked: each column is fetched from ROM as it comes into view.

        .include "game.inc"
        .import ledge_fetch_line
        .importzp ledge_src
        .export ledge_line, camera

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
OAM_DMA     = $4014
PAD         = $4016
OAM         = $0200

CONTROL = %10001100             ; NMI on, sprites from $1000, and writes go down the screen
SPEED   = 4                     ; pixels a frame; it divides 16
ROWS    = GAME_LENGTH_TRAIL_CELLS
FARTHEST = GAME_WIDTH_TRAIL * 16 - 256

        .assert ROWS = 15, error, "this engine takes levels that are one screen high"
        .assert GAME_SIZE_TRAIL_OBJECTS <= 256, error, "Y cannot reach all the objects"

        .segment "HEADER"
        .byte "NES", $1A, 1, 1, 1       ; vertical mirroring

        .segment "VECTORS"
        .addr nmi, reset, reset

        .zeropage
camera: .res 2                  ; the level's pixel at the left of the screen
strip:  .res 2                  ; two columns of cells, which share their attributes
ready:  .res 1                  ; the frame waits for the NMI
feet_x: .res 2
feet_y: .res 1
count:  .res 1
next:   .res 1                  ; in OAM

        .bss
ledge_line: .res ROWS
characters: .res 4 * 30         ; the strip's, by columns
palettes:   .res 2 * 16         ; its cells'

        .code
reset:  sei
        ldx #$FF
        txs
        inx
        stx PPU_CONTROL
        stx PPU_MASK
        bit PPU_STATUS
:       bit PPU_STATUS
        bpl :-
        txa
:       sta $00,x
        sta $0300,x
        inx
        bne :-
:       bit PPU_STATUS
        bpl :-

        lda #$3F
        sta PPU_ADDRESS
        stx PPU_ADDRESS
:       lda game_set0_palette,x
        cpx #16
        bcc :+
        lda game_set0_sprite_palette - 16,x
:       sta PPU_DATA
        inx
        cpx #32
        bne :--

        lda #CONTROL & $7F
        sta PPU_CONTROL
        lda #8
        sta strip
:       jsr fetch_strip
        jsr write_strip
        dec strip
        bpl :-
        inc strip
        lda #CONTROL
        sta PPU_CONTROL

frame:  jsr move_camera
        jsr draw_objects
        inc ready
:       lda ready
        bne :-
        beq frame

nmi:    pha
        lda ready
        beq @done
        lda #>OAM
        sta OAM_DMA
        jsr write_strip
        lda camera+1
        and #1
        ora #CONTROL
        sta PPU_CONTROL
        lda camera
        sta PPU_SCROLL
        lda #0
        sta PPU_SCROLL
        sta ready
        lda #%00011110
        sta PPU_MASK
@done:  pla
        rti

; Moves by the pad, and fetches the strip at the edge that leads.
move_camera:
        ldx #1
        stx PAD
        dex
        stx PAD
        ldx #7
:       lda PAD                 ; Left is the seventh button, and Right the eighth
        dex
        bne :-
        lsr a
        bcs @left
        lda PAD
        lsr a
        bcc @done

        lda camera
        cmp #<FARTHEST
        lda camera+1
        sbc #>FARTHEST
        bcs @done
        lda #SPEED
        ldx #0
        ldy #1                  ; the right edge is a screen further on
        bne @move
@left:  lda camera
        ora camera+1
        beq @done
        lda #<-SPEED
        ldx #>-SPEED
        ldy #0
@move:  clc
        adc camera
        sta camera
        sta strip
        txa
        adc camera+1
        sta camera+1
        tya
        clc
        adc camera+1
        .repeat 5
        lsr a
        ror strip
        .endrepeat
        sta strip+1
        jmp fetch_strip
@done:  rts

; Turns the strip's two columns into characters and palettes.
fetch_strip:
        lda #<game_trail_cells
        sta ledge_src
        lda #>game_trail_cells
        sta ledge_src+1
        .repeat 2, half
        lda strip
        asl a
        ora #half
        tay
        lda strip+1
        rol a
        tax
        cpy #<GAME_LINES_TRAIL_CELLS
        sbc #>GAME_LINES_TRAIL_CELLS
        bcs :++                 ; past the level's end
        tya
        jsr ledge_fetch_line
        ldx #ROWS - 1
:       ldy ledge_line,x
        lda game_set0_metatiles_attribute,y
        sta palettes + half * 16,x
        lda game_set0_metatiles_top_left,y
        sta characters + half * 60,x
        lda game_set0_metatiles_bottom_left,y
        sta characters + half * 60 + 15,x
        lda game_set0_metatiles_top_right,y
        sta characters + half * 60 + 30,x
        lda game_set0_metatiles_bottom_right,y
        sta characters + half * 60 + 45,x
        dex
        bpl :-
:
        .endrepeat
        rts

; Sets the PPU's address to A in the strip's nametable, at the page given.
.macro  aim page
        tax
        lda strip
        and #8
        lsr a
        ora #page
        sta PPU_ADDRESS
        stx PPU_ADDRESS
.endmacro

; Unrolled, to fit in a vblank beside the sprites. It changes A and X.
write_strip:
        .repeat 4, column
        lda strip
        and #7
        asl a
        asl a
        ora #column
        aim $20
        .repeat ROWS, row
        lda characters + column * 30 + row
        sta PPU_DATA
        lda characters + column * 30 + 15 + row
        sta PPU_DATA
        .endrepeat
        .endrepeat

        .repeat 8, row
        lda strip
        and #7
        ora #$C0 + row * 8
        aim $23
        lda palettes + 16 + row * 2 + 1
        .repeat 3, corner       ; bottom left, top right, top left
        asl a
        asl a
        ora palettes + (corner & 1) * 16 + row * 2 + (corner = 0)
        .endrepeat
        sta PPU_DATA
        .endrepeat
        rts

; Walks the records that ledge.json lays out, up to their terminator.
draw_objects:
        ldy #0
        sty next
@object:
        lda game_trail_objects + GAME_OBJECTS_X_SCREEN,y
        cmp #GAME_OBJECTS_TERMINATOR
        beq @hide
        lda game_trail_objects + GAME_OBJECTS_X_OFFSET,y
        and #GAME_OBJECTS_X_OFFSET_MASK << GAME_OBJECTS_X_OFFSET_SHIFT
        ora #8
        sec
        sbc camera
        sta feet_x
        lda game_trail_objects + GAME_OBJECTS_X_SCREEN,y
        sbc camera+1
        sta feet_x+1
        cmp #2
        bcs @skip
        lda game_trail_objects + GAME_OBJECTS_Y,y
        .repeat 4
        asl a
        .endrepeat
        ora #15                 ; sprites show a line lower than OAM says
        sta feet_y
        tya
        pha
        ldx game_trail_objects + GAME_OBJECTS_TYPE,y
        jsr draw_shape
        pla
        tay
@skip:  .repeat GAME_OBJECTS_ROW_BYTES
        iny
        .endrepeat
        bne @object
@hide:  ldx next
        lda #$FF
:       sta OAM,x
        inx
        bne :-
        rts

; The first frame of the object type in X, standing at feet_x and feet_y.
draw_shape:
        ldy game_object_types_shape,x
        beq @done
        ldx game_set0_shapes_first_frame_lo - 1,y
        lda game_set0_frames_sprite_count_lo,x
        beq @done
        sta count
        ldy game_set0_frames_first_sprite_lo,x
@sprite:
        ldx next
        clc
        lda game_set0_sprites_x,y
        adc feet_x
        sta OAM+3,x
        lda game_set0_sprites_x,y
        and #$80
        beq :+
        lda #$FF
:       adc feet_x+1
        bne @skip               ; off the screen
        clc
        lda game_set0_sprites_y,y
        adc feet_y
        sta OAM,x
        lda game_set0_sprites_picture,y
        sta OAM+1,x
        lda game_set0_sprites_attribute,y
        sta OAM+2,x
        txa
        clc
        adc #4
        sta next
@skip:  iny
        dec count
        bne @sprite
@done:  rts
