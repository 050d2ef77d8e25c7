# Turns RTL modules into C++ libraries, which share one Verilator runtime.
execute_process(COMMAND verilator --getenv VERILATOR_ROOT
  OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

add_library(weft_verilator_runtime STATIC EXCLUDE_FROM_ALL
  "${verilator_root}/include/verilated.cpp" "${verilator_root}/include/verilated_threads.cpp")
target_include_directories(weft_verilator_runtime SYSTEM PUBLIC
  "${verilator_root}/include" "${verilator_root}/include/vltstd")
target_compile_options(weft_verilator_runtime PRIVATE -w -O1)
target_link_libraries(weft_verilator_runtime PUBLIC Threads::Threads)

file(GLOB_RECURSE WEFT_RTL_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rtl/*.sv")

# weft_verilate(NAME TOP module [PARAMETERS Name=value...] [SOURCES file.sv...]
#               [OPTIONS verilator-option...] [OPTIMIZE compiler-option...] [DEPENDS file...])
# Makes the library NAME, with class VNAME in "VNAME.h". Modules are found in rtl/ by file name, and
# SOURCES adds others. Assertions are on. Initial state follows the context's randReset.
function(weft_verilate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TOP" "PARAMETERS;SOURCES;OPTIONS;OPTIMIZE;DEPENDS")
  if(NOT arg_OPTIMIZE)
    set(arg_OPTIMIZE -O1)
  endif()
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  set(script "${PROJECT_SOURCE_DIR}/scripts/verilate")
  set(folder "${PROJECT_BINARY_DIR}/verilated/${name}")
  add_custom_command(
    OUTPUT "${folder}/fast.cpp" "${folder}/slow.cpp" "${folder}/V${name}.h"
           "${folder}/verilated_top.hpp"
    COMMAND "${script}" "${PROJECT_SOURCE_DIR}/rtl" "${WEFT_GENERATED_DIR}" "${folder}" ${arg_TOP}
            --prefix V${name} --assert ${arg_PARAMETERS} ${arg_OPTIONS} ${arg_SOURCES}
    DEPENDS "${script}" weft_spec_files ${WEFT_SPEC_PACKAGES} ${WEFT_RTL_SOURCES} ${arg_SOURCES}
            ${arg_DEPENDS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Verilating ${name}"
    VERBATIM)
  add_library(${name} STATIC EXCLUDE_FROM_ALL "${folder}/fast.cpp" "${folder}/slow.cpp")
  set_source_files_properties("${folder}/fast.cpp" PROPERTIES COMPILE_OPTIONS "-w;${arg_OPTIMIZE}")
  set_source_files_properties("${folder}/slow.cpp" PROPERTIES COMPILE_OPTIONS "-w;-O0")
  target_include_directories(${name} SYSTEM PUBLIC "${folder}")
  target_link_libraries(${name} PUBLIC weft_verilator_runtime)
endfunction()
