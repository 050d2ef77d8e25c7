# The driver behind `weft cc`.
find_program(WEFT_TILE_COMPILER clang-19 REQUIRED)
find_program(WEFT_TILE_LINKER ld.lld-19 REQUIRED)

weft_library(weft_cc SOURCES driver.cpp elf_file.cpp options.cpp refusals.cpp
  LIBRARIES fmt::fmt PkgConfig::libelf)
target_compile_options(weft_cc PRIVATE -O1)
target_compile_definitions(weft_cc PRIVATE
  WEFT_TILE_COMPILER="${WEFT_TILE_COMPILER}" WEFT_TILE_LINKER="${WEFT_TILE_LINKER}")
