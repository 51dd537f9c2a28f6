; The way in, and all that machine.h declares but drawing.
;
; gcc -m16 calls with a 32-bit return address and passes three arguments in eax, edx and ecx. It
; expects ebx, esi, edi and ebp kept, es equal to ds, and the direction flag clear.
bits 16

extern main, bss_start, bss_end
global start, prefix_segment, data_segment, keys
global call_interrupt, port_read, port_write, interrupts_off, interrupts_on, far_word, far_copy
global memset, memcpy, handlers_install, handlers_remove, joystick_time

KEYBOARD_VECTOR equ 9 * 4

section .bss
prefix_segment: resw 1
data_segment: resw 1
old_keyboard: resd 1
keys: resb 256
extended: resb 1

section .rodata
too_old: db "This game needs a 386 or later.", 13, 10, "$"

section .text
start:
    mov bp, ds
    mov ax, ss
    mov ds, ax
    mov es, ax
    ; An 8086 cannot clear bit 15 of the flags, and a 286 cannot set bit 14.
    pushf
    mov ax, 0x4200
    push ax
    popf
    pushf
    pop ax
    popf
    and ah, 0xC0
    cmp ah, 0x40
    je .run
    mov dx, too_old
    mov ah, 9
    int 0x21
    mov al, 1
    jmp short .end
.run:
    movzx esp, sp
    cld
    mov di, bss_start
    mov cx, bss_end
    sub cx, di
    xor al, al
    rep stosb
    mov [prefix_segment], bp
    mov [data_segment], ds
    call dword main
.end:
    mov ah, 0x4C
    int 0x21

call_interrupt:
    pushad
    mov [cs:.number], al
    mov si, dx
    push si
    mov ax, [si]
    mov bx, [si + 2]
    mov cx, [si + 4]
    mov dx, [si + 6]
    jmp short .fetch            ; so that the changed instruction is read anew
.fetch:
    db 0xCD                     ; int
.number:
    db 0
    pop si
    mov [si], ax
    mov [si + 2], bx
    mov [si + 4], cx
    mov [si + 6], dx
    mov [si + 8], bp
    mov [si + 10], es
    pushf
    pop word [si + 12]
    push ds
    pop es
    cld
    popad
    movzx esp, sp
    o32 ret

port_read:
    mov dx, ax
    in al, dx
    o32 ret

port_write:
    xchg ax, dx
    out dx, al
    o32 ret

interrupts_off:
    cli
    o32 ret

interrupts_on:
    sti
    o32 ret

far_word:
    movzx edx, ax
    shr eax, 16
    mov fs, ax
    mov ax, [fs:edx]
    o32 ret

far_copy:
    push si
    push di
    push ds
    push eax
    pop di
    pop es
    push edx
    pop si
    pop ds
    rep movsb
    pop ds
    push ds
    pop es
    pop di
    pop si
    o32 ret

memset:
    push di
    mov di, ax
    xchg eax, edx
    rep stosb
    mov eax, edx
    pop di
    o32 ret

memcpy:
    push si
    push di
    mov di, ax
    mov si, dx
    rep movsb
    pop di
    pop si
    o32 ret

handlers_install:
    mov [cs:on_key.segment], ds
    push ds
    push cs
    pop ds
    mov ax, 0x2523
    mov dx, on_break
    int 0x21
    mov ax, 0x2524
    mov dx, on_disk_error
    int 0x21
    pop ds
    mov ax, cs
    shl eax, 16
    mov ax, on_key
    call swap_keyboard
    mov [old_keyboard], eax
    o32 ret

handlers_remove:
    xor eax, eax
    xchg eax, [old_keyboard]
    test eax, eax
    jz .done
    call swap_keyboard
    ; The BIOS never heard of any Shift, Ctrl or Alt that came up meanwhile.
    and byte [fs:0x417], 0xF0
.done:
    o32 ret

swap_keyboard:
    push 0
    pop fs
    xchg eax, [fs:KEYBOARD_VECTOR]
    ret

on_disk_error:
    mov al, 3                   ; fail the call
on_break:
    iret

on_key:
    push ax
    push bx
    push ds
    db 0xB8                     ; mov ax,
.segment:
    dw 0
    mov ds, ax
    in al, 0x60
    mov ah, 0x80
    cmp al, 0xE0
    je .done
    movzx bx, al
    and bl, 0x7F
    or bl, [extended]
    xor ah, ah
    test al, al
    js .up
    test byte [keys + bx], 1    ; a key that repeats is no new hit
    jnz .done
    mov byte [keys + bx], 3
    jmp short .done
.up:
    and byte [keys + bx], 2
.done:
    mov [extended], ah
    mov al, 0x20
    out 0x20, al
    pop ds
    pop bx
    pop ax
    iret

; A write starts a timer for each axis, whose bit stays set for as long as the stick resists.
joystick_time:
    push bx
    push si
    mov cx, ax
    xor bx, bx
    xor si, si
    mov dx, 0x201
    cli
    out dx, al
.poll:
    in al, dx
    mov ah, al
    shr al, 1
    adc bx, 0
    shr al, 1
    adc si, 0
    test ah, 3
    loopnz .poll
    sti
    mov ax, si
    shl eax, 16
    mov ax, bx
    pop si
    pop bx
    o32 ret
