# The kernel, its system tools and the demo, on the simulator.
weft_test(kernel_test
  SOURCES demo_test.cpp mail_test.cpp process_test.cpp tool_test.cpp
  LIBRARIES weft_test_support weft_translator PNG::PNG
  DEPENDS weft)

add_test(NAME kernel_stacks COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/check_stacks.py"
  $<TARGET_FILE:weft_kernel> "${PROJECT_SOURCE_DIR}/kernel/tile/stacks.h")
