// A client of one tile's control endpoint (docs/tile.md).
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>
#include <weft/spec/packet.hpp>
#include <weft/spec/tile.hpp>

#include "host/node.hpp"

namespace weft::host {

// A call with a result runs the machine until it has that, and throws std::runtime_error if the
// tile does not answer. The others return at once, and take effect in order. Reset ends the link.
class Control {
 public:
  Control(Node& node, unsigned tile);

  [[nodiscard]] unsigned tile() const { return tile_; }

  // Waits until the tile has granted the host's claim.
  void await_link();

  spec::Features describe();
  void write(std::uint32_t address, std::span<const std::uint32_t> words);
  std::vector<std::uint32_t> read(std::uint32_t address, std::uint32_t words);

  std::uint32_t get(unsigned thread, unsigned register_number);
  std::uint32_t get(unsigned thread, spec::Hidden hidden);
  void put(unsigned thread, unsigned register_number, std::uint32_t value);
  void put(unsigned thread, spec::Hidden hidden, std::uint32_t value);

  void start(unsigned thread, std::uint32_t pc);

  // Sets which threads are to park; they do so a few cycles later.
  spec::ThreadSets halt(std::uint32_t thread_mask);

  // Asks to be told when a thread parks. Any other request cancels this.
  void watch();
  // What watch() asked for, if it has arrived.
  std::optional<spec::ThreadSets> take_news();

  // Waits until every request so far, but a watch, has been carried out.
  void settle();

 private:
  void post(spec::Request request, std::uint32_t a = 0, std::uint32_t b = 0);
  void post_ignoring_reply(spec::Request request, std::uint32_t a, std::uint32_t b);
  std::vector<std::uint32_t> await_reply(std::size_t words = 1);
  void await(const std::function<bool()>& done);
  void drop_ignored_replies();

  Node& node_;
  unsigned tile_;
  std::size_t replies_to_ignore_ = 0;
  bool watching_ = false;
};

}  // namespace weft::host
