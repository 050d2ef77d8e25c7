# Every folder here with a CMakeLists.txt is an area of tests.
find_package(GTest CONFIG REQUIRED)

file(GLOB areas CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
