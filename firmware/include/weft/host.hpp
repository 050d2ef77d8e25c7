// Calls to the host's services, which spec/services.toml lists. Needs no C library.
#pragma once

#include <weft/spec/services.hpp>
#include <weft/tile.hpp>

#include <cstddef>
#include <cstdint>

namespace weft {

using spec::Service;

// One exchange with the host. It holds the tile's lock for as long as it lives, and its thread
// makes no other call meanwhile.
class HostCall {
 public:
  // Sends the request and waits for the start of the reply.
  explicit HostCall(Service service, hw::Word a = 0, hw::Word b = 0, hw::Word c = 0,
                    const void* payload = nullptr, std::size_t bytes = 0);
  // Discards the rest of the reply.
  ~HostCall();

  // If negative, minus a spec::ServiceError.
  [[nodiscard]] std::int32_t result() const { return result_; }
  // The bytes of the reply's payload that are still unread.
  [[nodiscard]] std::size_t size() const { return unread_; }
  // Takes the next `bytes`, at most size(). Every read but the last takes whole words.
  void read(void* buffer, std::size_t bytes);

 private:
  TileLock lock_;
  std::int32_t result_;
  std::size_t unread_;
};

// Ends the run at once, with no destructors and no flushing.
[[noreturn]] void exit_now(int status);

}  // namespace weft
