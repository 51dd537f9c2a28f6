; A game's own object type in assembly: it bounces for ever, and to and fro.

.include "ledge_engine6502.inc"

.export _ball

.rodata
_ball:  .addr right, 0, 0, right, left, 0, bounce, bounce

.code
bounce: lda #<1024
        ldy #>1024
        jmp ledge_launch

right:  lda #1
        bne go
left:   lda #<-1
go:     sta ledge_x_speed_hi,x
        rts
