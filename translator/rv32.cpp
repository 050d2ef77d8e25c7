// The RV32IMC back end: selects native instructions and resolves labels.
#include "translator/rv32.hpp"

#include "translator/front_end.hpp"
#include "translator/rv32_emit.hpp"

namespace weft::vp::rv32 {
namespace {

using Cell [[gnu::may_alias]] = Word;

// r0 to r15, then zero and the statics. Arguments and the two preserved registers are those of
// the C convention, and also the ones that compress.
constexpr std::uint8_t kNative[] = {10, 11, 12, 13, 14, 15, 8, 9, 18,
                                    19, 20, 21, 22, 23, 1,  2, 0, 24};
constexpr unsigned kT0 = 5;   // Returns from the kernel and from the routine thunks.
constexpr unsigned kT1 = 6;   // Tells a stub which slot was called.
constexpr unsigned kA7 = 17;  // The number of a kernel call.
constexpr unsigned kT3 = 28;  // t3 to t6 carry wide operands and results.

constexpr Word kMostPerStep = 96;  // No instruction, nor the pair of thunks, is longer.

// An Alu, an Access or a Use.
constexpr std::uint8_t selection_for(Op op) {
  struct Row {
    Op op;
    std::uint8_t selection;
  };
  // clang-format off
  constexpr Row kRows[] = {
      {Op::kAdd, kAdd}, {Op::kSub, kSub}, {Op::kAnd, kAnd}, {Op::kOr, kOr}, {Op::kXor, kXor},
      {Op::kShl, kSll}, {Op::kShr, kSrl}, {Op::kAsr, kSra},
      {Op::kMul, kMul}, {Op::kMulh, kMulh}, {Op::kMulhsu, kMulhsu}, {Op::kMulhu, kMulhu},
      {Op::kDiv, kDiv}, {Op::kDivu, kDivu}, {Op::kRem, kRem}, {Op::kRemu, kRemu},
      {Op::kSlt, kSlt}, {Op::kSltu, kSltu}, {Op::kSgt, kSlt | kSwap}, {Op::kSgtu, kSltu | kSwap},
      {Op::kSeq, kEquality}, {Op::kSne, kEquality | kSwap},
      {Op::kLoadB, kLb}, {Op::kLoadUb, kLbu}, {Op::kLoadH, kLh}, {Op::kLoadUh, kLhu},
      {Op::kLoadW, kLw}, {Op::kStoreB, kSb}, {Op::kStoreH, kSh}, {Op::kStoreW, kSw},
      {Op::kBeq, kBeq}, {Op::kBne, kBne}, {Op::kBz, kBeq}, {Op::kBnz, kBne},
      {Op::kBlt, kBlt}, {Op::kBge, kBge}, {Op::kBltu, kBltu}, {Op::kBgeu, kBgeu},
      {Op::kBgt, kBlt | kSwap}, {Op::kBle, kBge | kSwap},
      {Op::kBgtu, kBltu | kSwap}, {Op::kBleu, kBgeu | kSwap}};
  // clang-format on
  for (const Row& row : kRows) {
    if (row.op == op) return row.selection;
  }
  return 0;
}

// A 64-bit operation is a recipe of steps on these places. It reads its operands before it writes
// its result, which may overlap them.
enum Place : std::uint8_t { kD0, kD1, kA0, kA1, kB0, kB1, kU, kV, kW, kNothing };
struct Step {
  std::uint8_t operation;
  Place d : 4;
  Place a : 4;
  Place b;
};
constexpr Step kKeepLow{kAdd, kD0, kU, kNothing};
// clang-format off
constexpr Step kRecipes[] = {  // In the order of the opcodes. Each ends by writing kD0.
    {kAdd, kU, kA0, kB0}, {kSltu, kV, kU, kA0}, {kAdd, kV, kV, kA1}, {kAdd, kD1, kV, kB1}, kKeepLow,
    {kSub, kU, kA0, kB0}, {kSltu, kV, kA0, kB0}, {kAdd, kV, kV, kB1}, {kSub, kD1, kA1, kV}, kKeepLow,
    {kMul, kU, kA0, kB1}, {kMul, kV, kA1, kB0}, {kAdd, kV, kV, kU}, {kMulhu, kW, kA0, kB0},
        {kMul, kU, kA0, kB0}, {kAdd, kD1, kV, kW}, kKeepLow,
    {kAnd, kU, kA0, kB0}, {kAnd, kD1, kA1, kB1}, kKeepLow,
    {kOr, kU, kA0, kB0}, {kOr, kD1, kA1, kB1}, kKeepLow,
    {kXor, kU, kA0, kB0}, {kXor, kD1, kA1, kB1}, kKeepLow,
    {kXor, kU, kA0, kB0}, {kXor, kV, kA1, kB1}, {kEquality, kU, kU, kNothing},
        {kSltu, kD0, kV, kU},
    // Less if the high word is not greater, and either word is less.
    {kSlt, kU, kA1, kB1}, {kSlt, kV, kB1, kA1}, {kSltu, kW, kA0, kB0}, {kOr, kU, kU, kW},
        {kSltu, kD0, kV, kU},
    {kSltu, kU, kA1, kB1}, {kSltu, kV, kB1, kA1}, {kSltu, kW, kA0, kB0}, {kOr, kU, kU, kW},
        {kSltu, kD0, kV, kU}};
// clang-format on

[[gnu::noinline]] Half* follow_recipe(Half* out, Op op, const WideOperands& wide) {
  const Step* step = kRecipes;
  for (unsigned skip = static_cast<unsigned>(op) - kFirstWide; skip != 0; ++step) {
    if (step->d == kD0) --skip;
  }
  const std::uint8_t places[] = {kNative[wide.d],
                                 kNative[wide.d + 1],
                                 kNative[wide.a],
                                 kNative[wide.a + 1],
                                 kNative[wide.b],
                                 kNative[wide.b + 1],
                                 kT3,
                                 kT3 + 1,
                                 kT3 + 2,
                                 kX0};
  for (;; ++step) {
    out = alu(out, step->operation, places[step->d], places[step->a], places[step->b]);
    if (step->d == kD0) return out;
  }
}

[[gnu::noinline]] Half* adjust_stack(Half* out, Word bytes) {
  return alu_constant(out, kAdd, kX2, kX2, bytes);
}
[[gnu::noinline]] Half* push_register(Half* out, unsigned native) {
  return access(adjust_stack(out, -4), kSw, native, kX2, 0);
}
[[gnu::noinline]] Half* pop_register(Half* out, unsigned native) {
  return adjust_stack(access(out, kLw, native, kX2, 0), 4);
}

// A routine is an ordinary tool, but its instruction changes only the result. Two thunks, at the
// start of the code, bracket each call: one saves what a tool may clobber and passes t3 to t6 as
// arguments; the other leaves the result in t3 and t4 and restores.
constexpr Word kSavedBytes = 4 * (kSp - 2);
constexpr Word kSaveThunkSize = 4 + kSavedBytes / 2 + 4 * 2 + 2;

Half* transfer_clobbered(Half* out, unsigned kind) {
  Word offset = 0;
  for (unsigned number = 0; number < kSp; ++number) {
    if (number == 6 || number == 7) continue;
    out = access(out, kind, kNative[number], kX2, offset);
    offset += 4;
  }
  return out;
}

[[gnu::noinline]] Half* write_thunks(Half* out) {
  out = transfer_clobbered(adjust_stack(out, -kSavedBytes), kSw);
  for (unsigned i = 0; i < 4; ++i) out = move(out, kNative[i], kT3 + i);
  out = jump_register(out, kX0, kT0);
  for (unsigned i = 0; i < 2; ++i) out = move(out, kT3 + i, kNative[i]);
  return jump_register(adjust_stack(transfer_clobbered(out, kLw), kSavedBytes), kX0, kT0);
}

[[gnu::always_inline]] inline Word distance(const void* from, const void* to) {
  return static_cast<const std::uint8_t*>(to) - static_cast<const std::uint8_t*>(from);
}

[[gnu::noinline]] Half* call_routine(Half* out, const WideOperands& wide, const void* thunks,
                                     const void* slot) {
  // The registers of a, if it counts, and then of b.
  const unsigned from_a = wide.unary ? 0 : (wide.pairs & kPairA) != 0 ? 2 : 1;
  for (unsigned i = 0; i <= from_a + wide.pairs / kPairB % 2; ++i) {
    out = move(out, kT3 + i, kNative[i < from_a ? wide.a + i : wide.b + i - from_a]);
  }
  out = refer_in_full(out, reference(kJal, kT0), distance(out, thunks));
  out = refer_in_full(out, reference(kJal, kRa), distance(out, slot));
  out = refer_in_full(out, reference(kJal, kT0), distance(out, thunks) + kSaveThunkSize);
  out = move(out, kNative[wide.d], kT3);
  return (wide.pairs & kPairD) != 0 ? move(out, kNative[wide.d + 1], kT3 + 1) : out;
}

// With a null `from` it writes zeros, by the word where it can: statics are often large.
[[gnu::noinline, clang::no_builtin]] void copy_bytes(std::uint8_t* to, const std::uint8_t* from,
                                                     Word size) {
  for (const std::uint8_t* end = to + size; to != end;) {
    if (from != nullptr) {
      *to++ = *from++;
    } else if (reinterpret_cast<std::uintptr_t>(to) % 4 != 0 || end - to < 16) {
      *to++ = 0;
    } else {
      for (; end - to >= 16; to += 16) {
        auto* cells = reinterpret_cast<Cell*>(to);
        cells[0] = cells[1] = cells[2] = cells[3] = 0;
      }
    }
  }
}

// The places that code refers to.
//
// Each label has 16 bits at the top of the target's memory. Once it is defined they hold its
// offset. Until then they head a chain through the places that refer to it, each of which holds
// its reference and the next link; a link is the offset of a place's end, so never zero.
// Forward branches are assumed to reach. When one does not, its label is marked and the tool is
// translated again.
struct Places {
  static constexpr unsigned kFar = 1;

  std::uint8_t* memory;
  Half* labels;
  Word literals;
  unsigned latest_label = 0;
  bool must_retry = false;

  [[gnu::always_inline]] void define(unsigned label, const Half* here) {
    latest_label = label;
    unsigned far = labels[label] & kFar;
    for (unsigned chain = labels[label] - far; chain != 0;) {
      Half* place = reinterpret_cast<Half*>(memory + chain) - 2;
      chain = place[1];
      if (distance(place, here) >> (kBranchBits - 1) != 0 && is_branch(place[0])) {
        far = kFar;
        must_retry = true;
      }
      refer_in_full(place, place[0], distance(place, here));
    }
    labels[label] = distance(memory, here) | far;
  }

  [[gnu::noinline]] Half* refer(Half* out, unsigned packed, unsigned label) const {
    const unsigned entry = labels[label];
    if (label <= latest_label)
      return refer_back(out, packed, distance(out, memory) + (entry & ~kFar));
    if ((entry & kFar) != 0 && is_branch(packed)) {
      out = skip_jump_unless(out, packed);
      packed = reference(kJal, kX0);
    }
    out[0] = packed;
    out[1] = entry & ~kFar;
    labels[label] = distance(memory, out + 2) | (entry & kFar);
    return out + ((packed & 7U) == kTakeAddress ? 4 : 2);
  }

  [[gnu::noinline]] Half* branch_on_constant(Half* out, unsigned selection, unsigned a, Word k,
                                             unsigned label) const {
    const unsigned b = k == 0 ? kX0 : kScratch;
    if (k != 0) out = constant(out, kScratch, k);
    return refer(
        out, selection < kSwap ? reference(selection, a, b) : reference(selection - kSwap, b, a),
        label);
  }

  // A label must have been defined.
  [[nodiscard]] Word offset_of(Lit kind, Word target) const {
    if (kind == Lit::kLabel) return labels[target] & ~kFar;
    return kind == Lit::kImport ? target * kSlotSize : literals + target;
  }
};

// One attempt at a translation. It is all inlined into the front end's loop, to keep `out_` in a
// register.
#pragma clang attribute push([[gnu::always_inline]], apply_to = function)
class Emitter {
 public:
  Emitter(const Target& target, Image& image, Places& places)
      : target_{target},
        image_{image},
        places_{places},
        limit_{places.labels - kMostPerStep / 2},
        out_{reinterpret_cast<Half*>(places.memory + image.entry)} {}

  [[nodiscard]] Word size() const { return distance(places_.memory, out_); }

  static constexpr std::uint8_t select(Op op) { return selection_for(op); }
  static unsigned map_register(unsigned number) { return kNative[number]; }
  bool has_room(const std::uint8_t* /*position*/) const { return out_ <= limit_; }
  void define_label(unsigned label) { places_.define(label, out_); }

  void copy(Operands x) {
    out_ = x.b == kConstant ? constant(out_, x.d, x.k) : move(out_, x.d, x.b);
  }

  void binary(unsigned selection, Operands x) {
    out_ = x.b == kConstant ? alu_constant(out_, selection, x.d, x.a, x.k)
                            : alu(out_, selection, x.d, x.a, x.b);
  }

  void unary(Op op, Operands x) {
    if (op == Op::kNeg) return binary(kSub, {x.d, kX0, x.b, 0});
    const Word shift = op == Op::kSxb ? 24 : 16;
    binary(kSll, {kScratch, x.b, kConstant, shift});
    binary(op == Op::kZxh ? kSrl : kSra, {x.d, kScratch, kConstant, shift});
  }

  void access(unsigned selection, Operands x) {
    out_ = rv32::access(out_, selection, x.d, x.a, x.k);
  }
  void push(unsigned native) { out_ = push_register(out_, native); }
  void pop(unsigned native) { out_ = pop_register(out_, native); }

  void branch(unsigned selection, Operands x, unsigned label) {
    out_ = x.b == kConstant ? places_.branch_on_constant(out_, selection, x.a, x.k, label)
                            : places_.refer(out_, reference(selection, x.a, x.b), label);
  }

  void to_label(Transfer transfer, unsigned label) {
    const unsigned link_register = begin(transfer);
    out_ = places_.refer(out_, reference(kJal, link_register), label);
    finish(transfer);
  }

  void to_register(Transfer transfer, unsigned native) {
    const unsigned link_register = begin(transfer);
    out_ = jump_register(out_, link_register, native);
    finish(transfer);
  }

  void to_link(Transfer transfer, unsigned index) {
    const unsigned link_register = begin(transfer);
    out_ = refer_back(out_, reference(kJal, link_register), index * kSlotSize - size());
    finish(transfer);
  }

  void address(Lit kind, unsigned native, Word target) {
    const unsigned packed = reference(kTakeAddress, native);
    out_ = kind == Lit::kLabel
               ? places_.refer(out_, packed, target)
               : refer_in_full(out_, packed, places_.offset_of(kind, target) - size());
  }

  void wide(Op op, WideOperands operands) { out_ = follow_recipe(out_, op, operands); }

  void routine(Op /*op*/, WideOperands operands, unsigned index) {
    out_ = call_routine(out_, operands, places_.memory + code_offset(image_),
                        places_.memory + index * kSlotSize);
  }

  void tao(Word number) {
    out_ = constant(constant(out_, kA7, number), kT0, upper_part(target_.kernel_gate));
    out_ = put32(out_, jalr(kT0, kT0, target_.kernel_gate));
  }

  void trap() { out_ = put16(out_, kEbreak); }

  void data(Lit /*kind*/, Word offset, const std::uint8_t* bytes, Word size) const {
    copy_bytes(places_.memory + places_.literals + offset, bytes, size);
  }

  bool data_address(Lit kind, Word offset, Word target) {
    offset += places_.literals;
    auto* cell = reinterpret_cast<Cell*>(places_.memory + offset);
    if (kind != Lit::kStatic) {
      *cell = target_.address + places_.offset_of(kind, target);
      return true;
    }
    *cell = target;
    out_ = put16(out_, offset - image_.template_offset);
    ++image_.pointer_count;
    return out_ <= limit_;
  }

 private:
  // Returns the register that gets the return address.
  unsigned begin(Transfer transfer) {
    if (transfer == Transfer::kCall) push(kRa);
    return transfer == Transfer::kJump ? kX0 : kRa;
  }
  void finish(Transfer transfer) {
    if (transfer == Transfer::kCall) pop(kRa);
  }

  const Target& target_;
  Image& image_;
  Places& places_;
  const Half* limit_;
  Half* out_;
};
#pragma clang attribute pop

}  // namespace

Status translate(const Tool& tool, const Target& target, Image& image) {
  const Word capacity = target.capacity < kMaxImage ? target.capacity & ~Word{1} : kMaxImage;
  const Word literals = tool.link_count() * kSlotSize;
  const Word template_offset = literals + tool.literal_size;
  if (template_offset + tool.template_size + 2 * tool.label_count + 2 * kMostPerStep > capacity) {
    return Status::kNoRoom;
  }
  image.statics_size = tool.statics_size;
  image.template_offset = template_offset;
  image.template_size = tool.template_size;
  image.entry = code_offset(image);
  if (tool.routine_count != 0) {
    image.entry =
        distance(target.memory, write_thunks(reinterpret_cast<Half*>(target.memory + image.entry)));
  }
  copy_bytes(target.memory, nullptr, literals);  // Zero is an illegal instruction.

  Half* const top = reinterpret_cast<Half*>(target.memory + capacity);
  for (unsigned keep = 0;; keep = Places::kFar) {
    Places places{target.memory, top - tool.label_count, literals};
    for (Half* label = places.labels; label != top; ++label) *label &= keep;
    image.pointer_count = 0;
    Emitter emitter{target, image, places};
    const Status status = walk(tool, emitter);
    image.size = emitter.size();
    if (status != Status::kOk || !places.must_retry) return status;
  }
}

void bind(std::uint8_t* memory, std::uint32_t link_index, std::uint32_t entry_address) {
  auto* slot = reinterpret_cast<Cell*>(memory + link_index * kSlotSize);
  slot[0] = lui(kT1, entry_address);
  slot[1] = jalr(kT1, kT1, entry_address);
}

void init_statics(const std::uint8_t* memory, const Image& image, std::uint8_t* statics,
                  std::uint32_t address) {
  copy_bytes(statics, memory + image.template_offset, image.template_size);
  copy_bytes(statics + image.template_size, nullptr, image.statics_size - image.template_size);
  const auto* pointer = reinterpret_cast<const Half*>(memory + image.size);
  for (unsigned i = 0; i < image.pointer_count; ++i) {
    *reinterpret_cast<Cell*>(statics + *--pointer) += address;
  }
}

}  // namespace weft::vp::rv32
