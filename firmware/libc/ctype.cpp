// The table that picolibc's <ctype.h> reads when char is signed, which its own build leaves out.
#include <array>
#include <cctype>

namespace {

constexpr int kNegativeChars = 128;

constexpr char classes_of(int code) {
  const auto within = [code](char first, char last) { return code >= first && code <= last; };
  const int hex = within('a', 'f') || within('A', 'F') ? _X : 0;
  return static_cast<char>(within('A', 'Z')     ? _U | hex
                           : within('a', 'z')   ? _L | hex
                           : within('0', '9')   ? _N
                           : within('!', '~')   ? _P
                           : code == ' '        ? _S | _B
                           : within('\t', '\r') ? _C | _S
                                                : _C);
}

}  // namespace

extern const std::array<char, kNegativeChars + 256> kCharacterClasses asm("_ctype_b");
constexpr std::array<char, kNegativeChars + 256> kCharacterClasses = [] {
  std::array<char, kNegativeChars + 256> table{};
  for (int code = 0; code < 128; ++code) table[kNegativeChars + code] = classes_of(code);
  return table;
}();
