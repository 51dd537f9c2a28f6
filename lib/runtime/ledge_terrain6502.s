; Moves the object in X through any terrain, as ledge_terrain.c does and under the same names.
; ledge_flat6502.s has the short cuts that most moves take instead.

.include "ledge_inner6502.inc"

.bss
edge:           .res 1          ; the near x of a side point or a foot
trace_y:        .res 1
lip_x:          .res 1
lip:            .res 2
lip_metatile:   .res 1
inwards:        .res 1
grounded:       .res 1
landing:        .res 1          ; the metatile that ends a fall
old_x:          .res 2

.code

; Like ledge_lowest_wall, but notes where it hit.
.proc hits
        jsr ledge_lowest_wall
        bcs note_wall
        rts
.endproc

.proc note_wall
        copy_word wall_y, hit_y
        lda probe_x
.endproc
; Falls through. A is a near x. Sets carry.
.proc note_hit_x
        jsr ledge_probe_pixel
        sta hit_x
        sty hit_x+1
        sec
        rts
.endproc

; With H on row A in the probe's column, going towards side Y.
.proc spine_hits
        sta temp
        sec
        sbc point_top,x
        sta from
        dec temp
        lda temp
        jmp hits
.endproc

; With H on row A and the side points in the probe's column.
.proc side_points_hit
        tay
        sec
        sbc point_high,x
        sta from
        tya
        sec
        sbc point_low,x
        ldy move_side
        jmp hits
.endproc

; This and roomy_floor take and return what ledge_highest_floor does.
.proc open_floor
        jsr ledge_highest_floor
        bcc done
        sbc #1
        jsr ledge_is_filled
        lda floor_y
        bcc found
        adc #0
        jmp open_floor
found:  sec
done:   rts
.endproc

.proc roomy_floor
        jsr ledge_highest_floor
        bcc done
        ldy move_side
        jsr spine_hits
        lda floor_y
        bcc found
        adc #0
        jmp roomy_floor
found:  sec
done:   rts
.endproc

; A trace that met no contour would find the same all across the cell. So this returns the last near
; x of the probe's cell on the way to that in A, or the probe's own if there was a contour.
.proc skip_cell
        ldy contour+1
        bne stay
        tay
        eor probe_x
        cmp #CELL
        tya
        bcc done
        cmp probe_x
        lda probe_x
        ora #CELL - 1
        bcs done
        and #<-CELL
done:   rts
stay:   lda probe_x
        rts
.endproc

; Sets carry if the side points meet a wall when H is at new_x and new_y.
.proc side_hits
        lda new_x
        clc
        adc reach
        sta edge
        jsr ledge_aim
        lda new_y
        jsr side_points_hit
        bcs :+
        rts
:       lda new_y
        sta trace_y
        lda new_x
trace:  cmp edge
        beq traced
        clc
        adc direction
        jsr ledge_aim
        lda #0
        sta contour+1
        ldy stance,x
        cpy #LEDGE_ON_GROUND
        bne :+
        lda #STEP
:       clc
        adc trace_y
        sta floor_to
        lda trace_y
        sec
        sbc #STEP
        jsr open_floor
        bcc no_floor
        cmp trace_y
        beq even
        sta trace_y
        lda probe_x
        jmp trace
no_floor:
        ldy trace_y
        dey
        sty from
        tya
        ldy move_side
        jsr ledge_lowest_wall
        bcs done
even:   lda edge
        jsr skip_cell
        jmp trace
traced: jsr ledge_aim
        lda trace_y
        jmp side_points_hit
done:   rts
.endproc

; With a floor at new_y in the column that it flies into, sets carry if H goes up onto that.
.proc mounts
        ldy y_lo,x
        dey
        tya
        jsr ledge_is_filled
        bcs done
        lda spine
        jsr ledge_aim
        lda new_y
        clc
        adc #STEP
        sta floor_to
        lda y_lo,x
        jsr ledge_highest_floor
        bcs done
        lda new_x
        jsr ledge_aim
        clc
done:   rts
.endproc

; Returns in A the footing that metatile Y gives.
.proc ledge_footing_of
        lda type_of,y
        tay
        lda traits,y
        and #TRAIT_TRODDEN
        beq :+
        ldy #0
:       tya
        rts
.endproc

; One pixel towards move_side. Sets carry if it cannot go.
.proc ledge_any_step
        jsr ledge_anchor
        clc
        adc direction
        sta new_x
        jsr ledge_aim
        lda #0
        sta new_footing
        sta grounded
        lda #STEP
        ldy stance,x
        cpy #LEDGE_ON_GROUND
        beq :+
        lda #<-1
:       clc
        adc y_lo,x
        sta floor_to
        lda y_lo,x
        sec
        sbc #STEP
        jsr roomy_floor
        bcc no_ground
        sta new_y
        inc grounded
        lda stance,x
        cmp #LEDGE_ON_GROUND
        bne flying
        ldy floor_metatile
        jsr ledge_footing_of
        sta new_footing
        jmp sides_too
flying: jsr mounts
        bcs sides_too
no_ground:
        lda y_lo,x
        sta new_y
        ldy move_side
        jsr spine_hits
        bcs done
sides_too:
        jsr side_hits
        bcs done
        lda direction
        jsr ledge_nudge_x
        lda new_y
        sec
        sbc y_lo,x
        beq :+
        jsr ledge_nudge_y
:       lda new_footing
        sta footing,x
        lda grounded
        bne went
        lda stance,x
        cmp #LEDGE_ON_GROUND
        bne went
        jsr ledge_stand
went:   clc
done:   rts
.endproc

.proc keep_lip
        copy_word floor_y, lip
        lda floor_metatile
        sta lip_metatile
        rts
.endproc

; Follows the ground from `lip` under the foot at `edge` towards the spine, as far as it goes.
.proc trace_lip
        lda edge
trace:  sta lip_x
        cmp spine
        beq done
        clc
        adc inwards
        jsr ledge_aim
        lda #0
        sta contour+1
        lda lip
        clc
        adc #STEP
        sta floor_to
        sec
        sbc #2 * STEP
        jsr open_floor
        bcc done
        cmp lip
        php
        jsr keep_lip
        lda probe_x
        plp
        bne trace
        lda spine
        jsr skip_cell
        jmp trace
done:   jmp ledge_anchor        ; the probe may have strayed more than half a page
.endproc

; Sets carry if the pixel above H's row is filled at the near x in A.
.proc is_sunk
        jsr ledge_aim
        ldy y_lo,x
        dey
        tya
        jmp ledge_is_filled
.endproc

.proc climbs_out
        lda edge
        jsr is_sunk
        bcs :+
        lda lip_x
        jsr is_sunk
        bcc done
:       lda spine
        jsr ledge_aim
        lda lip
        sec
        sbc point_top,x
        sta from
        ldy y_lo,x
        dey
        tya
        ldy #LEDGE_SIDE_UP
        jsr ledge_lowest_wall
        rol
        eor #1
        lsr
done:   rts
.endproc

; Sets carry if a ledge at `lip` and lip_x, under the foot at the near x in A, stops a fall of
; `drop`. Y is the direction from the foot to the spine.
.proc ledge_under
        sty inwards
        sta edge
        jsr ledge_aim
        lda y_lo,x
        clc
        adc drop
        clc
        adc #STEP
        sta floor_to
        lda y_lo,x
        sec
        sbc #STEP
        jsr open_floor
        bcc no
        jsr keep_lip
        lda lip
        cmp y_lo,x
        bmi trace
        sta floor_to
        lda spine
        jsr ledge_aim
        lda lip
        jsr ledge_highest_floor
        bcs no
trace:  jsr trace_lip
        lda lip
        sec
        sbc y_lo,x
        tay
        lda lip+1
        sbc y_hi,x
        bmi above
        bne no
        lda lip_x
        cmp spine
        beq no
        lda drop
        bmi no
        sty temp
        cmp temp
        rts
above:  cmp #$FF
        bne no
        cpy #<-STEP
        bcc no
        jmp climbs_out
no:     clc
        rts
.endproc

; If the foot at the near x in A meets a ledge, that becomes the end of the fall.
.proc try_foot
        jsr ledge_under
        bcs :+
        rts
:       lda #0
        sta new_footing
        lda lip_x
        ldy lip_metatile
        sty landing
        jsr note_hit_x
        lda lip
.endproc
; Falls through. Ends the fall on row A, so that a foot has only the rows above to look in.
.proc end_fall
        sec
        sbc y_lo,x
        sta drop
        dec drop
        inc grounded
        rts
.endproc

; Falls by `drop`. Sets carry if it lands.
.proc ledge_any_fall
        jsr ledge_anchor
        jsr ledge_aim
        lda #0
        sta grounded
        lda y_lo,x
        clc
        adc drop
        sta floor_to
        lda y_lo,x
        jsr ledge_highest_floor
        bcc feet
        jsr end_fall
        ldy floor_metatile
        sty landing
        jsr ledge_footing_of
        sta new_footing
        lda spine
        jsr note_hit_x
        lda drop
        bmi landed
feet:   lda spine
        sec
        sbc point_left,x
        ldy #1
        jsr try_foot
        lda drop
        cmp #<-1
        beq landed
        lda spine
        clc
        adc point_right,x
        ldy #<-1
        jsr try_foot
        lda grounded
        bne landed
        lda drop
        jsr ledge_nudge_y
        clc
        rts
landed: inc drop
        ldy landing
        lda type_of,y
.endproc
; Falls through. Stands it on tile type A, `drop` further down, with new_footing. Sets carry.
.proc ledge_land
        sta ground,x
        lda drop
        beq :+
        jsr ledge_nudge_y
:       lda new_footing
        sta footing,x
        lda y_lo,x
        sta hit_y
        lda y_hi,x
        sta hit_y+1
        lda #0
        sta y_fraction,x
        lda #LEDGE_ON_GROUND
        sta stance,x
        sec
        rts
.endproc

; Shortens a rise to new_y if the shoulder at the near x in A meets a ceiling.
.proc try_shoulder
        jsr ledge_aim
        lda new_y
        sec
        sbc point_high,x
        sta from
        lda y_lo,x
        clc
        sbc point_high,x
        ldy #LEDGE_SIDE_UP
        jsr ledge_lowest_wall
        bcc done
        lda y_lo,x
        sbc point_high,x
        jsr ledge_is_filled
        bcs done
        jsr note_wall
        lda wall_y
        adc point_high,x
        sta new_y
        inc grounded
done:   rts
.endproc

.proc ledge_move_y
        tay
        bmi rise
        jmp ledge_fall
rise:   clc
        adc y_lo,x
        sta new_y
        sec
        sbc point_top,x
        sta from
        jsr ledge_anchor
        jsr ledge_aim
        lda #0
        sta grounded
        lda y_lo,x
        clc
        sbc point_top,x
        ldy #LEDGE_SIDE_UP
        jsr hits
        bcc shoulders
        lda wall_y
        adc point_top,x
        sta new_y
        inc grounded
shoulders:
        lda spine
        sec
        sbc point_left,x
        jsr try_shoulder
        lda spine
        clc
        adc point_right,x
        jsr try_shoulder
        lda new_y
        sec
        sbc y_lo,x
        jsr ledge_nudge_y
        lda grounded
        cmp #1
        rts
.endproc

; Sets carry and new_y if there is room for the spine at H or up to two cells above it.
.proc find_room
        jsr ledge_anchor
        jsr ledge_aim
        lda y_lo,x
        sta new_y
        lda #2 * CELL
        sta drop
try:    lda new_y
        ldy #LEDGE_SIDE_UP
        jsr spine_hits
        bcc yes
        dec drop
        bmi no
        dec new_y
        bne try
        lda y_hi,x
        bne try
no:     clc
        rts
yes:    sec
        rts
.endproc

.proc ledge_settle
        lda x_lo,x
        sta old_x
        lda x_hi,x
        sta old_x+1
        lda end_column,x
        cmp #MIDDLE + 1
        bcs on_map
        jsr ledge_at_feet
        lda map_width
        sec
        sbc #1
        sta at_x
        lda map_width+1
        sbc #0
        sta at_x+1
        jsr ledge_put
on_map: jsr find_room
        bcc stuck
        lda new_y
        sbc y_lo,x
        beq :+
        jsr ledge_nudge_y
:       jsr ledge_stand
        sec
        rts
stuck:  jsr ledge_at_feet
        copy_word old_x, at_x
        jsr ledge_put
        clc
        rts
.endproc
