/* The layout that the lifter reads: one section each of code, constants and statics. */
SECTIONS {
  . = 0x100000;
  .text : { *(.text .text.*) }
  .rodata : ALIGN(8) { *(.srodata .srodata.* .rodata .rodata.*) }
  /* Scalars come first, where a short offset reaches them. Zeros cost no room in a tool. */
  .data : ALIGN(8) { *(.sdata .sdata.* .sbss .sbss.* .data .data.* .bss .bss.*) }
  .init_array : { KEEP(*(.init_array .init_array.*)) }
  ASSERT(SIZEOF(.init_array) == 0, "static constructors cannot be lifted")
  /DISCARD/ : { *(.eh_frame) }
}
