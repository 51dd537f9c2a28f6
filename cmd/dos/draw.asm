; The inner loops that write to video memory. machine.h declares them, and machine.asm says how C
; calls.
bits 16

global draw_cell, draw_column, draw_plane, draw_block, video_move

PITCH equ 92
SEQUENCER equ 0x3C4
GRAPHICS equ 0x3CE
MAP_MASK equ 2
TALLEST equ 32

%macro ENTER_VIDEO 0
    push si
    push di
    push bx
    push ds
    push 0xA000
    pop es
    mov di, ax
%endmacro

%macro LEAVE_VIDEO 0
    pop ds
    push ds
    pop es
    pop bx
    pop di
    pop si
    o32 ret
%endmacro

; Also points ds:si at the second argument, and selects the planes that the third names.
%macro ENTER_PICTURE 0
    ENTER_VIDEO
    push edx
    pop si
    pop ds
    mov eax, ecx
    shr eax, 8
    mov al, MAP_MASK
    mov dx, SEQUENCER
    out dx, ax
%endmacro

%macro PIXEL 2
    test %1, %1
    jz %%clear
    mov [es:di + %2], %1
%%clear:
%endmacro

; Rows of four pixels, which go to these four offsets.
%macro PLANE 4
%%row:
    lodsd
    PIXEL al, %1
    PIXEL ah, %2
    shr eax, 16
    PIXEL al, %3
    PIXEL ah, %4
    add di, PITCH
    loop %%row
    LEAVE_VIDEO
%endmacro

; Each plane of a picture that is %1 pixels a side, from ds:si to bx.
%macro CELL 1
cell_%1:
    out dx, ax
    mov di, bx
  %rep %1
    times %1 / 16 movsd
    times (%1 % 16) / 8 movsw
    add di, PITCH - %1 / 4
  %endrep
    shl ah, 1
    cmp ah, 16
    jb cell_%1
    LEAVE_VIDEO
%endmacro

section .text
draw_cell:
    ENTER_VIDEO
    mov bx, ax
    mov ds, dx
    xor si, si
    mov dx, SEQUENCER
    mov ax, 0x100 | MAP_MASK
    cmp cl, 24
    je cell_24
    ja cell_32
CELL 16
CELL 24
CELL 32

; Unrolled from the bottom up, and entered as far along as the column is short.
draw_column:
    ENTER_PICTURE
    movzx bx, ch
    mov al, cl
    mul ch
    add si, ax
    xor ch, ch
    imul cx, .row_bytes
    mov ax, .end
    sub ax, cx
    jmp ax
.rows:
%assign row TALLEST
%rep TALLEST
  %assign row row - 1
    sub si, bx
    mov al, [si]
    test al, al
    jz short $ + 7
    mov [es:word di + row * PITCH], al
%endrep
.end:
.row_bytes equ (.end - .rows) / TALLEST
    LEAVE_VIDEO

draw_plane:
    ENTER_PICTURE
    test ch, ch
    mov ch, 0
    jnz mirrored_plane
    PLANE 0, 1, 2, 3
mirrored_plane:
    PLANE 3, 2, 1, 0

draw_block:
    ENTER_VIDEO
    mov bx, dx
    mov ah, ch
    mov al, MAP_MASK
    mov dx, SEQUENCER
    out dx, ax
    mov al, cl
    xor ch, ch
    mov si, di
.row:
    mov di, si
    mov cl, bl
    rep stosb
    add si, PITCH
    dec bh
    jnz .row
    LEAVE_VIDEO

; With the bit mask at 0, a write stores the four latches that the read before it filled.
video_move:
    ENTER_VIDEO
    mov si, dx
    push es
    pop ds
    mov dx, SEQUENCER
    mov ax, 0x0F00 | MAP_MASK
    out dx, ax
    mov dx, GRAPHICS
    mov ax, 0x0008
    out dx, ax
    cmp di, si
    jb .move
    add si, cx
    add di, cx
    dec si
    dec di
    std
.move:
    rep movsb
    cld
    mov ah, 0xFF
    out dx, ax
    LEAVE_VIDEO
