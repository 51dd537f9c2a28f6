"""Runs the 6502 line reader of a streamed nes build in sim65."""

import struct
import subprocess

MAIN = """
#include <unistd.h>
extern unsigned char ledge_line[];
void __fastcall__ fetch(unsigned line);
void __fastcall__ idle(unsigned line);
static void __fastcall__ (*const calls[])(unsigned) = {idle, fetch};
int main(void) {
    static unsigned request[3];
    while (read(0, request, sizeof request) == sizeof request) {
        calls[request[0]](request[1]);
        write(1, ledge_line, request[2]);
    }
    return 0;
}
"""
GLUE = """
        .export _fetch, _idle, ledge_line, _ledge_line := ledge_line
        .import ledge_fetch_line
        .importzp ledge_src
        .constructor point
        .bss
        .res {skew}
ledge_line: .res 255
        .rodata
stream: .incbin "{stream}"
        .segment "ONCE"
point:  lda #<stream
        sta ledge_src
        lda #>stream
        sta ledge_src+1
        rts
        .code
_fetch: jmp ledge_fetch_line
_idle:  jmp :+
:       rts
        .res {skew}
"""
RTS_CYCLES = 6


class LineReader:
    """`skew` moves the code, the stream and the buffer within their pages."""

    def __init__(self, folder, build, stream, length, skew=0):
        self.program, self.length = folder / "lines.sim", length
        (folder / "main.c").write_text(MAIN)
        (folder / "glue.s").write_text(GLUE.format(stream=build / stream, skew=skew))
        for name in ("ledge_strips6502.s", "ledge_args6502.s"):
            (folder / name).write_bytes((build / name).read_bytes())
        sources = ["main.c", "glue.s", "ledge_strips6502.s", "ledge_args6502.s"]
        command = ["cl65", "-t", "sim6502", "-m", "lines.map", "-o", self.program, *sources]
        subprocess.run(command, cwd=folder, check=True)
        self.idle_cycles = self.run([0], False)[1]

    def run(self, lines, really=True):
        requests = b"".join(struct.pack("<3H", really, line, self.length) for line in lines)
        out = subprocess.run(
            ["sim65", "-c", self.program], input=requests, capture_output=True, check=True
        ).stdout
        size = len(lines) * self.length
        return out[:size], int(out[size:].split()[0])

    def fetch(self, lines):
        cells = self.run(lines)[0]
        return [list(cells[i : i + self.length]) for i in range(0, len(cells), self.length)]

    def cycles(self, line):
        return self.run([line])[1] - self.idle_cycles + RTS_CYCLES
