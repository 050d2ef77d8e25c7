// The members of std::string that libc++ keeps out of line.
#include <string>

_LIBCPP_BEGIN_NAMESPACE_STD

template class basic_string<char>;
template string operator+ <char, char_traits<char>, allocator<char>>(const char*, const string&);

_LIBCPP_END_NAMESPACE_STD
