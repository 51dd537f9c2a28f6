/* What passes between engine6502_rig.c and the program in sim65.
 *
 * In: memory from WIRE_CELLS to WIRE_END, how many frames apart to hash (0 to only play), and a pad
 * for each frame. Out, unless it only plays: the address of each field, of BSS and BSS's size; then
 * the zero page and BSS after the start and after each frame; and at last the cells. A level that
 * has ended starts again instead of playing a frame. */
#ifndef LEDGE_TESTS_SIM65_ENGINE6502_WIRE_H
#define LEDGE_TESTS_SIM65_ENGINE6502_WIRE_H

#define WIRE_CELLS 0x6000U
#define WIRE_SET 0x8000U
#define WIRE_LEVEL 0x9635U
#define WIRE_END 0xFF00U

#endif
