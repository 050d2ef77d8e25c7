// Encodes a tool: numbers its labels and gives each instruction its shortest form.
#pragma once

#include <stdexcept>

#include "compiler/vp_file.hpp"
#include "translator/listing.hpp"

namespace weft::vp {

// A listing that no tool can represent. The caller knows which source to blame.
class EncodingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Returns a node. Labels may have any distinct numbers; labels and imports that nothing refers to
// are left out.
Bytes encode_tool(const Listing& listing);

// The index of the import in the listing, which gains it if it is new.
std::uint32_t import_index(Listing& listing, const Import& import);

}  // namespace weft::vp
