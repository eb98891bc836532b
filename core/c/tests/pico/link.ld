/* As in the Pico SDK's default script, `.time_critical*` is copied to RAM with the data. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 2M
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(reset)

SECTIONS
{
  .text : { LONG(ORIGIN(RAM) + 264K) LONG(reset) *(.text* .rodata*) . = ALIGN(4); } > FLASH
  .data : { data_start = .; *(.time_critical* .data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss : { *(.bss* COMMON) } > RAM
  data_source = LOADADDR(.data);
  /DISCARD/ : { *(.ARM.exidx*) }
}
