/* The flash map is the same on every board, and fits the smallest (2 MiB). `tinyfauna pack` writes to
   PACK, and owners keep their packs and saves across firmware updates, so these two never move. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 1024K - 0x100
    PACK  : ORIGIN = 0x10100000, LENGTH = 256K
    SAVES : ORIGIN = 0x10180000, LENGTH = 8K
    RAM   : ORIGIN = 0x20000000, LENGTH = 264K
}

__pack = ORIGIN(PACK);
__saves = ORIGIN(SAVES);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .vector_table;

/* The tick is larger than the 16 KiB flash cache, so what hot-code.txt lists is copied to RAM with .data. */
SECTIONS {
    .ram_text : ALIGN(4) {
        INCLUDE hot-code.x
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;

ASSERT(LOADADDR(.ram_text) - ADDR(.ram_text) == LOADADDR(.data) - ADDR(.data),
    "the start-up code copies .data and .ram_text as one, so they must be as far apart in flash as in RAM");

/* The HAL's `disable-intrinsics` keeps the boot ROM out of ordinary code, so that every instruction of a
   frame is in the image. It also gives up the hardware divider, which these lines take back. */
EXTERN(_rphal_unsigned_divmod _rphal_signed_divmod);
__aeabi_uidiv = _rphal_unsigned_divmod;
__aeabi_uidivmod = _rphal_unsigned_divmod;
__aeabi_idiv = _rphal_signed_divmod;
__aeabi_idivmod = _rphal_signed_divmod;
