// Tile configurations as text, such as `stages=8`.
#pragma once

#include <string>
#include <string_view>

#include "host/machine.hpp"

namespace weft::host {

// Throws InputError unless `setting` is KEY=NUMBER. Ranges are for check_configuration to judge.
void apply_tile_setting(Machine& machine, std::string_view setting);

// Every key with its default, separated by commas.
std::string default_tile_settings();

}  // namespace weft::host
