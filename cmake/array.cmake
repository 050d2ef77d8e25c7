# weft_verilate_array(NAME MACHINE name [SETTINGS key=number...] [OPTIMIZE -On])
# As weft_verilate, for the flat top that is synthesised: rtl/weft_array.sv, set up for one machine.
function(weft_verilate_array name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MACHINE;OPTIMIZE" "SETTINGS")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}_source")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${folder}/weft_machine.sv"
    COMMAND weft_array_source ${arg_MACHINE} "${folder}/weft_machine.sv" ${arg_SETTINGS}
    DEPENDS weft_array_source
    COMMENT "Labelling ${arg_MACHINE}"
    VERBATIM)
  weft_verilate(${name} TOP weft_machine SOURCES "${folder}/weft_machine.sv"
    OPTIMIZE ${arg_OPTIMIZE})
endfunction()
