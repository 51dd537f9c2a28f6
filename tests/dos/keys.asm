; Stays resident in place of the BIOS's keyboard, for a program in mode 13h. KEYS is a list of scan
; codes. At each 0 in it, the DAC and then the screen go to standard output.
org 0x100

    mov ax, 0x2516
    mov dx, on_keyboard
    int 0x21
    mov ax, 0x3100
    mov dx, (0x100 + dac - $$ + 768) / 16 + 1
    int 0x21

on_keyboard:
    mov bx, [cs:next]
    inc word [cs:next]
    mov ah, [cs:bx]
    test ah, ah
    jnz .done
    push ds
    push es
    push cs
    push cs
    pop ds
    pop es
    mov ax, 0x1017
    xor bx, bx
    mov cx, 256
    mov dx, dac
    int 0x10
    mov cx, 768
    call print
    push 0xA000
    pop ds
    xor dx, dx
    mov cx, 64000
    call print
    pop es
    pop ds
    jmp on_keyboard
.done:
    iret

print:
    mov ah, 0x40
    mov bx, 1
    int 0x21
    ret

next: dw keys
keys: db KEYS
dac:
