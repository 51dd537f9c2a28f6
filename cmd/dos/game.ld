/* An EXE with two segments that both start at 0: the code, and the data with the stack on top. */
ENTRY(start)
STACK_BYTES = 4096;
SECTIONS {
    .header 0 : AT(0) {
        SHORT(0x5A4D)
        SHORT(file_bytes % 512)
        SHORT((file_bytes + 511) / 512)
        SHORT(0) /* relocations */
        SHORT(2) /* paragraphs in this header */
        SHORT((0x10000 - SIZEOF(.data)) / 16 + 1) /* the least memory past the file */
        SHORT(0xFFFF)                             /* and the most */
        SHORT(SIZEOF(.text) / 16) /* SS */
        SHORT(0xFFF0)             /* SP */
        SHORT(0)
        SHORT(start) /* IP */
        SHORT(0)     /* CS */
        SHORT(28)    /* where relocations would be */
        SHORT(0)
        LONG(0)
    }
    .text 0 : AT(32) { *(.text .text.*) . = ALIGN(16); }
    /* Nothing lies at the null pointer. */
    .data 0 : AT(32 + SIZEOF(.text)) { LONG(0) *(.rodata .rodata.* .data .data.*) }
    .bss : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; }
    /DISCARD/ : { *(*) }
    file_bytes = 32 + SIZEOF(.text) + SIZEOF(.data);
    ASSERT(SIZEOF(.text) <= 0x10000, "the code is over 64 KB")
    ASSERT(bss_end + STACK_BYTES <= 0x10000, "the data leaves no room for the stack")
}
