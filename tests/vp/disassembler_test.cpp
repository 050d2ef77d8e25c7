// The disassembler: what it prints, and that it always assembles to the same bytes.
#include "compiler/disassembler.hpp"

#include <gmock/gmock.h>

#include "tests/vp/random_tool.hpp"
#include "tests/vp/support.hpp"

namespace weft::vp::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// A comment shows that a node had to be printed as bytes.
void expect_readable_round_trip(const Bytes& file) {
  const std::string source = disassemble(file);
  EXPECT_THAT(source, Not(HasSubstr("\n;")));
  EXPECT_EQ(assemble_text(source), file);
}

TEST(Disassembler, PrintsWhatAProgrammerWouldWrite) {
  const std::string source = R"(node node0,CONTROLTP,0,TEMPLATE
  control 0,1024,3,0,0,0,0
  component name52-node0,name57-node0
  compend
  tstring name52,'MAIN'
  tstring name57,'TIDY'
nodeend node0

node node1,TOOLTP,VP,TEMPLATE
  tool 'MAIN',512
  lea lit0,r0
L1:
  cpy.ub [r0+1],r1
  jmpif.u r1>=10,L1
  add.d r0,r2,r4
  cpy r4,[var4]
  qcall LIB/SHOW,VIRTUAL
  ret
lit0:
  byte 'some text',10,0,0
  statics
  address L1
var4:
  space 8
  toolend
nodeend node1

node node2,300,0,TEMPLATE
  byte 1,2,3
  space 100000
  byte 4
nodeend node2

end
)";
  EXPECT_EQ(disassemble(assemble_text(source)), source);
}

TEST(Disassembler, RoundTripsRandomPrograms) {
  for (unsigned seed = 0; seed < 12; ++seed) expect_readable_round_trip(random_program(seed));
}

TEST(Disassembler, RoundTripsEveryInstalledTool) {
  unsigned count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{WEFT_DATA_DIR "/tools"}) {
    if (entry.path().extension() != ".vp") continue;
    SCOPED_TRACE(entry.path());
    expect_readable_round_trip(read_vp_file(entry.path()));
    ++count;
  }
  EXPECT_GT(count, kOpcodeCount - kFirstRoutine);
}

TEST(Disassembler, KeepsAnEncodingThatTheAssemblerWouldNotChoose) {
  Bytes file = assemble_tool("ret");
  file.back() = 7;
  reseal(file);
  const std::string source = disassemble(file);
  EXPECT_THAT(source, HasSubstr(";   ret"));
  EXPECT_EQ(assemble_text(source), file);
}

}  // namespace
}  // namespace weft::vp::testing
