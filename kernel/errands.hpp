// What kernels ask of each other. The receiver answers errands, and never starts one or waits for
// memory, so every errand ends. The courier runs those that no process is waiting for.
#pragma once

#include <weft/spec/kernel.hpp>

#include "kernel/lock.hpp"
#include "kernel/port.hpp"

namespace weft::kernel {

using spec::Errand;

// The asking side of one errand. The lock is released for as long as it lives.
class Request : Unlocked, public port::Link {
 public:
  Request(Word tile, Errand errand);
};

// Has the courier look for work. Never waits.
void alert_courier();

}  // namespace weft::kernel
