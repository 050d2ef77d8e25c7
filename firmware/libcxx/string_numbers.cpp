// Conversions between std::string and numbers.
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <utility>

namespace {

template <typename Result, typename Wide, typename... Base>
Result parse(const char* name, Wide (*convert)(const char*, char**, Base...),
             const std::string& text, std::size_t* length, Base... base) {
  const int outer = std::exchange(errno, 0);
  char* end = nullptr;
  const Wide value = convert(text.c_str(), &end, base...);
  if (std::exchange(errno, outer) == ERANGE) std::__throw_out_of_range(name);
  if (end == text.c_str()) std::__throw_invalid_argument(name);
  if (length != nullptr) *length = end - text.c_str();
  return value;
}

template <typename T>
std::string decimal(T value) {
  char text[std::numeric_limits<T>::digits10 + 2];
  return {text, std::to_chars(text, text + sizeof text, value).ptr};
}

}  // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

int stoi(const string& text, size_t* length, int base) {
  static_assert(sizeof(int) == sizeof(long));
  return parse<int>("stoi", strtol, text, length, base);
}
long stol(const string& text, size_t* length, int base) {
  return parse<long>("stol", strtol, text, length, base);
}
unsigned long stoul(const string& text, size_t* length, int base) {
  return parse<unsigned long>("stoul", strtoul, text, length, base);
}
long long stoll(const string& text, size_t* length, int base) {
  return parse<long long>("stoll", strtoll, text, length, base);
}
unsigned long long stoull(const string& text, size_t* length, int base) {
  return parse<unsigned long long>("stoull", strtoull, text, length, base);
}
float stof(const string& text, size_t* length) {
  return parse<float>("stof", strtof, text, length);
}
double stod(const string& text, size_t* length) {
  return parse<double>("stod", strtod, text, length);
}
long double stold(const string& text, size_t* length) {
  return parse<long double>("stold", strtold, text, length);
}

string to_string(int value) { return decimal(value); }
string to_string(unsigned value) { return decimal(value); }
string to_string(long value) { return decimal(value); }
string to_string(unsigned long value) { return decimal(value); }
string to_string(long long value) { return decimal(value); }
string to_string(unsigned long long value) { return decimal(value); }

_LIBCPP_END_NAMESPACE_STD
