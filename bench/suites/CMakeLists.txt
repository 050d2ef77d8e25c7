# The host side of `weft bench`.
weft_library(weft_bench
  SOURCES channels.cpp cpu.cpp output.cpp sim.cpp workload.cpp
  LIBRARIES weft_sim)
