# How code for a tile is compiled and linked, for this build and, through tile.cfg, for `weft cc`.
set(picolibc /usr/lib/picolibc/riscv64-unknown-elf)
# No multilib is rv32imc. The few members of this one that hold atomics are replaced in libweft_runtime.a.
set(multilib rv32imac/ilp32)
set(WEFT_PICOLIBC "${picolibc}/lib/${multilib}/libc.a")
file(GLOB WEFT_LIBGCC "/usr/lib/gcc/riscv64-unknown-elf/*/${multilib}/libgcc.a")
file(STRINGS "${PROJECT_SOURCE_DIR}/spec/tile.toml" WEFT_MEMORY_BASE REGEX "^memory_base ")
string(REGEX MATCH "0x[0-9a-f]+" WEFT_MEMORY_BASE "${WEFT_MEMORY_BASE}")

set(WEFT_FIRMWARE_DIR "${WEFT_DATA_DIR}/firmware" CACHE INTERNAL "")
set(WEFT_TILE_FLAGS
  --target=riscv32-unknown-elf -march=rv32imc_zicsr -mabi=ilp32 -Os -gline-tables-only
  -ffunction-sections -fdata-sections -ftls-model=local-exec -fno-exceptions -fnew-alignment=8
  -fno-asynchronous-unwind-tables -fsigned-char -Wno-atomic-alignment
  # Mistakes reach the hardware and trap, instead of being optimised into something else.
  -fno-delete-null-pointer-checks -fno-finite-loops
  -mllvm=-trap-unreachable -mllvm=-no-trap-after-noreturn
  -D__weft__ -D_POSIX_TIMERS -D_POSIX_MONOTONIC_CLOCK
  -nostdlibinc -cxx-isystem/usr/lib/llvm-19/include/wasm32-wasi/c++/v1
  "-idirafter${picolibc}/include"
  CACHE INTERNAL "")

function(weft_compile_for_tile name)
  set(firmware "${PROJECT_SOURCE_DIR}/firmware")
  set_target_properties(${name} PROPERTIES
    COMPILE_OPTIONS "${WEFT_TILE_FLAGS};-isystem${firmware}/system;-Wall;-Wextra;-Wshadow")
  target_include_directories(${name} PRIVATE "${firmware}/include")
  target_link_libraries(${name} PRIVATE weft_spec)
endfunction()

# weft_tile_image(NAME SOURCES file... [OPTIONS flag...])
# The image NAME.elf, linked with the runtime.
function(weft_tile_image name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  add_executable(${name} ${arg_SOURCES})
  weft_compile_for_tile(${name})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  set(script "${WEFT_FIRMWARE_DIR}/tile.ld")
  set_target_properties(${name} PROPERTIES
    SUFFIX .elf
    LINK_DEPENDS "${script};${WEFT_FIRMWARE_DIR}/libweft_runtime.a"
    LINK_OPTIONS "--target=riscv32-unknown-elf;--ld-path=ld.lld-19;-nostdlib;-Wl,--gc-sections;-L${WEFT_FIRMWARE_DIR};-T${script}")
  add_dependencies(${name} weft_firmware)
endfunction()
