// std::random_device. A tile has no entropy, and the standard allows a generator in its place.
#include <weft/tile.hpp>

#include <random>

_LIBCPP_BEGIN_NAMESPACE_STD

random_device::random_device(const string& /*token*/) {}
random_device::~random_device() {}
double random_device::entropy() const noexcept { return 0; }

unsigned random_device::operator()() {
  static minstd_rand generator(weft::this_tile() + 1);
  const weft::TileLock lock;
  const unsigned high = generator();
  return high << 16 ^ generator();
}

_LIBCPP_END_NAMESPACE_STD
