// The verifier, on damaged and malformed files.
#include "translator/verifier.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "compiler/disassembler.hpp"
#include "tests/vp/random_tool.hpp"
#include "tests/vp/support.hpp"
#include "translator/rv32.hpp"

namespace weft::vp::testing {
namespace {

constexpr std::string_view kSample = R"(
  lea table,r1
  for r2,3
    cpy [r1+4],r3
    add.f r3,r0
    qcall OTHER
  next
  cpy r0,[total]
done: ret
table: word 1,2
  address done,table
  statics
total: address total
  half 5)";

constexpr std::uint8_t code(Op op, unsigned form = 0) { return static_cast<unsigned>(op) + form; }
constexpr std::uint8_t n(int value) { return value + 64; }
constexpr std::uint8_t lit(int count, Lit kind) { return n(16 * count + static_cast<int>(kind)); }
constexpr std::uint8_t kRet = code(Op::kRet);
constexpr std::uint8_t kLit = code(Op::kLit);

struct Parts {
  Bytes code;
  int labels = 1;
  int literal_size = 0;
  Bytes data{};
};

Bytes tool_node(const Parts& parts) {
  Bytes body{
      'T',  0,   n(0), n(0), n(0), n(parts.literal_size), n(parts.code.size()), n(parts.labels),
      n(0), n(0)};
  for (const Bytes& more : {parts.code, parts.data, Bytes(3)})
    body.insert(body.end(), more.begin(), more.end());
  return make_node(NodeType::kTool, spec::kVpLanguage, spec::kVpTemplate, body);
}

Status translate(const Node& node, std::uint32_t capacity = rv32::kMaxImage) {
  Tool tool{};
  rv32::Image image{};
  constexpr unsigned kGuard = 64;
  Bytes memory(capacity + kGuard, 0x5a);
  Status status = open_tool(node, tool);
  if (status == Status::kOk)
    status = rv32::translate(tool, {memory.data(), capacity, 0x10000, 0x10000}, image);
  EXPECT_EQ(std::count(memory.end() - kGuard, memory.end(), 0x5a), kGuard);
  return status;
}

TEST(Verifier, RefusesEveryFlippedBitAndEveryTruncation) {
  const Bytes sound = assemble_tool(kSample);
  ASSERT_EQ(check_file(sound.data(), sound.size()), Status::kOk);
  for (unsigned bit = 0; bit < 8 * sound.size(); ++bit) {
    Bytes file = sound;
    file[bit / 8] ^= 1U << bit % 8;
    EXPECT_NE(check_file(file.data(), file.size()), Status::kOk) << "bit " << bit;
  }
  for (unsigned size = 0; size < sound.size(); ++size) {
    const Bytes file{sound.begin(), sound.begin() + size};
    EXPECT_NE(check_file(file.data(), size), Status::kOk) << "size " << size;
  }
}

TEST(Verifier, NamesWhatIsMalformed) {
  const std::pair<Parts, Status> cases[] = {
      {{{kRet}}, Status::kOk},
      {{{kRet}, 1, 4, {kLit, lit(1, Lit::kLabel), n(0)}}, Status::kOk},
      {{{}}, Status::kBadHeader},
      {{{kRet}, 0}, Status::kBadHeader},
      {{{kRet}, 1, 2}, Status::kBadHeader},
      {{{kOpcodeCount, kRet}}, Status::kBadOpcode},
      {{{kLit, lit(1, Lit::kSpace), kRet}}, Status::kBadOpcode},
      {{{code(Op::kAdd, 1), 0x01, 16, kRet}}, Status::kBadOperand},
      {{{code(Op::kPush), 0x01, kRet}}, Status::kBadOperand},
      {{{code(Op::kAddL), 0xd0, 0, kRet}}, Status::kBadOperand},
      {{{code(Op::kAddL), 0x0d, 0, kRet}}, Status::kBadOperand},
      {{{code(Op::kAddL), 0x00, 13, kRet}}, Status::kBadOperand},
      {{{code(Op::kJmp), n(1)}}, Status::kBadLabel},
      {{{code(Op::kJmp), n(-1)}}, Status::kBadLabel},
      {{{code(Op::kBeq), 0x01, n(1), kRet}}, Status::kBadLabel},
      {{{code(Op::kBz), 0x05, kRet}}, Status::kBadLabel},
      {{{code(Op::kLeaLabel), 0x01, n(0), kRet}}, Status::kBadLabel},
      {{{kRet, kRet}}, Status::kBadLabel},
      {{{code(Op::kJmp), n(1)}, 2}, Status::kBadLabel},
      {{{code(Op::kJmpImport), n(0)}}, Status::kBadLink},
      {{{code(Op::kLeaImport), 0x00, n(0), kRet}}, Status::kBadLink},
      {{{code(Op::kAddF), 0x00, 0, kRet}}, Status::kBadLink},
      {{{code(Op::kCpy), 0x01}}, Status::kRunsOffEnd},
      {{{code(Op::kLabel)}}, Status::kRunsOffEnd},
      {{{code(Op::kJmp), 0xff, 0}}, Status::kRunsOffEnd},
      {{{kRet}, 1, 4}, Status::kBadData},
      {{{kRet}, 1, 4, {kLit, lit(5, Lit::kSpace)}}, Status::kBadData},
      {{{kRet}, 1, 8, {kLit, lit(8, Lit::kByte), 1}}, Status::kBadData},
      {{{kRet}, 1, 4, {kLit, lit(1, Lit::kLabel), n(1)}}, Status::kBadData},
      {{{kRet}, 1, 4, {kLit, lit(1, Lit::kImport), n(0)}}, Status::kBadData},
      {{{kRet}, 1, 4, {kLit, lit(1, Lit::kStatic), n(0)}}, Status::kBadData},
      {{{kRet},
        1,
        8,
        {kLit, lit(2, Lit::kSpace), kLit, lit(1, Lit::kLabel), n(0), kLit, lit(2, Lit::kSpace)}},
       Status::kBadData},
  };
  for (const auto& test : cases) {
    SCOPED_TRACE(&test - cases);
    const Bytes node = tool_node(test.first);
    EXPECT_EQ(verify_tool(as_node(node)).status, test.second);
    EXPECT_EQ(translate(as_node(node)), test.second);
  }
}

// --gtest_repeat goes on to further changes.
TEST(Verifier, AcceptsOnlyWhatEveryReaderCanHandle) {
  static std::mt19937 random{1};
  const Bytes sound = assemble_tool(kSample);
  constexpr unsigned kBody = sizeof(FileHeader) + sizeof(Node);
  unsigned accepted = 0;
  for (unsigned round = 0; round < 4000; ++round) {
    Bytes file = sound;
    for (unsigned i = 0; i <= round % 3; ++i)
      file[kBody + random() % (file.size() - kBody)] = random();
    reseal(file);
    const Node& node = *first_node(file.data());
    const Status status = verify_tool(node).status;
    ASSERT_THAT(translate(node), ::testing::AnyOf(status, Status::kNoRoom));
    if (status != Status::kOk) continue;
    ++accepted;
    ASSERT_EQ(assemble_text(disassemble(file)), file);
  }
  EXPECT_GT(accepted, 200U);
  EXPECT_LT(accepted, 2000U);
}

TEST(Translator, StaysInsideTheMemoryItIsGiven) {
  for (const auto& [file, stride] :
       {std::pair{assemble_tool(kSample), 1}, {random_program(1), 61}}) {
    std::uint32_t capacity = 0;
    while (translate(*first_node(file.data()), capacity) == Status::kNoRoom) capacity += stride;
    EXPECT_EQ(translate(*first_node(file.data()), capacity), Status::kOk);
  }
}

}  // namespace
}  // namespace weft::vp::testing
