// Drives the ports of the Verilated tiles.
#include "tests/tile/tile_model.hpp"

#include "Vbench_board_tile.h"
#include "Vbench_default_tile.h"
#include "tests/net/clocking.hpp"

namespace weft::test {
namespace {

template <typename Rtl>
class VerilatedTile final : public TileModel {
 public:
  VerilatedTile(unsigned label, unsigned tiles, int seed)
      : context_{random_context(seed)}, rtl_{context_.get()} {
    rtl_.label_i = label;
    rtl_.tiles_i = tiles;
  }

  TileOutputs clock(const TileInputs& inputs) override {
    rtl_.rst_ni = !inputs.reset;
    rtl_.time_i = inputs.time;
    rtl_.in_valid_i = inputs.flit.has_value();
    rtl_.in_flit_i = inputs.flit.value_or(spec::Flit{}).pack();
    rtl_.out_credit_i = inputs.credit;
    tick(rtl_);

    TileOutputs outputs{.credit = rtl_.in_credit_o != 0, .idle = rtl_.idle_o != 0};
    if (rtl_.out_valid_o) outputs.flit = spec::Flit::unpack(rtl_.out_flit_o);
    if (rtl_.alarm_o) outputs.alarm = rtl_.alarm_time_o;
    if (rtl_.slot_o) {
      outputs.slot = Slot{.thread = rtl_.slot_thread_o,
                          .stays = rtl_.slot_stays_o != 0,
                          .retires = rtl_.retire_o != 0,
                          .pc = rtl_.retire_pc_o,
                          .instruction = rtl_.retire_instruction_o,
                          .rd = rtl_.retire_rd_o,
                          .value = rtl_.retire_value_o};
    }
    return outputs;
  }

 private:
  std::unique_ptr<VerilatedContext> context_;
  Rtl rtl_;
};

}  // namespace

std::unique_ptr<TileModel> TileModel::make(Configuration tile, unsigned label, unsigned tiles,
                                           int seed) {
  if (tile == Configuration::kBoard) {
    return std::make_unique<VerilatedTile<Vbench_board_tile>>(label, tiles, seed);
  }
  return std::make_unique<VerilatedTile<Vbench_default_tile>>(label, tiles, seed);
}

}  // namespace weft::test
