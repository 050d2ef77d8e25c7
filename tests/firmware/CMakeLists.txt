# Programs on the simulator. Those in plain/ are also built for the host, to compare with.
file(GLOB plain CONFIGURE_DEPENDS plain/*)
set(natives)
foreach(source IN LISTS plain)
  cmake_path(GET source STEM name)
  add_executable(native_${name} "${source}")
  target_compile_options(native_${name} PRIVATE -O0)
  target_link_libraries(native_${name} PRIVATE m)
  list(APPEND natives native_${name})
endforeach()

find_program(OBJDUMP llvm-objdump-19 REQUIRED)
weft_test(firmware_test
  SOURCES cc_test.cpp parallel_test.cpp plain_test.cpp
  LIBRARIES weft_test_support
  DEPENDS weft ${natives})
target_compile_definitions(firmware_test PRIVATE
  NATIVE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" OBJDUMP="${OBJDUMP}")
