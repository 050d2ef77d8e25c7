// The flat, synthesizable top of mesh:4x4, clocked in every cycle, as a Transport.
#pragma once

#include <memory>

#include "host/transport.hpp"
#include "sim/host_port.hpp"
#include "sim/rtl_engine.hpp"

class VerilatedContext;
class VFlatMesh;

namespace weft::sim {

class FlatArray final : public host::Transport {
 public:
  explicit FlatArray(std::uint32_t start_time);
  ~FlatArray() override;

  void reset() override;
  void send(spec::Flit flit) override { host_.send(flit); }
  std::optional<spec::Flit> receive(host::Cycles deadline) override;
  [[nodiscard]] bool at_rest() const override { return false; }
  [[nodiscard]] host::Cycles now() const override { return now_; }

  void observe(RtlEngine::SlotObserver observer) { observer_ = std::move(observer); }

 private:
  void clock();
  void report_slots() const;

  std::unique_ptr<VerilatedContext> context_;
  std::unique_ptr<VFlatMesh> rtl_;
  HostPort host_{host::Machine{}.link_depth};
  host::Cycles now_ = 0;
  RtlEngine::SlotObserver observer_;
};

}  // namespace weft::sim
