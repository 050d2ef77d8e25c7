// The parts of <memory> that libc++ keeps out of line. Its counts of owners start from zero for
// one.
#include <atomic>
#include <memory>

_LIBCPP_BEGIN_NAMESPACE_STD

__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

void __shared_weak_count::__release_weak() noexcept {
  if (atomic_ref{__shared_weak_owners_}.fetch_sub(1) == 0) __on_zero_shared_weak();
}

__shared_weak_count* __shared_weak_count::lock() noexcept {
  const atomic_ref owners{__shared_owners_};
  for (long seen = owners; seen >= 0;) {
    if (owners.compare_exchange_strong(seen, seen + 1)) return this;
  }
  return nullptr;
}

const void* __shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }

void* align(size_t alignment, size_t size, void*& pointer, size_t& space) {
  const size_t padding = -reinterpret_cast<uintptr_t>(pointer) & (alignment - 1);
  if (padding > space || size > space - padding) return nullptr;
  space -= padding;
  return pointer = static_cast<char*>(pointer) + padding;
}

_LIBCPP_END_NAMESPACE_STD
