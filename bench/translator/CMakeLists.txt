# What the translator suite compares, in share/weft/bench/translator: each program of the mix as
# VPcode and as bare RV32IMC, and the translator as a tile holds it.
set(folder "${WEFT_DATA_DIR}/bench/translator")
weft_copy_data(weft_bench_translator_driver TO bench/translator FILES native.c)
set(products "${folder}/driver.vp")
set(includes "${WEFT_DATA_DIR}/include")
file(MAKE_DIRECTORY "${folder}")
add_custom_command(OUTPUT "${folder}/driver.vp"
  COMMAND weft_vpasm "${CMAKE_CURRENT_SOURCE_DIR}/driver.asm" "${folder}/driver.vp" "${includes}"
  DEPENDS weft_vpasm driver.asm weft_system_tools "${includes}/tao.inc" "${includes}/numbers.inc"
  COMMENT "Assembling driver.asm" VERBATIM)

# Links tile objects with nothing else, and keeps just the bytes that a tile would load.
function(add_bare_image name objects)
  add_custom_command(OUTPUT "${folder}/${name}.bin"
    COMMAND ld.lld-19 --oformat=binary -T "${WEFT_LIFT_SCRIPT}" ${ARGN}
      "$<TARGET_OBJECTS:${objects}>" -o "${folder}/${name}.bin"
    DEPENDS ${objects} "$<TARGET_OBJECTS:${objects}>"
    COMMENT "Linking ${name}.bin" COMMAND_EXPAND_LISTS VERBATIM)
  set(products ${products} "${folder}/${name}.bin" PARENT_SCOPE)
endfunction()

add_library(weft_bare_translator OBJECT ${WEFT_TRANSLATOR_SOURCES})
weft_compile_for_tile(weft_bare_translator)
# As in the kernel, gp reaches the tables.
add_bare_image(translator weft_bare_translator -e 0 --relax-gp
  "--defsym=__global_pointer$=ADDR(.rodata)")

file(GLOB sources CONFIGURE_DEPENDS ../mix/*.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_library(weft_native_${name} OBJECT "${source}")
  weft_compile_for_tile(weft_native_${name})
  target_compile_options(weft_native_${name} PRIVATE -O2)
  add_bare_image(${name} weft_native_${name} --gc-sections -e mix_round)

  weft_liftable(weft_liftable_${name} SOURCES "${source}" OPTIONS -O2)
  weft_lifted_tool("${folder}/${name}.vp" NAME MIX ENTRY mix_round STACK 0 FROM weft_liftable_${name})
  list(APPEND products "${folder}/${name}.vp")
endforeach()

add_custom_target(weft_bench_translator DEPENDS ${products})
add_dependencies(weft_data weft_bench_translator)
