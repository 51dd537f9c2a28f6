; The least of an NES game that calls both 6502 decoders, to show that they link into one.

        .import ledge_unpack_rle, ledge_unpack_lz2d

        .segment "STARTUP"
        jsr ledge_unpack_rle
        jsr ledge_unpack_lz2d

        .segment "HEADER"
        .segment "VECTORS"
        .segment "CHARS"
