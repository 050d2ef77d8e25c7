/* A peer starts at address 0, and its stack takes the top 2 KiB of its 16. */
MEMORY { ram : ORIGIN = 0, LENGTH = 14K }
SECTIONS { .image : { KEEP(*(.start)) *(.text* .rodata* .srodata* .data* .sdata*) } > ram }
