# The assembler, the disassembler and the lifter.
weft_library(weft_vp_tools
  SOURCES assembler.cpp encoder.cpp vp_file.cpp
    vpasm/blocks.cpp vpasm/code.cpp vpasm/preprocessor.cpp vpasm/symbols.cpp vpasm/tokens.cpp
  LIBRARIES weft_translator weft_host_files fmt::fmt)
# None of it is hot, and this halves the time to compile it.
target_compile_options(weft_vp_tools PRIVATE -O1)

add_executable(weft_vpasm vpasm_main.cpp)
target_link_libraries(weft_vpasm PRIVATE weft_vp_tools)
