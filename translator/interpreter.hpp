// The reference interpreter: one VP process, written for plainness and not for speed. It shares
// only the instruction table with the translator, and does floating point with the host's.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "translator/listing.hpp"

namespace weft::vp {

// The program trapped, broke a rule of the machine, or ran for too long.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Interpreter {
 public:
  struct Environment {
    // Gives a verified tool, or null if there is none of that name.
    std::function<const Node*(const std::string& name)> find_tool{};
    std::function<void(Interpreter& process, std::uint32_t number)> kernel_call{};
    std::uint32_t stack_size = 1U << 16U;
  };

  // Loads a verified tool and all that it imports, and sets up its statics and the stack.
  Interpreter(const Node& tool, Environment environment);

  // Calls the tool with the registers as they stand, until it returns. Throws Fault.
  void call(std::uint64_t max_steps);

  // Throws Fault unless the bytes are all literals, all statics or all stack.
  std::span<std::uint8_t> memory(std::uint32_t address, std::uint32_t size);
  [[nodiscard]] const std::vector<std::uint8_t>& statics() const { return regions_[kStaticRegion]; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  std::array<std::uint32_t, kRegisterCount> registers{};

 private:
  // An address's top four bits are its region. In code, the rest is an instruction's index.
  enum Region : std::uint8_t { kNowhere, kLiteralRegion, kStaticRegion, kStackRegion, kCodeRegion };
  static constexpr unsigned kRegionShift = 28;
  static constexpr std::uint32_t start_of(Region region) {
    return std::uint32_t{region} << kRegionShift;
  }

  // Returns the address of its entry.
  std::uint32_t load(const Node& node, bool is_first);
  std::uint32_t import(const std::string& name);
  void step(const Instruction& instruction);
  void transfer(const Instruction& instruction);
  void access(const Instruction& instruction);
  void jump(std::uint32_t address);
  [[nodiscard]] std::uint64_t get(unsigned index, bool pair = false) const;
  void set(unsigned index, std::uint64_t value, bool pair = false);

  Environment environment_;
  std::map<std::string, std::uint32_t> entries_;
  // Linked: every target is an address, and each call has been spelt out as its three steps.
  std::vector<Instruction> code_;
  std::array<std::vector<std::uint8_t>, kCodeRegion> regions_;
  std::uint32_t entry_ = 0;
  std::size_t next_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace weft::vp
