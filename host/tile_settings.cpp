// The keys of a tile configuration.
#include "host/tile_settings.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <weft/spec/error.hpp>

namespace weft::host {
namespace {

struct Key {
  const char* name;
  unsigned* value;
  unsigned unit = 1;
};

auto keys_of(Machine& machine) {
  TileConfig& tile = machine.tile;
  return std::to_array<Key>({{"stages", &tile.stages},
                             {"threads", &tile.threads},
                             {"kib", &tile.memory_bytes, 1024},
                             {"ends", &tile.ends},
                             {"timers", &tile.timers},
                             {"semaphores", &tile.semaphores},
                             {"link-depth", &machine.link_depth}});
}

}  // namespace

void apply_tile_setting(Machine& machine, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const std::string name{setting.substr(0, equals)};
  for (const Key& key : keys_of(machine)) {
    if (::strcasecmp(key.name, name.c_str()) != 0 || equals == std::string_view::npos) continue;
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(setting.begin() + equals + 1, setting.end(), number);
    if (error != std::errc{} || end != setting.end()) {
      throw InputError{fmt::format("tile setting '{}': expected a number below 65536", setting)};
    }
    *key.value = number * key.unit;
    return;
  }
  throw InputError{
      fmt::format("tile setting '{}': expected one like {}", setting, default_tile_settings())};
}

std::string default_tile_settings() {
  Machine machine;
  std::string text;
  for (const Key& key : keys_of(machine)) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", key.name, *key.value / key.unit);
  }
  return text;
}

}  // namespace weft::host
