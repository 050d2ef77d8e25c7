# The tools that make programs.
include(vp.cmake)
