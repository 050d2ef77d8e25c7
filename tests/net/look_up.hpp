// The meaning of an interval table, against which the labeller and the RTL are both checked.
#pragma once

#include "host/labeller.hpp"

namespace weft::test {

inline unsigned look_up(const host::IntervalTable& table, unsigned label) {
  unsigned port = host::kNoPort;
  for (const host::Interval& interval : table) {
    if (label >= interval.first) port = interval.port;
  }
  return port;
}

}  // namespace weft::test
