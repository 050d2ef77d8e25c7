// Pictures that a program paints, from any tile, and saves as PNG files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

namespace weft::host {

// Every call throws ServiceFailure when it cannot be done.
class Pictures {
 public:
  using Handle = std::uint32_t;

  static constexpr std::size_t kMaxPictures = 16;

  // The picture starts black.
  Handle create(std::uint32_t width, std::uint32_t height);

  // `pixels` holds little-endian words 0x00RRGGBB. They start at pixel number `first`, and fill a
  // rectangle of that many `columns`, or with none run on from row to row.
  void put(Handle handle, std::uint32_t first, std::uint32_t columns, std::string_view pixels);

  // Frees the picture, if it succeeds.
  void save(Handle handle, const std::filesystem::path& path);

 private:
  struct Picture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> blue_green_red;
  };

  Picture& find(Handle handle);

  std::map<Handle, Picture> pictures_;
};

}  // namespace weft::host
