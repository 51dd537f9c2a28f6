; Moves the object in X through any terrain, as ledge_terrain.c does and under the same names.
; ledge_flat6502.s has the short cuts that most moves take instead.

.include "ledge_inner6502.inc"

.bss
edge:           .res 1          ; the near x of a side point or a foot
lip_x:          .res 1
lip:            .res 2
lip_metatile:   .res 1
trace_way:      .res 1          ; 1 or -1
trace_goal:     .res 1
trace_below:    .res 1          ; how far the ground may step down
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

.proc keep_lip
        copy_word floor_y, lip
        lda floor_metatile
        sta lip_metatile
        rts
.endproc

; A trace goes from lip_x to trace_goal, and keeps in `lip` the ground that it is on. This looks at
; the next column of pixels, and returns what open_floor does.
.proc trace_ahead
        lda lip_x
        clc
        adc trace_way
        jsr ledge_aim
        lda #0
        sta contour+1
        lda lip
        clc
        adc trace_below
        sta floor_to
        lda lip
        sec
        sbc #STEP
        jmp open_floor
.endproc

; The trace takes the floor that it has just found, whose low byte is in A, and as much more of the
; cell as needs no search.
.proc trace_on
        ldy probe_x
        sty lip_x
        cmp lip
        php
        jsr keep_lip
        plp
        bne follow_contour
        lda contour+1
        bne follow_contour
.endproc
; Falls through. A search that met no contour would find the same all across the cell.
.proc skip_cell
        lda trace_goal
        eor lip_x
        cmp #CELL
        lda trace_goal
        bcc done
        lda lip_x
        ora #CELL - 1
        bit trace_way
        bpl done
        and #<-CELL
done:   sta lip_x
        rts
.endproc

; Under an empty cell, the only floor in reach is the next column of the same contour.
.proc follow_contour
        lda lip_x
        jsr ledge_aim
        lda lip
        jsr ledge_is_open_above
        bne done
        ldy lip_metatile
        lda contour_hi,y
        beq skip_cell
        sta contour+1
        lda contour_lo,y
        sta contour
each:   lda lip_x
        cmp trace_goal
        beq done
        clc
        adc trace_way
        sta temp
        eor lip_x
        cmp #CELL
        bcs done
        lda temp
        and #CELL - 1
        tay
        lda (contour),y
        cmp #EMPTY_COLUMN
        beq done
        eor lip
        and #CELL - 1
        eor lip
        tay
        sec
        sbc lip
        bmi up
        cmp trace_below
        beq take
        bcc take
done:   rts
up:     cmp #<-STEP
        bcc done
take:   sty lip
        lda temp
        sta lip_x
        jmp each
.endproc

; Sets carry if the side points meet a wall when H is at new_x and new_y.
.proc side_hits
        lda new_x
        clc
        adc reach
        sta trace_goal
        jsr ledge_aim
        lda new_y
        jsr side_points_hit
        bcs :+
        rts
:       lda new_y
        sta lip
        lda new_x
        sta lip_x
        lda direction
        sta trace_way
        lda #0
        ldy stance,x
        cpy #LEDGE_ON_GROUND
        bne :+
        lda #STEP
:       sta trace_below
trace:  lda lip_x
        cmp trace_goal
        beq traced
        jsr trace_ahead
        bcc no_floor
        jsr trace_on
        jmp trace
no_floor:
        ldy lip
        dey
        sty from
        tya
        ldy move_side
        jsr ledge_lowest_wall
        bcs done
        lda probe_x
        sta lip_x
        lda contour+1
        bne trace
        jsr skip_cell
        jmp trace
traced: jsr ledge_aim
        lda lip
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
        bne none
        cpy #ON_LEFT_FOOT
        bcc :+
none:   ldy #0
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
        lda stance,x
        cmp #LEDGE_ON_GROUND
        bne flying
        ldy floor_metatile
        jsr ledge_footing_of
        sta new_footing
        jmp ledge_step_unless_side_hits
flying: jsr mounts
        bcs ledge_step_unless_side_hits
no_ground:
        lda y_lo,x
        sta new_y
        ldy move_side
        jsr spine_hits
        bcs done
        jsr ledge_step_unless_side_hits
        bcs done
        lda stance,x
        cmp #LEDGE_ON_GROUND
        bne :+
        jsr ledge_stand
:       clc
done:   rts
.endproc

; The spine fits at new_x and new_y. Goes there with new_footing, or else sets carry.
.proc ledge_step_unless_side_hits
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
        clc
done:   rts
.endproc

; Follows the ground from `lip` under the foot at `edge` towards the spine, as far as it goes.
.proc trace_lip
        lda edge
        sta lip_x
        lda spine
        sta trace_goal
        lda #STEP
        sta trace_below
        jsr follow_contour
trace:  lda lip_x
        cmp spine
        beq done
        jsr trace_ahead
        bcc done
        jsr trace_on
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
        sty trace_way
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

; Rises to the row new_y. Sets carry if it meets a ceiling.
.proc ledge_any_rise
        lda new_y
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
try:    sta new_y
        ldy #LEDGE_SIDE_UP
        jsr spine_hits
        bcc yes
        ; Nothing lower than the top of what it is in can fit.
        ldy column
        lda (row),y
        tay
        lda contour_hi,y
        beq :+
        lda probe_x
        and #CELL - 1
        tay
        lda (contour),y
        and #CELL - 1
:       ora row_y
        tay
        ora row_y+1
        beq no
        tya
        sec
        sbc y_lo,x
        cmp #<(-2 * CELL)
        tya
        bcs try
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
