// Clocks the flat top beside a host port.
#include "tests/sim/flat_array.hpp"

#include <VFlatMesh.h>

namespace weft::sim {

FlatArray::FlatArray(std::uint32_t start_time) : context_{std::make_unique<VerilatedContext>()} {
  context_->threads(1);
  context_->randReset(2);
  context_->randSeed(1);
  rtl_ = std::make_unique<VFlatMesh>(context_.get());
  rtl_->start_time_i = start_time;
}

FlatArray::~FlatArray() = default;

void FlatArray::reset() {
  Verilated::threadContextp(context_.get());
  rtl_->rst_ni = 0;
  host_.set_reset(true);
  for (unsigned cycle = 0; cycle < Circuit::kResetCycles; ++cycle) clock();
  rtl_->rst_ni = 1;
  host_.set_reset(false);
  now_ = 0;
}

std::optional<spec::Flit> FlatArray::receive(host::Cycles deadline) {
  while (!host_.has_flit() && now_ < deadline) {
    clock();
    if (observer_) report_slots();
  }
  return host_.take();
}

void FlatArray::clock() {
  for (const bool level : {false, true}) {
    rtl_->clk_i = level;
    rtl_->eval();
  }
  host_.clock(now_++);
  const LinkPins pins = host_.link(0);
  rtl_->in_valid_i = *pins.out_valid;
  rtl_->in_flit_i = *pins.out_flit;
  rtl_->out_credit_i = *pins.in_credit;
  *pins.in_valid = rtl_->out_valid_o;
  *pins.in_flit = rtl_->out_flit_o;
  *pins.out_credit = rtl_->in_credit_o;
}

void FlatArray::report_slots() const {
  for (unsigned tile = 0; tile < std::size(rtl_->slot_o); ++tile) {
    if (rtl_->slot_o[tile] == 0) continue;
    observer_(now_, tile,
              {.thread = rtl_->slot_thread_o[tile],
               .retires = rtl_->retire_o[tile] != 0,
               .rd = rtl_->retire_rd_o[tile],
               .pc = rtl_->retire_pc_o[tile],
               .instruction = rtl_->retire_instruction_o[tile],
               .value = rtl_->retire_value_o[tile]});
  }
}

}  // namespace weft::sim
