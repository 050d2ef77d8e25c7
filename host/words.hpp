// Bytes as the little-endian words that channels and tile memory hold.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft::host {

static_assert(std::endian::native == std::endian::little, "words are copied as bytes");

inline constexpr std::uint32_t kWordBytes = 4;

constexpr std::size_t words_for(std::size_t bytes) { return (bytes + kWordBytes - 1) / kWordBytes; }

// Pads the last word with zeros.
inline std::vector<std::uint32_t> to_words(std::string_view bytes) {
  std::vector<std::uint32_t> words(words_for(bytes.size()));
  std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()));
  return words;
}

inline std::string to_bytes(std::span<const std::uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace weft::host
