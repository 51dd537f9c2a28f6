; Calls ledge_unpack(), as cc65 compiled it, with the arguments of the 6502 decoders.

        .export rig_entry
        .import _ledge_unpack, pusha0, pushax
        .importzp ledge_src, ledge_dst, ledge_width, sp
        .include "rig.inc"

STACK_END = $0600

.macro push address
        lda address
        ldx address+1
        jsr pushax
.endmacro

        .code
rig_entry:
        lda #<STACK_END
        sta sp
        lda #>STACK_END
        sta sp+1
        lda rig_codec
        jsr pusha0
        push ledge_src
        push rig_stream_size
        push ledge_dst
        push ledge_width
        lda rig_height
        ldx rig_height+1
        jmp _ledge_unpack
