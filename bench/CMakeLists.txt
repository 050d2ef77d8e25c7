# The benchmarks: their tile programs, and the host side of `weft bench`.
add_subdirectory(suites)
