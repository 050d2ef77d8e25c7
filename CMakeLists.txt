# The build of everything. The build folder is laid out like an install: bin/ and share/weft/.
cmake_minimum_required(VERSION 3.25)

set(CMAKE_C_COMPILER clang-19 CACHE STRING "Host C compiler")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "Host C++ compiler")
project(weft VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -Wall -Wextra -Wshadow)
add_link_options(-fuse-ld=lld-19)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE}")
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)

set(WEFT_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(WEFT_DATA_DIR "${PROJECT_BINARY_DIR}/share/weft")
set(WEFT_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")

include(cmake/spec.cmake)
include(cmake/targets.cmake)
include(cmake/verilate.cmake)
include(cmake/array.cmake)

foreach(folder translator firmware compiler kernel host sim cli examples bench)
  file(GLOB present CONFIGURE_DEPENDS "${folder}/CMakeLists.txt")
  if(present)
    add_subdirectory(${folder})
  endif()
endforeach()

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)

install(DIRECTORY "${WEFT_DATA_DIR}" DESTINATION share USE_SOURCE_PERMISSIONS)
