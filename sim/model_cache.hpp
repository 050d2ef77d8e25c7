// Models that are Verilated on first use, and kept in the user's cache folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/models/model.hpp"

namespace weft::sim {

// `part` is "tile" or "router", and each parameter is Name=value. A model is kept under a hash of
// those and of every source that goes into it. Says so on standard error when it has to build one.
ModelFactory* load_cached_model(const std::string& part, const std::vector<std::string>& parameters,
                                const std::filesystem::path& data_folder);

}  // namespace weft::sim
