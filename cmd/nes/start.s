; Power-on, the order of the game's screens, and the header by which ledge knows a player.

        .include "player.inc"
        .import __ROM_LAST__, __BANK_LAST__, __CART_START__, __PAGE1_LAST__, copydata
        .import __ROUTINES_RUN__, __ROUTINES_SIZE__
        .importzp sp

ledge_set_block = (__ROUTINES_RUN__ + __ROUTINES_SIZE__ + $FF) & $FF00

APU_SAMPLES = $4010
APU_FRAMES = $4017

        .zeropage
pointer: .res 2
temp:   .res TEMP_BYTES
level_number: .res 1

        .assert pointer >= SCRATCH_ZP_END, lderror, "link the engine first, and then start.s"
        .bss
        .assert * >= SCRATCH_END, lderror, "link the engine first, and then start.s"

        .segment "HEADER"
        .byte "ledge", FORMAT_VERSION
        .addr __ROM_LAST__, __BANK_LAST__
        .word __CART_START__ - LEDGE_CELLS
; ledge fills these in.
                .byte 0         ; the banks of its own that the player came with
level_count:    .byte 0
directory_bank: .byte 0
directory:      .addr 0

        .segment "ROUTINES_SIZE"
        .word __ROUTINES_SIZE__
        .segment "ROUTINES"     ; so that it is there, even if empty

        .segment "VECTORS"
        .addr nmi, reset, irq

        .segment "RESET"
reset:  sei
        lda #0
        sta MMC3_SELECT
        jmp power_on

        .code
power_on:
        cld
        sta PPU_CONTROL
        sta PPU_MASK
        sta APU_SAMPLES
        sta MMC3_IRQ_OFF
        sta MMC3_MIRRORING      ; two screens side by side
        ldx #$FF
        txs
        inx
@clear: sta 0,x
        .repeat 7, page
        sta $100 + page * $100,x
        .endrepeat
        inx
        bne @clear
        lda #$40
        sta APU_FRAMES
        lda #$80
        sta MMC3_RAM

; The PPU ignores writes until its second vblank.
        bit PPU_STATUS
:       bit PPU_STATUS
        bpl :-
:       bit PPU_STATUS
        bpl :-
        stx PPU_OAM_ADDRESS
        lda #CONTROL_USUAL
        sta PPU_CONTROL
        cli

; For routines in C. Their stack lies over the strips, which are idle during ledge_step.
        jsr copydata
        lda #<__PAGE1_LAST__
        sta sp
        lda #>__PAGE1_LAST__
        sta sp+1

; The game's screens. Each is a routine that returns in A the level that is to follow.
        jsr map_banked_code
        jsr show_title
@level: sta level_number
        jsr screen_off
        jsr load_level
        bit level+Level::is_world
        bmi @world
        jsr play_level
        jmp @level
@world: jsr walk_world
        jmp @level

map_low_bank:
        ldx #6
        bne map_bank            ; always
map_banked_code:
        lda #<.bank(unpack)
map_high_bank:
        ldx #7
map_bank:
        stx MMC3_SELECT
        sta MMC3_BANK
        rts
