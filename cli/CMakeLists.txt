# The `weft` command.
add_executable(weft_command
  bench.cpp
  cc.cpp
  as.cpp
  dis.cpp
  main.cpp
  translate.cpp
  program.cpp
  run.cpp)
target_link_libraries(weft_command PRIVATE
  CLI11::CLI11
  weft_bench
  weft_cc
  weft_sim
  weft_vp_tools)
target_compile_definitions(weft_command PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(weft_command PRIVATE -O0)
set_target_properties(weft_command PROPERTIES
  OUTPUT_NAME weft RUNTIME_OUTPUT_DIRECTORY "${WEFT_BIN_DIR}")
install(TARGETS weft_command)

# The command with all that it needs to run.
add_custom_target(weft)
add_dependencies(weft weft_command weft_data)
