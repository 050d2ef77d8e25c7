# Makes VPcode tools from C and C++ during the build.

# The RV32E calling convention, with as many registers as VP has: x16, x17 and x28 stand in for
# zero, gp and tp. Compressed instructions make the compiler favour the registers that compress.
set(flags --target=riscv32-unknown-elf -march=rv32imc -mabi=ilp32e -mno-relax -mcmodel=medlow
  -ffunction-sections -fdata-sections -fno-exceptions -fno-asynchronous-unwind-tables -fsigned-char
  -fno-delete-null-pointer-checks -fno-finite-loops -Wall -Wextra -Wshadow)
foreach(number 18 19 20 21 22 23 24 25 26 27 29 30 31)
  list(APPEND flags -ffixed-x${number})
endforeach()
set(WEFT_LIFT_FLAGS ${flags} CACHE INTERNAL "")
set(WEFT_LIFT_SCRIPT "${CMAKE_CURRENT_LIST_DIR}/lift.ld" CACHE INTERNAL "")

# weft_liftable(NAME SOURCES file... OPTIONS flag...)
function(weft_liftable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  add_library(${name} OBJECT ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS "${WEFT_LIFT_FLAGS};${arg_OPTIONS}")
  target_link_libraries(${name} PRIVATE weft_spec)
endfunction()

# A rule that links a function of a liftable, and all that it reaches.
function(weft_link_for_lifting elf entry liftable)
  add_custom_command(OUTPUT "${elf}"
    COMMAND ld.lld-19 --emit-relocs --no-relax --gc-sections -T "${WEFT_LIFT_SCRIPT}"
      -e ${entry} "$<TARGET_OBJECTS:${liftable}>" -o "${elf}"
    DEPENDS ${liftable} "$<TARGET_OBJECTS:${liftable}>" "${WEFT_LIFT_SCRIPT}"
    COMMENT "Linking ${entry} for lifting" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# weft_lifted_tool(FILE NAME tool ENTRY function STACK bytes FROM liftable)
function(weft_lifted_tool file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;ENTRY;STACK;FROM" "")
  cmake_path(GET file STEM stem)
  cmake_path(GET file PARENT_PATH folder)
  set(elf "${CMAKE_CURRENT_BINARY_DIR}/${stem}.lift.elf")
  weft_link_for_lifting("${elf}" ${arg_ENTRY} ${arg_FROM})
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND weft_lift "${elf}" "${file}" ${arg_NAME} ${arg_STACK}
    DEPENDS weft_lift "${elf}"
    COMMENT "Lifting ${stem}.vp" VERBATIM)
endfunction()
