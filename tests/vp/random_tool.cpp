// Builds random programs as listings.
#include "tests/vp/random_tool.hpp"

#include <algorithm>

#include "compiler/encoder.hpp"
#include "tests/vp/support.hpp"

namespace weft::vp::testing {
namespace {

// The statics: a scratch area, loop counters, the log, and pointers, which are not written out.
constexpr std::uint32_t kScratchSize = 256;
constexpr std::uint32_t kCounters = kScratchSize;
constexpr std::uint32_t kLog = kCounters + 16;
constexpr std::uint32_t kLogEnd = 3072;
constexpr std::uint32_t kFrameSize = 288;
constexpr unsigned kMaxDepth = 3;
constexpr unsigned kSteps = 400;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_{seed} {
    for (const auto& info : spec::kVpOpInfo) ops_[row_of(info.value).group].push_back(info.value);
    // All the routines at once would crowd a tile, so consecutive seeds take turns with them.
    std::erase_if(ops_[Group::kRoutine],
                  [&](Op op) { return static_cast<unsigned>(op) % 4 != seed % 4; });
  }

  Bytes program() {
    tool_.name = "RANDOM";
    tool_.stack_size = 1024;
    for (unsigned i = 0; i < kScratchSize / 4; ++i) {
      tool_.literals.push_back({Lit::kWord, value()});
      tool_.statics.push_back({Lit::kWord, value()});
    }
    tool_.statics.push_back({Lit::kSpace, kLogEnd - kScratchSize});
    tool_.statics.push_back({Lit::kStatic, 0});
    tool_.statics.push_back({Lit::kLiteral, 0});
    const std::uint32_t start = label();
    emit({.op = Op::kJmp, .target = start});
    subroutine(0);
    place(start);
    main();
    subroutine(1);

    Listing helper;
    helper.name = "HELPER";
    helper.code = {{Op::kMul, 0, 0, kConstant, 3}, {Op::kRet}};
    const Bytes nodes[] = {encode_tool(tool_), encode_tool(helper)};
    return make_file(nodes);
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  std::uint32_t value() { return awkward_value(random_, false); }
  std::uint32_t constant() { return below(2) == 0 ? value() : below(80) - 40; }
  // Half the time, one of the registers that compress.
  unsigned reg(bool pair = false) { return below(below(2) == 0 ? 8 : pair ? kLastPair + 1 : kSp); }
  Op any(Group group) { return ops_[group][below(ops_[group].size())]; }
  std::uint32_t label() { return next_label_++; }
  void emit(const Instruction& instruction) { tool_.code.push_back(instruction); }
  void place(std::uint32_t target) { emit({.op = Op::kLabel, .target = target}); }
  void set(unsigned d, std::uint32_t k) { emit({.op = Op::kCpy, .d = d, .k = k}); }

  void log(unsigned from) {
    emit({Op::kStoreW, from, kStatics, kConstant, next_log_});
    next_log_ = next_log_ + 4 == kLogEnd ? kLog : next_log_ + 4;
  }

  void main() {
    for (const unsigned kept : {kLr, 6U, 7U}) emit({.op = Op::kPush, .d = kept});
    emit({Op::kAdd, kSp, kSp, kConstant, -kFrameSize});
    for (unsigned at = 0; at < kFrameSize; at += 4) emit({Op::kStoreW, kZero, kSp, kConstant, at});
    for (unsigned i = 0; i < kSp; ++i) set(i, value());
    while (steps_ < kSteps) step(0);
    for (unsigned i = 0; i < kSp; ++i) log(i);
    emit({Op::kAdd, 0, kStatics});
    set(1, kLogEnd);
    emit({.op = Op::kCallImport, .target = import_index(tool_, {"LIB/WRITE"})});
    emit({Op::kAdd, kSp, kSp, kConstant, kFrameSize});
    for (const unsigned kept : {7U, 6U, kLr}) emit({.op = Op::kPop, .d = kept});
    emit({Op::kRet});
  }

  // Labels 0 and 1: one lies before its callers and one after.
  void subroutine(std::uint32_t entry) {
    place(entry);
    emit({Op::kXor, 1, 1, kConstant, value()});
    if (entry == 0) return emit({Op::kRet});
    emit({.op = Op::kJmpImport, .target = import_index(tool_, {"HELPER"})});
  }

  // Now and then a block is long enough that a tile's branch cannot cross it.
  void block(unsigned depth) {
    const bool is_long = depth == 1 && steps_ < kSteps / 2 && below(20) == 0;
    for (unsigned count = is_long ? 200 : below(6); count != 0; --count) step(depth);
  }

  void step(unsigned depth) {
    ++steps_;
    switch (below(depth == kMaxDepth || steps_ > kSteps ? 17 : 21)) {
      case 0:
        return set(reg(), constant());
      case 1:
        return arithmetic(Op::kCpy);
      case 2:
        return arithmetic(any(Group::kUnary));
      case 3:
        return arithmetic(any(Group::kWide));
      case 4:
      case 5:
        return arithmetic(any(Group::kRoutine));
      case 6:
      case 7:
        return access(any(Group::kLoad));
      case 8:
        return access(any(Group::kStore));
      case 9:
        return call();
      case 10:
        emit({.op = Op::kPush, .d = reg()});
        return emit({.op = Op::kPop, .d = reg()});
      case 17:
      case 18:
        return branch(depth + 1);
      case 19:
        return loop(depth + 1);
      case 20:
        return computed_jump(depth + 1);
      default:
        return arithmetic(any(Group::kBinary));
    }
  }

  void arithmetic(Op op) {
    const Opcode& row = row_of(op);
    Instruction in{op, reg((row.pairs & kPairD) != 0), reg((row.pairs & kPairA) != 0),
                   reg((row.pairs & kPairB) != 0)};
    if (row.group == Group::kBinary) {
      if (below(2) == 0) in.a = in.d;
      if (below(2) == 0 && op != Op::kSub) in = {op, in.d, in.a, kConstant, constant()};
    } else if (row.pairs != 0 && below(2) == 0) {
      for (const unsigned first : {in.a, in.b}) {
        const std::uint64_t pair = awkward_value(random_, true);
        if (first > kLastPair) continue;
        set(first, pair);
        set(first + 1, pair >> 32U);
      }
    }
    emit(in);
    log(in.d);
    if ((row.pairs & kPairD) != 0) log(in.d + 1);
  }

  void access(Op op) {
    const bool loads = row_of(op).group == Group::kLoad;
    const char width = std::string_view{describe(op)->name}.back();
    const unsigned size = width == 'w' ? 4 : width == 'h' ? 2 : 1;
    const std::uint32_t offset = below(below(2) == 0 ? 3 : kScratchSize / size) * size;
    Instruction in{op, reg(), reg(), kConstant, offset};
    const unsigned route = below(loads ? 7 : 5);
    const bool through_register = route >= 2;
    if (!loads && route != 0 && (below(4) == 0 || in.a == in.d)) in.d = kZero;
    const std::uint32_t bias = below(2) == 0 ? 0 : constant();
    switch (route) {
      case 0:
        in.a = kStatics;
        break;
      case 1:
        in.a = kSp;
        break;
      case 2:
        emit({Op::kAdd, in.a, kStatics, kConstant, bias});
        in.k -= bias;
        break;
      case 3:
        emit({Op::kAdd, in.a, kSp, kConstant, 4 * below(8)});
        break;
      case 4:
        emit({Op::kLoadW, in.a, kStatics, kConstant, kLogEnd});
        break;
      case 5:
        emit({Op::kLoadW, in.a, kStatics, kConstant, kLogEnd + 4});
        break;
      default:
        emit({.op = Op::kLeaLiteral, .d = in.a, .k = bias});
        in.k -= bias;
    }
    emit(in);
    if (loads) log(in.d);
    if (through_register) set(in.a, value());
  }

  void call() {
    const bool links = below(2) == 0;
    const bool imports = below(2) == 0;
    const std::uint32_t target = imports ? import_index(tool_, {"HELPER"}) : below(2);
    if (below(2) == 0) {
      const unsigned pointer = 2 + below(kLr - 2);
      emit({.op = imports ? Op::kLeaImport : Op::kLeaLabel, .d = pointer, .target = target});
      emit({.op = links ? Op::kBlReg : Op::kCallReg, .a = pointer});
      set(pointer, value());
    } else if (imports) {
      emit({.op = links ? Op::kBlImport : Op::kCallImport, .target = target});
    } else {
      emit({.op = links ? Op::kBl : Op::kCall, .target = target});
    }
    if (links) set(kLr, value());
    for (const unsigned changed : {0U, 1U}) log(changed);
  }

  void branch(unsigned depth) {
    Instruction test{.op = any(Group::kBranch), .a = reg(), .target = label()};
    if (row_of(test.op).form == Form::kRr && below(2) == 0) {
      test.b = reg();
    } else if (below(3) != 0) {
      test.k = constant();
    }
    if (below(2) == 0) set(test.a, test.k + below(3) - 1);
    emit(test);
    arithmetic(Op::kAdd);
    block(depth);
    place(test.target);
  }

  void loop(unsigned depth) {
    const std::uint32_t counter = kCounters + 4 * depth;
    const unsigned spare = reg();
    const std::uint32_t top = label();
    set(spare, 1 + below(3));
    place(top);
    emit({Op::kStoreW, spare, kStatics, kConstant, counter});
    block(depth);
    emit({Op::kLoadW, spare, kStatics, kConstant, counter});
    emit({Op::kAdd, spare, spare, kConstant, ~0U});
    if (below(2) == 0)
      return emit({.op = below(2) == 0 ? Op::kBne : Op::kBgt, .a = spare, .target = top});
    const std::uint32_t exit = label();
    emit({.op = Op::kBeq, .a = spare, .target = exit});
    emit({.op = Op::kJmp, .target = top});
    place(exit);
  }

  void computed_jump(unsigned depth) {
    const unsigned index = below(7);
    const unsigned pointer = index + 1 + below(7);
    const std::uint32_t cases[] = {label(), label()};
    emit({Op::kAnd, index, index, kConstant, 4});
    emit({.op = Op::kLeaLiteral, .d = pointer, .k = size_of(tool_.literals)});
    emit({Op::kAdd, pointer, pointer, index});
    emit({Op::kLoadW, pointer, pointer});
    emit({.op = Op::kJmpReg, .a = pointer});
    emit({Op::kTrap});
    for (const std::uint32_t target : cases) tool_.literals.push_back({Lit::kLabel, target});
    for (const std::uint32_t target : cases) {
      place(target);
      set(pointer, value());
      log(pointer);
      block(depth);
    }
  }

  std::mt19937 random_;
  std::map<Group, std::vector<Op>> ops_;
  Listing tool_;
  std::uint32_t next_label_ = 2;
  std::uint32_t next_log_ = kLog;
  unsigned steps_ = 0;
};

}  // namespace

Bytes random_program(unsigned seed) { return Generator{seed}.program(); }

}  // namespace weft::vp::testing
