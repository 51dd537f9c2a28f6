; Prints what a program must leave as it found it: the video mode, the timer's mode, the interrupt
; mask and every vector, as bytes.
org 0x100

    mov ah, 0x0F
    int 0x10
    mov [state], al
    mov al, 0xE2                ; read back the status of timer 0
    out 0x43, al
    in al, 0x40
    and al, 0x3F
    mov [state + 1], al
    in al, 0x21
    mov [state + 2], al
    mov dx, state
    mov cx, 3
    call print
    xor dx, dx
    mov ds, dx
    mov cx, 1024
print:
    mov ah, 0x40
    mov bx, 1
    int 0x21
    ret

state:
