// The types that differ between ports, as a tile has them.
#pragma once

#include <cstdint>
#include <weft/host.hpp>
#include <weft/hw.hpp>

#include "translator/rv32.hpp"

namespace weft::kernel {

using Word = std::uint32_t;
namespace backend = vp::rv32;

namespace port {

inline constexpr Word kMaxWorkers = 6;

using weft::HostCall;
// Keeps other threads' host calls out. It nests, and every HostCall takes it.
using HostLock = weft::TileLock;

// A process's registers while it is off its thread. switch.S depends on the order.
struct Context {
  Word r[16];
  Word pc;
  Word statics;
  Word scratch[8];
  Word call;
  Word stack_limit;  // A multiple of 16.
};

// One exchange of words with another tile's receiver, or this tile's. A receiver takes one exchange
// at a time, in order of arrival.
class Link {
 public:
  // Waits for its turn at that tile's receiver.
  explicit Link(Word tile);
  // The receiver's side of the next exchange.
  Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  void send(Word word) const { hw::out_word(end_, word); }
  [[nodiscard]] Word receive() const { return hw::in_word(end_); }
  void send(const void* data, Word bytes) const;
  void receive(void* data, Word bytes) const;

 private:
  hw::End end_;
};

}  // namespace port
}  // namespace weft::kernel
