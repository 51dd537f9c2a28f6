/* DOS's files and exit, and a little text. */
#include "player.h"

enum { DOS = 0x21, STANDARD_OUTPUT = 1 };

/* What DOS leaves in ax, or -1. */
static int call_dos(uint16_t function, int file, size_t count, uint16_t dx) {
    struct registers registers = {
        .ax = function, .bx = (uint16_t)file, .cx = (uint16_t)count, .dx = dx};
    call_interrupt(DOS, &registers);
    return registers.flags & CARRY ? -1 : registers.ax;
}

void leave(int status) {
    video_close();
    handlers_remove();
    for (;;) {
        call_dos((uint16_t)(0x4C00 | status), 0, 0, 0);
    }
}

/* DOS cannot send standard error to a file, so a batch file would lose the reason there. */
void fail(int status, const char *const *words) {
    video_close();
    for (; *words; words++) {
        print(*words);
    }
    print("\r\n");
    leave(status);
}

void print(const char *text) {
    /* A write of nothing would cut a file short. */
    if (*text) {
        call_dos(0x4000, STANDARD_OUTPUT, text_length(text), NEAR(text));
    }
}

void far_read(void *to, uint32_t from, size_t size) {
    far_copy(FAR_OF(to), from, size);
}

int file_open(const char *name) {
    return call_dos(0x3D00, 0, 0, NEAR(name));
}

bool file_seek(int file, uint32_t offset) {
    return call_dos(0x4200, file, offset >> 16, (uint16_t)offset) >= 0;
}

size_t file_read(int file, void *to, size_t size) {
    const int count = call_dos(0x3F00, file, size, NEAR(to));
    return (size_t)MOST(count, 0);
}

int file_create(const char *name) {
    const int file = call_dos(0x3C00, 0, 0, NEAR(name));
    if (file == NO_FILE) {
        FAIL(STATUS_FAULT, name, " cannot be written.");
    }
    return file;
}

void file_write(int file, const void *from, size_t size) {
    if (size && call_dos(0x4000, file, size, NEAR(from)) != (int)size) {
        FAIL(STATUS_FAULT, "A file cannot be written. Is the disk full?");
    }
}

void file_close(int file) {
    call_dos(0x3E00, file, 0, 0);
}

size_t text_length(const char *text) {
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_is(const char *text, const char *word) {
    for (; *word; text++, word++) {
        if (lower(*text) != lower(*word)) {
            return false;
        }
    }
    return !*text;
}

const char *text_of(uint32_t number, uint32_t base, int digits) {
    static char text[12];
    char *first = text + sizeof text - 1;
    for (; number || digits > 0; number /= base, digits--) {
        *--first = "0123456789abcdef"[number % base];
    }
    return first;
}

uint32_t text_number(const char *text) {
    uint32_t number = 0;
    for (; *text >= '0' && *text <= '9' && number < 100000000; text++) {
        number = number * 10 + (uint32_t)(*text - '0');
    }
    return *text ? 0 : number;
}
