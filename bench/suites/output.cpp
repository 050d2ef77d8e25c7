// Metrics as a table and as JSON.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "bench/suites/suites.hpp"

namespace weft::bench {

std::string to_table(const Metrics& metrics) {
  std::string table;
  for (const auto& [name, value, unit] : metrics) {
    table += fmt::format("{:<32}{:>12.{}f}  {}\n", name, value, value < 1000 ? 3 : 0, unit);
  }
  return table;
}

std::string to_json(const Metrics& metrics) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [name, value, unit] : metrics) {
    list.push_back({{"name", name}, {"value", value}, {"unit", unit}});
  }
  return list.dump(2) + "\n";
}

}  // namespace weft::bench
