; An object's one collision of the frame. The low bytes of x rule out most pairs at a glance.

.include "ledge_inner6502.inc"

; The probe is idle meanwhile.
seeker = column
window = from
bound = to
best = spine

.code

; Makes slot Y the best, if it touches the seeker and has a higher priority. Leaves X as `bound`, and
; carry set.
.proc consider
        cpy seeker
        beq same
        ldx seeker
        lda collides,x
        and group,y
        beq done
        jsr ledge_touching
        bpl done
        ldx best
        bmi :+
        lda priority,x
        cmp priority,y
        bcs done
:       sty best
done:   ldx bound
        sec
same:   rts
.endproc

; A is the most by which the x of two that touch can differ. Unless that rules nothing out,
; `bound` less another's x is under `window` if they may touch.
.macro make_window too_wide
        bcs too_wide
        bmi too_wide
        tay
        adc x_lo,x
        sta bound
        tya
        sec
        rol
        sta window
.endmacro

.macro glance first
        .repeat ::SLOTS / 4, slot
        txa
        sbc x_lo+first+slot
        cmp window
        bcs :+
        ldy #first + slot
        jsr consider
:
        .endrepeat
.endmacro

.proc ledge_collide
        ldy routines,x
        cpy #WALKER_ROUTINES
        beq with_any
        cpy #HOPPER_ROUTINES
        beq with_any
        jsr ledge_has_collide
        beq done
        cpy #OWN_ROUTINES
        beq with_any
        ; The other built-in types do nothing unless they meet the player.
        lda extent,x
        clc
        adc extent+PLAYER
        make_window near_player
        lda bound
        sec
        sbc x_lo+PLAYER
        cmp window
        bcs done
near_player:
        ldy #PLAYER
        jsr ledge_touching
        bmi with_each
done:   rts

with_each:
        stx seeker
        ldy #LEDGE_NONE
        sty best
        iny
:       jsr consider
        iny
        cpy slot_end
        bcc :-
        jmp found

        ; `widest` does not count what meets only the player's group.
with_any:
        lda group,x
        .assert LEDGE_GROUP_PLAYER = 1, error
        lsr
        bcs with_each
        lda extent,x
        adc widest
        make_window with_each
        stx seeker
        lda #LEDGE_NONE
        sta best
        ldx bound
        sec
        .repeat 4, quarter
        glance quarter * SLOTS / 4
        .if quarter < 3
        lda slot_end
        cmp #(quarter + 1) * SLOTS / 4 + 1
        bcs :+
        jmp found
:
        .endif
        .endrepeat
found:  ldx seeker
        lda best
        bpl :+
        rts
:       sta other
        lda #LEDGE_ROUTINE_COLLIDE
        jmp ledge_run
.endproc
