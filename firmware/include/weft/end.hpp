// Ownership of one hardware channel end.
#pragma once

#include <weft/hw.hpp>

#include <utility>

namespace weft {

// Sole owner of a channel end. Freeing it closes its link, after what was sent has left.
class End {
 public:
  // Owns nothing, as after a move. Using it traps.
  End() = default;
  End(End&& other) noexcept : handle_{std::exchange(other.handle_, hw::End::kNone)} {}
  End& operator=(End&& other) noexcept {
    const End old{std::exchange(handle_, std::exchange(other.handle_, hw::End::kNone))};
    return *this;
  }
  ~End() {
    if (handle_ != hw::End::kNone) hw::free(handle_);
  }

  // A closed end. Fails if the tile has none left.
  [[nodiscard]] static End allocate() { return End{allocate_handle()}; }
  [[nodiscard]] static hw::End allocate_handle();

  [[nodiscard]] hw::End handle() const { return handle_; }

  // Carries an end, with its unread words, over the channel `link`. Its peer pauses from `depart`
  // until `arrive`.
  static void depart(hw::End link, End end);
  [[nodiscard]] static End arrive(hw::End link);

 private:
  explicit End(hw::End handle) : handle_{handle} {}

  hw::End handle_ = hw::End::kNone;
};

namespace detail {

// Links two closed ends of this tile.
void link(hw::End listener, hw::End claimant);

}  // namespace detail
}  // namespace weft
