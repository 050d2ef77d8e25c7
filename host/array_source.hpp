// A machine as synthesizable source.
#pragma once

#include <string>

#include "host/machine.hpp"

namespace weft::host {

// The SystemVerilog module `weft_machine`: weft_array with this machine's tile configuration, links
// and tables. Throws InputError if the machine cannot be built or labelled.
[[nodiscard]] std::string array_source(const Machine& machine);

}  // namespace weft::host
