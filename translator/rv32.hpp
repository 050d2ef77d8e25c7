// Verifies a tool and translates it to RV32IMC in one pass. Freestanding and re-entrant.
#pragma once

#include <cstdint>

#include "translator/format.hpp"

namespace weft::vp::rv32 {

// Where a translation goes. The result is laid out as link slots, literals, the template of the
// statics, and code.
struct Target {
  std::uint8_t* memory;       // Aligned to four. All of it may be used as scratch.
  std::uint32_t capacity;     // In bytes.
  std::uint32_t address;      // Of `memory`, as the code will see it.
  std::uint32_t kernel_gate;  // Where TAO goes.
};

// A translated tool. It does not refer to the VPcode, which may be freed once its links are bound.
// Offsets are from the start of the target's memory.
struct Image {
  std::uint32_t size;  // The bytes to keep. The rest of the memory is free again.
  std::uint32_t entry;
  std::uint32_t statics_size;
  std::uint16_t template_offset;
  std::uint16_t template_size;
  std::uint16_t pointer_count;  // The image ends with the places where statics point at statics.
};

constexpr std::uint32_t kSlotSize = 8;
constexpr std::uint32_t kMaxImage = 0xfffc;  // Offsets are kept in 16 bits.

[[nodiscard]] inline std::uint32_t code_offset(const Image& image) {
  return (image.template_offset + image.template_size + 1) & ~1U;
}

// A capacity that suits ordinary code. After Status::kNoRoom, try again with more.
[[nodiscard]] inline std::uint32_t likely_capacity(const Tool& tool) {
  return kSlotSize * tool.link_count() + tool.literal_size + tool.template_size +
         2 * tool.code_size + 2 * tool.label_count + 256;
}

// No part of the image may run unless this returns Status::kOk. Never blocks.
[[nodiscard]] Status translate(const Tool& tool, const Target& target, Image& image);

// Points a link at a tool's entry, or at a stub that will load it. A link may be bound again
// whenever no thread is inside its slot. Calling one that was never bound traps.
void bind(std::uint8_t* memory, std::uint32_t link_index, std::uint32_t entry_address);

// Fills a process's `image.statics_size` bytes at `statics`, which its code will see at `address`.
void init_statics(const std::uint8_t* memory, const Image& image, std::uint8_t* statics,
                  std::uint32_t address);

}  // namespace weft::vp::rv32
