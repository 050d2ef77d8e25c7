set(programs programs/ledger.c programs/words.c)
weft_liftable(vp_test_programs SOURCES ${programs} programs/thread_local.c OPTIONS -O2)
set(lifted)
foreach(name ledger words)
  list(APPEND lifted "${CMAKE_CURRENT_BINARY_DIR}/${name}.vp")
  weft_lifted_tool("${CMAKE_CURRENT_BINARY_DIR}/${name}.vp"
    NAME LIFTED ENTRY ${name} STACK 1024 FROM vp_test_programs)
endforeach()
weft_link_for_lifting("${CMAKE_CURRENT_BINARY_DIR}/unliftable.elf" whose_turn vp_test_programs)
add_custom_target(vp_test_lifted DEPENDS ${lifted} unliftable.elf)

weft_test(vp_test
  SOURCES assembler_test.cpp command_test.cpp disassembler_test.cpp interpreter_test.cpp
    lifter_test.cpp random_tool.cpp routines_test.cpp support.cpp tile_test.cpp verifier_test.cpp
    version1_test.cpp ${programs}
  LIBRARIES weft_lifter weft_test_support
  DEPENDS weft vp_test_lifted)
target_compile_definitions(vp_test PRIVATE WEFT_LIFTED_DIR="${CMAKE_CURRENT_BINARY_DIR}")
