# VPcode on the host. A tile compiles WEFT_TRANSLATOR_SOURCES for itself.
set(freestanding format.cpp rv32.cpp rv32_emit.cpp)
weft_library(weft_translator
  SOURCES ${freestanding} arithmetic.cpp interpreter.cpp listing.cpp verifier.cpp)

list(TRANSFORM freestanding PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set(WEFT_TRANSLATOR_SOURCES ${freestanding} CACHE INTERNAL "")
