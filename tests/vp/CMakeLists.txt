weft_test(vp_test
  SOURCES assembler_test.cpp command_test.cpp disassembler_test.cpp interpreter_test.cpp
    lifter_test.cpp random_tool.cpp routines_test.cpp support.cpp tile_test.cpp verifier_test.cpp
  LIBRARIES weft_lifter weft_test_support
  DEPENDS weft)
