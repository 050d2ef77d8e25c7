// A program on a simulated machine, booted and ready to run.
#pragma once

#include "host/image.hpp"
#include "host/machine.hpp"
#include "host/services/services.hpp"
#include "host/session.hpp"
#include "sim/rtl_engine.hpp"

namespace weft::sim {

// The image and the console must outlive it.
struct Simulation {
  Simulation(const host::Machine& machine, const EngineOptions& options, const host::Image& image,
             const host::Environment& environment, host::Console& console,
             host::Session::Loading loading = host::Session::Loading::kFastest)
      : services{machine, environment, console},
        engine{machine, options},
        session{engine, machine.tiles(), image, services, loading} {}

  host::Services services;
  RtlEngine engine;
  host::Session session;
};

}  // namespace weft::sim
