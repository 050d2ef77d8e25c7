/* An image starts with the bounds of its table of scenarios. It must fit a 16 KiB tile. */
ENTRY(_start)
SECTIONS {
  . = 0x10000;
  .scenarios : { LONG(first) LONG(last) first = .; KEEP(*(.scenarios)) last = .; }
  .text : { *(.text .text.*) }
  .data : { *(.rodata* .srodata* .data* .sdata* .sbss* .bss*) }
  .stacks (NOLOAD) : { *(.stacks) }
  ASSERT(. <= 0x14000, "the scenarios do not fit")
}
