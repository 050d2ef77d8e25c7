// std::to_string for floats, apart from the rest because it brings float formatting with it.
#include <cstdio>
#include <string>

// picolibc's snprintf, by way of __d_vfprintf.
extern "C" int __d_snprintf(char* text, std::size_t capacity, const char* format, ...);

namespace {

std::string fixed(const char* format, auto value) {
  std::string text(__d_snprintf(nullptr, 0, format, value), '\0');
  __d_snprintf(text.data(), text.size() + 1, format, value);
  return text;
}

}  // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

string to_string(float value) { return ::fixed("%f", double{value}); }
string to_string(double value) { return ::fixed("%f", value); }
string to_string(long double value) { return ::fixed("%Lf", value); }

_LIBCPP_END_NAMESPACE_STD
