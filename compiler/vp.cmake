# The assembler, the disassembler and the lifter.
weft_library(weft_vp_tools
  SOURCES assembler.cpp disassembler.cpp encoder.cpp native.cpp rv32_decode.cpp vp_file.cpp
    vpasm/blocks.cpp vpasm/code.cpp vpasm/preprocessor.cpp vpasm/symbols.cpp vpasm/tokens.cpp
  LIBRARIES weft_translator fmt::fmt)
# None of it is hot, so it is compiled for a quick build.
target_compile_options(weft_vp_tools PRIVATE -O1)

add_executable(weft_vpasm "${PROJECT_SOURCE_DIR}/cli/standalone/vpasm.cpp")
target_link_libraries(weft_vpasm PRIVATE weft_vp_tools weft_host_files)

weft_library(weft_lifter SOURCES lifter.cpp lift/program.cpp LIBRARIES weft_vp_tools PkgConfig::libelf)
target_compile_options(weft_lifter PRIVATE -O1)
add_executable(weft_lift "${PROJECT_SOURCE_DIR}/cli/standalone/lift.cpp")
target_link_libraries(weft_lift PRIVATE weft_lifter weft_host_files)
include(lift/lift.cmake)

# One tool in share/weft/tools/VP for each routine instruction.
weft_liftable(weft_routine_objects SOURCES "${PROJECT_SOURCE_DIR}/translator/routines/routines.cpp"
  OPTIONS -O2 -ffreestanding)
file(STRINGS "${PROJECT_SOURCE_DIR}/spec/vp.toml" rows REGEX "group = \"routine\"")
string(REGEX MATCHALL "name = \"[a-z.]+" names "${rows}")
list(TRANSFORM names REPLACE "^.*\"" "")
set(tools)
foreach(name IN LISTS names)
  string(REPLACE "." "_" entry "vp_${name}")
  string(REPLACE "." "" tool "VP/${name}")
  string(TOUPPER "${tool}" tool)
  list(APPEND tools "${WEFT_DATA_DIR}/tools/${tool}.vp")
  weft_lifted_tool("${WEFT_DATA_DIR}/tools/${tool}.vp"
    NAME ${tool} ENTRY ${entry} STACK 0 FROM weft_routine_objects)
endforeach()
add_custom_target(weft_routines DEPENDS ${tools})
add_dependencies(weft_data weft_routines)
