// Tiles on a rough network, booted and inspected through their control endpoints alone.
#pragma once

#include <deque>
#include <string>

#include "host/control.hpp"
#include "host/files.hpp"
#include "host/image.hpp"
#include "tests/tile/rough_network.hpp"

namespace weft::test {

inline constexpr Configuration kConfigurations[] = {Configuration::kDefault, Configuration::kBoard};

class Bench {
 public:
  Bench(Configuration tile, unsigned tiles, int seed)
      : network_{tile, tiles, seed}, node_{network_, tiles} {
    node_.reset();
    for (unsigned label = 0; label < tiles; ++label) controls_.emplace_back(node_, label);
    for (auto& control : controls_) control.await_link();
  }

  void load(const host::Image& image) {
    for (auto& control : controls_) control.write(image.contents().address, image.contents().words);
    for (auto& control : controls_) control.settle();
  }

  // True if the machine comes to rest within that many cycles.
  bool run(host::Cycles cycles = 1'000'000) {
    const host::Cycles deadline = network_.now() + cycles;
    while (node_.receive(deadline)) {
    }
    return network_.at_rest();
  }

  host::Control& control(unsigned tile = 0) { return controls_[tile]; }
  RoughNetwork& network() { return network_; }

 private:
  RoughNetwork network_;
  host::Node node_;
  std::deque<host::Control> controls_;
};

}  // namespace weft::test
