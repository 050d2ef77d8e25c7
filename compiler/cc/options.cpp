// The options of `weft cc`.
#include "compiler/cc/options.hpp"

#include <fmt/core.h>
#include <weft/spec/error.hpp>

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace weft::cc {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_any(std::string_view text, Words words) {
  return std::ranges::find(words, text) != words.end();
}

bool starts_with_any(std::string_view text, Words prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

void add_input(Options& options, const std::filesystem::path& path) {
  if (language_of(path) == Language::kNone && !is_any(path.extension().string(), {".o", ".a"})) {
    throw InputError{fmt::format("{}: not a source (.c, .cpp, .cc, .cxx, .S), object or archive",
                                 path.string())};
  }
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw InputError{fmt::format("{}: {}", path.string(), error ? error.message() : "not a file")};
  }
  // The tools would take a leading @ to name a file of options.
  options.inputs.push_back(path.string().starts_with('@') ? "." / path : path);
}

void add_option(Options& options, const std::string& option) {
  if (option == "-c") {
    options.compile_only = true;
  } else if (option == "-mprintf-float") {
    options.printf_float = true;
  } else if (is_any(option, {"-lm", "-lc", "-lgcc", "-latomic", "-lc++", "-lstdc++", "-lpthread",
                             "-pthread", "-static", "-pipe"})) {
    // Whatever a tile has of these is always linked, and -pipe changes no result.
  } else if (option == "-fsyntax-only") {
    throw InputError{fmt::format("{}: weft cc always makes an output; use -c", option)};
  } else if (starts_with_any(option, {"-fexceptions", "-fcxx-exceptions"})) {
    throw InputError{fmt::format("{}: exceptions are not available on a tile", option)};
  } else if (starts_with_any(option, {"-fopenmp", "-fsanitize", "-flto", "-fprofile"})) {
    throw InputError{fmt::format("{}: not available on a tile", option)};
  } else if (starts_with_any(option, {"-m", "--target", "-target"})) {
    throw InputError{fmt::format("{}: weft cc chooses the target itself", option)};
  } else if (option.starts_with("-std=")) {
    (option.find("++") != std::string::npos ? options.cpp_standard : options.c_standard) = option;
  } else if (option.starts_with("-Wl,")) {
    for (std::size_t start = 4; start < option.size();) {
      const std::size_t end = std::min(option.find(',', start), option.size());
      options.linker_flags.push_back(option.substr(start, end - start));
      start = end + 1;
    }
  } else if (starts_with_any(option, {"-l", "-L"})) {
    options.linker_flags.push_back(option);
  } else if (starts_with_any(option, {"-O", "-D", "-U", "-I", "-g", "-W", "-f", "-pedantic",
                                      "-isystem", "-iquote", "-include"}) ||
             option == "-w") {
    options.compiler_flags.push_back(option);
  } else {
    throw InputError{fmt::format("{}: unknown option", option)};
  }
}

}  // namespace

Language language_of(const std::filesystem::path& path) {
  std::string extension = path.extension();
  if (extension == ".c") return Language::kC;
  for (char& letter : extension) letter = static_cast<char>(std::tolower(letter));
  if (extension == ".s") return Language::kAssembly;
  return is_any(extension, {".c", ".cpp", ".cc", ".cxx", ".c++"}) ? Language::kCpp
                                                                  : Language::kNone;
}

Options parse_options(const std::vector<std::string>& arguments) {
  Options options;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    std::string text = *argument;
    if (is_any(text, {"-D", "-U", "-I", "-l", "-L", "-isystem", "-iquote", "-include"})) {
      if (++argument == arguments.end()) throw InputError{fmt::format("{}: needs a value", text)};
      text += *argument;
    }
    if (text.starts_with('-')) {
      add_option(options, text);
    } else {
      add_input(options, text);
    }
  }
  if (options.inputs.empty()) throw InputError{"no source file was given"};
  if (options.compile_only &&
      (options.inputs.size() > 1 || language_of(options.inputs[0]) == Language::kNone)) {
    throw InputError{"-c: needs exactly one source file"};
  }
  return options;
}

}  // namespace weft::cc
