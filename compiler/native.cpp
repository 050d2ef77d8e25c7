// Translates a tool on the host, and lists the result.
#include "compiler/native.hpp"

#include <fmt/core.h>

#include <weft/spec/error.hpp>

#include "compiler/rv32_decode.hpp"

namespace weft::vp {

NativeTool translate_tool(const Node& node, std::uint32_t address, std::uint32_t kernel_gate,
                          std::string_view file_name) {
  NativeTool native{{}, {}, address, Bytes(rv32::kMaxImage)};
  Status status = open_tool(node, native.tool);
  if (status == Status::kOk) {
    status = rv32::translate(
        native.tool, {native.memory.data(), rv32::kMaxImage, address, kernel_gate}, native.image);
  }
  if (status == Status::kNoRoom) {
    throw InputError{
        fmt::format("{}: tool {} needs more than the {} bytes that a translation may have",
                    file_name, native.tool.name, rv32::kMaxImage)};
  }
  if (status != Status::kOk)
    throw InputError{fmt::format("{}: {}", file_name, describe(status)->doc)};
  native.memory.resize(native.image.size);
  return native;
}

std::string to_text(const NativeTool& native) {
  const auto& [tool, image, address, memory] = native;
  const std::uint32_t code_start = rv32::code_offset(image);
  const std::uint32_t code_end = image.size - 2 * image.pointer_count;
  std::string text =
      fmt::format("; {}: {} bytes of VP instructions give {} of RV32IMC, in an image of {}\n",
                  tool.name, tool.code_size, code_end - code_start, image.size);
  const auto note = [&](std::uint32_t offset, const std::string& what) {
    text += fmt::format("{:08x}            {}\n", native.address + offset, what);
  };
  for (std::uint32_t i = 0; i < tool.link_count(); ++i) {
    note(i * rv32::kSlotSize, fmt::format("; link to {}", link(tool, i).name));
  }
  if (tool.literal_size != 0) {
    note(tool.link_count() * rv32::kSlotSize,
         fmt::format("; {} bytes of literals", tool.literal_size));
  }
  if (tool.statics_size != 0) {
    note(image.template_offset, fmt::format("; the first {} of {} bytes of statics",
                                            tool.template_size, tool.statics_size));
  }
  for (std::uint32_t at = code_start; at < code_end;) {
    if (at == image.entry) text += "entry:\n";
    const rv32::Native instruction = rv32::decode(std::span{memory}.subspan(at));
    std::string bits;
    for (unsigned i = instruction.size; i-- != 0;) bits += fmt::format("{:02x}", memory[at + i]);
    text +=
        fmt::format("{:08x}  {:8}  {}\n", address + at, bits, to_text(instruction, address + at));
    at += instruction.size;
  }
  return text;
}

}  // namespace weft::vp
