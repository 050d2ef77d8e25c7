# What tests of several areas share.
weft_library(weft_test_support SOURCES command.cpp LIBRARIES weft_host_files)
target_compile_definitions(weft_test_support PRIVATE WEFT_COMMAND="${WEFT_BIN_DIR}/weft")
