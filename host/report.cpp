// Lays out what the inspector finds.
#include "host/report.hpp"

#include <fmt/core.h>

#include <map>
#include <vector>

#include "host/exit_status.hpp"
#include "host/inspector.hpp"

namespace weft::host {
namespace {

// Such as "tile 3" or "tiles 1-4, 6", from ascending numbers.
std::string name_tiles(const std::vector<unsigned>& tiles) {
  std::string text = tiles.size() == 1 ? "tile " : "tiles ";
  for (std::size_t first = 0, last = 0; first < tiles.size(); first = ++last) {
    while (last + 1 < tiles.size() && tiles[last + 1] == tiles[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", tiles[first]);
    if (last > first) text += fmt::format("-{}", tiles[last]);
  }
  return text;
}

}  // namespace

Verdict report_traps(Control& control, const Image& image) {
  std::string report;
  for (const Inspector::Thread& thread : Inspector{control, image}.threads()) {
    if (!thread.trapped) continue;
    report += fmt::format("{}trap on tile {}, thread {}: {}, at {}", report.empty() ? "" : "\n",
                          control.tile(), thread.number, thread.activity, thread.place);
  }
  return {kTrapStatus, report};
}

std::string report_threads(std::span<Control> controls, const Image& image) {
  // Stopping all tiles before examining any gives a picture of nearly one moment.
  std::vector<Inspector> inspectors;
  for (Control& control : controls) inspectors.emplace_back(control, image);

  std::vector<std::string> lines;
  std::map<std::string, std::vector<unsigned>> tiles_by_line;
  for (unsigned tile = 0; tile < inspectors.size(); ++tile) {
    for (const Inspector::Thread& thread : inspectors[tile].threads()) {
      const std::string line =
          fmt::format("thread {}: {}, at {}", thread.number, thread.activity, thread.place);
      if (!tiles_by_line.contains(line)) lines.push_back(line);
      tiles_by_line[line].push_back(controls[tile].tile());
    }
  }
  if (lines.empty()) return "\n  every thread has exited";
  std::string report;
  for (const std::string& line : lines) {
    report += fmt::format("\n  {}, {}", name_tiles(tiles_by_line[line]), line);
  }
  return report;
}

}  // namespace weft::host
