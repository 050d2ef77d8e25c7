// Clock and reset for Verilated models that start from random state.
#pragma once

#include <verilated.h>

#include <memory>

namespace weft::test {

inline std::unique_ptr<VerilatedContext> random_context(int seed) {
  auto context = std::make_unique<VerilatedContext>();
  context->threads(1);
  context->randReset(2);
  context->randSeed(seed);
  return context;
}

void tick(auto& model) {
  for (const bool level : {false, true}) {
    model.clk_i = level;
    model.eval();
  }
}

void reset(auto& model) {
  model.rst_ni = 0;
  tick(model);
  model.rst_ni = 1;
}

}  // namespace weft::test
