# The tools that make programs.
include(vp.cmake)
add_subdirectory(cc)
