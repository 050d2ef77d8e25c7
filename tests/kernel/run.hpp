// Runs VPASM programs on the kernel, through the `weft` command.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace weft::test {

// GoogleTest would otherwise show a result as bytes.
inline void PrintTo(const Result& result, std::ostream* out) {
  *out << "status " << result.status << ", after " << result.output << result.errors;
}

class Kernel : public testing::Test {
 protected:
  // Tiles power up with random state, and their clocks wrap soon after the program starts.
  Result run_file(const std::string& path, const std::string& machine,
                  const std::vector<std::string>& more = {}) const {
    std::vector<std::string> command{"run",          path,         "-I",           kPrograms,
                                     "--machine",    machine,      "--seed",       "1",
                                     "--start-time", "4294800000", "--max-cycles", "30000000"};
    command.insert(command.end(), more.begin(), more.end());
    return workspace.weft(command);
  }

  Result run_program(const std::string& name, const std::string& machine,
                     const std::vector<std::string>& more = {}) const {
    return run_file(kPrograms + name + ".asm", machine, more);
  }

  // `body` is the first tool's, and `rest` holds any other tools.
  Result run_code(const std::string& body, const std::string& rest = "",
                  const std::string& machine = "mesh:1x1",
                  const std::vector<std::string>& more = {}) const {
    const std::string source = "include 'check.inc'\ntool 'MAIN'\n" + body + "\nret\ntoolend\n";
    return run_file(workspace.write("main.asm", source + rest), machine, more);
  }

  static inline const std::string kPrograms = WEFT_SOURCE_DIR "/tests/kernel/programs/";
  static inline const std::string kExamples = WEFT_SOURCE_DIR "/examples/";
  Workspace workspace;
};

inline std::string tool(const std::string& name, const std::string& body, int stack = 0) {
  return "tool '" + name + "'," + std::to_string(stack) + "\n" + body + "\nret\ntoolend\n";
}

MATCHER_P(prints, text, "ends with status 0 after printing " + testing::PrintToString(text)) {
  return arg.status == 0 && testing::Value(arg.output, text);
}

MATCHER_P2(stops, status, pattern,
           "ends with status " + std::to_string(status) + " and says " + pattern) {
  return arg.status == status && testing::Value(arg.errors, testing::ContainsRegex(pattern));
}

}  // namespace weft::test
