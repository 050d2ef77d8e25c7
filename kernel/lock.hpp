// Scopes for the kernel lock. Every kernel function expects it held, unless it says otherwise.
#pragma once

#include "kernel/port.hpp"

namespace weft::kernel {

class Locked {
 public:
  Locked() { port::lock(); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() { port::unlock(); }
};

// Around anything that waits. Whatever was read before may have changed by its end.
class Unlocked {
 public:
  Unlocked() { port::unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { port::lock(); }
};

}  // namespace weft::kernel
