// What the tests of VPcode share.
#include "tests/vp/support.hpp"

#include <weft/spec/error.hpp>

#include "compiler/assembler.hpp"

namespace weft::vp::testing {

Bytes assemble_text(std::string_view source) {
  return assemble(source, "t.asm", {host::read_file, {WEFT_DATA_DIR "/include"}});
}

Bytes assemble_tool(std::string_view body) {
  return assemble_text("tool 'T'\n" + std::string{body} + "\ntoolend\n");
}

Bytes read_vp_file(const std::filesystem::path& path) {
  return verified_file(host::read_file(path), path.string());
}

std::string refusal(std::string_view source) {
  try {
    assemble_text(source);
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

const Node& routine_tool(const std::string& name) {
  static std::map<std::string, Bytes> files;
  if (!files.contains(name)) files[name] = read_vp_file(WEFT_DATA_DIR "/tools/" + name + ".vp");
  return *first_node(files[name].data());
}

Interpreted interpret(const Bytes& file) {
  static const Bytes kWrite = assemble_text("tool 'LIB/WRITE'\n tao 0\n ret\ntoolend");
  Interpreted result;
  const auto find_tool = [&](const std::string& name) {
    const auto found = find_tools(name == "LIB/WRITE" ? kWrite : file, name);
    return found.empty() ? nullptr : found.front();
  };
  const auto write = [&](Interpreter& process, std::uint32_t /*number*/) {
    const auto bytes = process.memory(process.registers[0], process.registers[1]);
    result.output.append(bytes.begin(), bytes.end());
  };
  Interpreter process{*find_tools(file).front(), {find_tool, write}};
  process.call(10'000'000);
  result.registers = process.registers;
  return result;
}

test::Result run_on_tile(const Bytes& file) {
  const test::Workspace workspace;
  workspace.write("t.vp", as_contents(file));
  return workspace.weft({"run", "t.vp", "--machine", "mesh:1x1", "--max-cycles", "20000000"});
}

std::uint64_t awkward_value(std::mt19937& random, bool pair) {
  const unsigned width = pair ? 64 : 32;
  const unsigned fraction_bits = pair ? 52 : 23;
  const auto any = [&] { return std::uint64_t{random()} << 32U | random(); };
  const auto near_power = [&] { return (std::uint64_t{1} << random() % width) + random() % 5 - 2; };
  std::uint64_t value = 0;
  switch (random() % 8) {
    case 0:
      value = any();
      break;
    case 1:
      value = any() >> random() % 64;
      break;
    case 2:
      value = near_power();
      break;
    case 3:
      value = random() % 3;
      break;
    default: {
      const std::uint64_t top = pair ? 0x7ff : 0xff;
      const std::uint64_t single_range[] = {top / 2 - 150 + random() % 26, top / 2 + 127};
      const std::uint64_t exponents[] = {0,
                                         random() % 3,
                                         top,
                                         top - 1,
                                         random() % top,
                                         top / 2 - 2 + random() % 4,
                                         top / 2 + random() % 66,
                                         single_range[random() % 2] & top};
      const std::uint64_t fractions[] = {0, any(), near_power(), -near_power(),
                                         any() << random() % fraction_bits};
      value = exponents[random() % 8] << fraction_bits |
              fractions[random() % 5] % (std::uint64_t{1} << fraction_bits);
      value |= std::uint64_t{random() % 2} << (width - 1);
      return value;
    }
  }
  if (random() % 2 == 0) value = -value;
  return pair ? value : value & 0xffffffff;
}

void reseal(Bytes& file) {
  auto* node = reinterpret_cast<Node*>(file.data() + sizeof(FileHeader));
  node->checksum = checksum(*node);
}

}  // namespace weft::vp::testing
