// The members of std::string that libc++ keeps out of line.
#include <string>

_LIBCPP_BEGIN_NAMESPACE_STD

#define WEFT_INSTANTIATE(...) template __VA_ARGS__;
_LIBCPP_STRING_UNSTABLE_EXTERN_TEMPLATE_LIST(WEFT_INSTANTIATE, char)
template string operator+ <char, char_traits<char>, allocator<char>>(const char*, const string&);

_LIBCPP_END_NAMESPACE_STD
