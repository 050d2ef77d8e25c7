// The switch of stacks. An interrupt handler may move thread 0's limit, so none may come between
// reading the limit and leaving the stack.
#include "firmware/runtime/stack.hpp"

namespace weft::runtime {

[[gnu::naked]] void call_on_stack(void* /*argument*/, void (* /*function*/)(void*),
                                  hw::Word /*limit*/, hw::Word /*top*/) {
  asm("csrrci t0, mstatus, %1\n"
      "csrrw t1, %0, zero\n"
      "sw ra, -4(a3)\n"
      "sw sp, -8(a3)\n"
      "sw t1, -12(a3)\n"
      "addi sp, a3, -16\n"
      "csrw %0, a2\n"
      "csrw mstatus, t0\n"
      "jalr a1\n"
      "csrrci t0, mstatus, %1\n"
      "lw ra, 12(sp)\n"
      "lw t1, 4(sp)\n"
      "csrw %0, t1\n"
      "lw sp, 8(sp)\n"  // A load is not checked against the limit.
      "csrw mstatus, t0\n"
      "ret"
      :
      : "i"(spec::Csr::kStackLimit), "i"(hw::kInterruptEnable));
}

}  // namespace weft::runtime
