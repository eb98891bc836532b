/* The flash map is the same on every board, and fits the smallest (2 MiB). `tinyfauna pack` writes to
   PACK, and owners keep their packs, saves and games across firmware updates, so these never move. */
MEMORY {
    PACK  : ORIGIN = 0x10100000, LENGTH = 256K
    SAVES : ORIGIN = 0x10180000, LENGTH = 8K
    GAMES : ORIGIN = 0x10182000, LENGTH = 496K
}

__pack = ORIGIN(PACK);
__saves = ORIGIN(SAVES);
__games = ORIGIN(GAMES);
__games_end = ORIGIN(GAMES) + LENGTH(GAMES);

/* From the chip's folder: FLASH, RAM, and what its boot ROM looks for. */
INCLUDE chip.x

/* The tick is larger than the 16 KiB flash cache, so what hot-code.txt lists is copied to RAM with .data. */
SECTIONS {
    .ram_text : ALIGN(4) {
        INCLUDE ram-code.x
        *(.text.*aeabi_memcpy* .text.*aeabi_uidivmod*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;

/* A sketch's writer goes round the same 13 KiB of code for each tile and animal. The flash cache has only two
   ways, so an RP2040 keeps that code together, where no part of it pushes another out. */
SECTIONS {
    .drawing : ALIGN(4) {
        INCLUDE flash-code.x
        . = ALIGN(4);
    } > FLASH
} INSERT AFTER .text;

ASSERT(LOADADDR(.ram_text) - ADDR(.ram_text) == LOADADDR(.data) - ADDR(.data),
    "the start-up code copies .data and .ram_text as one, so they must be as far apart in flash as in RAM");
