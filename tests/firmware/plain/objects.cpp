// Constructors, statics, virtual functions, type information, smart pointers and functions.
#include <any>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <typeinfo>
#include <variant>

namespace {

struct Noisy {
  explicit Noisy(const char* label) : name{label} { std::printf("+%s\n", name); }
  ~Noisy() { std::printf("-%s\n", name); }
  const char* name;
};

const Noisy global{"global"};
thread_local const Noisy per_thread{"thread"};

const char* local_name() {
  static const Noisy local{"local"};
  return local.name;
}

struct Root {
  virtual ~Root() = default;
  [[nodiscard]] virtual int value() const = 0;
};
struct Left : virtual Root {};
struct Right : virtual Root {};
struct Part {
  virtual ~Part() = default;
};
struct First : Part {};
struct Second : Part {};
struct Hidden {
  virtual ~Hidden() = default;
};
struct Whole : Left, Right, First, Second, private Hidden {
  [[nodiscard]] int value() const override { return 7; }
  Hidden* hidden() { return this; }
};

// Opaque, so that the cast is made at run time.
template <typename To, typename From>
[[gnu::noinline, clang::optnone]] int cast(From* from, const void* expected) {
  return dynamic_cast<To*>(from) == expected ? 1 : 0;
}

void casts() {
  Whole whole;
  Root* root = &whole;
  Part* part = static_cast<Second*>(&whole);
  std::printf("%d%d%d%d%d%d%d\n", cast<Whole>(root, &whole),
              cast<Right>(static_cast<Left*>(&whole), static_cast<Right*>(&whole)),
              cast<First>(part, static_cast<First*>(&whole)), cast<Whole>(part, &whole),
              cast<Part>(root, nullptr), cast<Hidden>(root, nullptr),
              cast<Whole>(whole.hidden(), nullptr));
  std::printf("%d %s %d\n", typeid(*root) == typeid(Whole) ? 1 : 0, typeid(int*).name(),
              root->value());
}

void pointers() {
  std::weak_ptr<Noisy> weak;
  {
    const auto shared = std::make_shared<Noisy>("shared");
    weak = shared;
    std::printf("%ld\n", weak.lock().use_count());
  }
  std::printf("%d\n", weak.lock() == nullptr ? 1 : 0);
  struct alignas(64) Wide {
    char byte;
  };
  const auto wide = std::make_unique<Wide[]>(2);
  std::printf("%d\n", static_cast<int>(reinterpret_cast<std::uintptr_t>(wide.get()) % 64));
}

}  // namespace

int main() {
  std::printf("%s\n", per_thread.name);
  std::printf("%s %s\n", local_name(), local_name());
  casts();
  pointers();

  const std::function<int(int)> factorial = [&](int n) { return n < 2 ? 1 : n * factorial(n - 1); };
  // NOLINTNEXTLINE(modernize-avoid-bind): the placeholders are under test.
  const auto from_ten = std::bind(std::minus<>{}, 10, std::placeholders::_1);
  const std::variant<int, float> variant = 3;
  const std::any any = 'c';
  std::printf("%d %d %d %c %d\n", factorial(6), from_ten(4), std::get<int>(variant),
              std::any_cast<char>(any), std::optional<int>{}.value_or(-1));

  std::atomic<int> atomic = 5;
  int expected = 6;
  const bool swapped = atomic.compare_exchange_strong(expected, 9);
  const auto start = std::chrono::steady_clock::now();
  std::printf("%d %d %d %d\n", swapped ? 1 : 0, expected, atomic += 2,
              std::chrono::steady_clock::now() >= start ? 1 : 0);
}
