// Prints eight random RV32IMC programs as one assembly file. Usage: random_program SEED
//
// qemu enters at _start, which runs them in turn. A tile runs one on each thread: the image begins
// with their addresses, and then that of a breakpoint for them to end at.
#include <fmt/format.h>

#include <initializer_list>
#include <random>
#include <string>

namespace {

constexpr int kPrograms = 8;
constexpr int kPieces = 200;
constexpr int kDataBytes = 64;

// x2 and x9 point at the data, x30 is where to go at the end, and x31 counts loops.
class Writer {
 public:
  explicit Writer(unsigned seed) : random_{seed} {}

  void program(int number) {
    fmt::print(".data\n.balign 16\ndata{}:\n", number);
    for (int word = 0; word < kDataBytes / 4; ++word) fmt::print(".word {}\n", value());
    fmt::print(".text\nprogram{0}: la x2, data{0}\nmv x9, x2\n", number);
    for (int reg = 1; reg < 30; ++reg) {
      if (reg != 2 && reg != 9) fmt::print("li x{}, {}\n", reg, value());
    }
    for (int piece = 0; piece < kPieces; ++piece) below(8) == 0 ? detour() : step();
    for (int offset = 0; offset < kDataBytes; offset += 4) fmt::print("lw x8, {}(x9)\n", offset);
    fmt::print("jr x30\n");
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  int between(int low, int high) { return low + below(high - low + 1); }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  int value() {
    const auto any = static_cast<int>(random_());
    return one_of({0, 1, -1, INT32_MIN, INT32_MAX, any, any, any >> below(32), any >> below(32)});
  }
  int source() { return below(30); }
  int short_target() { return one_of({8, 10, 11, 12, 13, 14, 15}); }
  int target() {
    const int reg = between(3, 30);
    return reg == 9 || reg == 30 ? 1 : reg;
  }
  int nonzero(int low, int high) { return below(2) == 0 ? between(low, -1) : between(1, high); }

  // The assembler may not shorten these.
  static void full(const std::string& line) {
    fmt::print(".option norvc\n{}\n.option rvc\n", line);
  }

  void full_step() {
    const int rd = below(20) == 0 ? 0 : target();
    switch (below(8)) {
      case 0:
      case 1:
        return full(fmt::format(
            "{} x{}, x{}, x{}",
            one_of({"add", "sub", "sll", "slt", "sltu", "xor", "srl", "sra", "or", "and"}), rd,
            source(), source()));
      case 2:
        return full(
            fmt::format("{} x{}, x{}, x{}",
                        one_of({"mul", "mulh", "mulhsu", "mulhu", "div", "divu", "rem", "remu"}),
                        rd, source(), source()));
      case 3:
        return full(fmt::format("{} x{}, x{}, {}",
                                one_of({"addi", "slti", "sltiu", "xori", "ori", "andi"}), rd,
                                source(), one_of({0, -1, between(-2048, 2047), below(2048)})));
      case 4:
        return full(fmt::format("{} x{}, x{}, {}", one_of({"slli", "srli", "srai"}), rd, source(),
                                one_of({0, 31, below(32), below(32)})));
      case 5:
        return fmt::print("li x{}, {}\n{} x{}, {}\n", target(), value(), one_of({"lui", "auipc"}),
                          rd, below(1 << 20));
      default:
        return memory_step(rd);
    }
  }

  void memory_step(int rd) {
    const int width = below(3), offset = below(kDataBytes) >> width << width;
    const char size = "bhw"[width];
    const bool loads = below(2) == 0;
    const std::string access =
        loads ? fmt::format("l{}{} x{}", size, width < 2 && below(2) == 0 ? "u" : "", rd)
              : fmt::format("s{} x{}", size, source());
    if (below(3) != 0) return full(fmt::format("{}, {}(x9)", access, offset));
    const int far = between(-1900, 1900), base = target();
    full(fmt::format("addi x{0}, x9, {1}\n{2}, {3}(x{0})", base, -far, access, offset + far));
  }

  void short_step() {
    const int word = below(kDataBytes / 4) * 4;
    switch (below(9)) {
      case 0:
        return fmt::print("{} x{}, x{}\n", one_of({"c.sub", "c.xor", "c.or", "c.and"}),
                          short_target(), between(8, 15));
      case 1:
        return fmt::print("{} x{}, x{}\n", one_of({"c.mv", "c.add"}), target(), between(1, 29));
      case 2:
        return fmt::print("{} x{}, {}\n", one_of({"c.li", "c.addi"}), target(), nonzero(-32, 31));
      case 3:
        return fmt::print("c.lui x{}, {}\nc.andi x{}, {}\n", target(), nonzero(-32, 31) & 0xfffff,
                          short_target(), between(-32, 31));
      case 4:
        return fmt::print("{} x{}, {}\nc.slli x{}, {}\n", one_of({"c.srli", "c.srai"}),
                          short_target(), between(1, 31), target(), between(1, 31));
      case 5: {
        const int distance = nonzero(-31, 31) * 16;
        return fmt::print("c.addi16sp x2, {}\nc.addi4spn x{}, x2, {}\nc.addi16sp x2, {}\n",
                          distance, short_target(), between(1, 255) * 4, -distance);
      }
      case 6: {
        const int far = below(2) * 64;
        return fmt::print("addi x9, x9, -{0}\n{1} x{2}, {3}(x9)\naddi x9, x9, {0}\n", far,
                          one_of({"c.lw", "c.sw"}), short_target(), word + far);
      }
      case 7: {
        const int far = below(4) * 64;
        return fmt::print("addi x2, x2, -{0}\n{1} x{2}, {3}(x2)\naddi x2, x2, {0}\n", far,
                          one_of({"c.lwsp", "c.swsp"}), target(), word + far);
      }
      default:
        // Runs of loads and stores are what empty the instruction buffer.
        for (int count = between(2, 5); count > 0; --count) {
          fmt::print("{} x{}, {}(x9)\n", one_of({"lw", "sw"}), target(), below(2) * 4);
        }
    }
  }

  void step() { below(5) < 3 ? full_step() : short_step(); }

  void detour() {
    const int kind = below(7), reg = target();
    if (kind == 0) fmt::print("li x31, {}\n2:\n", between(2, 4));
    if (kind == 1) fmt::print("{} x{}, 1f\n", one_of({"c.beqz", "c.bnez"}), between(8, 15));
    if (kind == 2) fmt::print("{} 1f\n", one_of({"c.j", "c.jal", "jal x0,", "jal x5,"}));
    if (kind == 3) fmt::print("la x{0}, 1f\n{1} x{0}\n", reg, one_of({"c.jr", "c.jalr"}));
    if (kind == 4) full(fmt::format("la x{0}, 1f + 9\njalr x{1}, -8(x{0})", reg, one_of({reg, 1})));
    if (kind >= 5) {
      full(fmt::format("{} x{}, x{}, 1f", one_of({"beq", "bne", "blt", "bge", "bltu", "bgeu"}), reg,
                       below(4) == 0 ? reg : source()));
    }
    for (int count = below(4); count > 0; --count) step();
    if (kind == 0) fmt::print("addi x31, x31, -1\nbnez x31, 2b\n");
    fmt::print("1:\n");
  }

  std::mt19937 random_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  Writer writer{static_cast<unsigned>(std::strtoul(argv[1], nullptr, 10))};
  fmt::print(".option norelax\n.text\n");
  for (int number = 0; number < kPrograms; ++number) fmt::print(".word program{}\n", number);
  fmt::print(".word stop\nstop: ebreak\n.globl _start\n_start:\n");
  for (int number = 0; number < kPrograms; ++number) {
    fmt::print("la x30, 1f\nj program{}\n1:\n", number);
  }
  fmt::print("li a0, 0\nli a7, 93\necall\n");  // Linux's exit.
  for (int number = 0; number < kPrograms; ++number) writer.program(number);
}
