// A branch that runs on another tile.
#pragma once

#include <weft/detail/codec.hpp>
#include <weft/end.hpp>
#include <weft/par.hpp>

namespace weft {
namespace detail {

// Takes its function and arguments from `link`, and runs it.
using Job = void (*)(hw::End link);

// Starts the job on the tile, and gives the other end of its link. The job claims `finished` when
// it has ended.
End start_job(int tile, Job job, std::size_t stack_bytes, hw::End finished);

// How an argument is kept until it is sent. A string literal is text, not a pointer.
template <typename T>
using Kept = std::conditional_t<std::is_array_v<std::remove_reference_t<T>> &&
                                    std::is_same_v<std::decay_t<T>, const char*>,
                                std::string_view, std::decay_t<T>>;

// What the function is given. A span views the copy of its elements.
template <typename T>
struct Passing {
  using Type = Arrival<T>&&;
};
template <typename T, std::size_t kExtent>
struct Passing<std::span<T, kExtent>> {
  using Type = std::span<T, kExtent>;
};

template <typename T>
decltype(auto) pass(Arrival<T>& argument) {
  return static_cast<typename Passing<T>::Type>(argument);
}

template <typename Function, typename... Arguments>
struct [[nodiscard]] On {
  static constexpr bool kRemote = true;
  using Message = Codec<std::tuple<Arguments...>>;

  static void run(hw::End link) {
    auto function = Codec<Function>::receive(link);
    auto arguments = Message::receive(link);
    std::apply([&](auto&... argument) { function(pass<Arguments>(argument)...); }, arguments);
  }

  void launch(hw::End finished, std::size_t stack_bytes) {
    const End link = start_job(tile, run, stack_bytes, finished);
    Codec<Function>::send(link.handle(), function);
    Message::send(link.handle(), arguments);
  }

  int tile;
  Function function;
  std::tuple<Arguments...> arguments;
};

}  // namespace detail

// A branch for `par` or a Group that calls function(arguments...) on the tile. The arguments are
// copied there; channel ends are moved.
template <typename Function, typename... Arguments>
[[nodiscard]] auto on(int tile, Function function, Arguments&&... arguments) {
  using detail::Kept;
  if constexpr (!std::is_function_v<std::remove_pointer_t<Function>> &&
                !(std::is_empty_v<Function> && detail::Portable<Function>)) {
    static_assert(false,
                  "weft::on takes a function or a lambda with no captures: a capturing lambda "
                  "refers to this tile's memory, so pass its values as arguments");
  } else if constexpr (!(detail::Portable<Kept<Arguments>> && ...)) {
    static_assert(false,
                  "weft::on cannot send a pointer or a reference, or a value or a channel that may "
                  "hold one: on another tile it would read the wrong memory. Pass a copy, a "
                  "std::span or a std::string, or see weft::kHoldsNoPointer");
  } else if constexpr (!(std::is_constructible_v<Kept<Arguments>, Arguments> && ...)) {
    static_assert(false, "weft::on moves a channel end to the other tile: pass it with std::move");
  } else if constexpr (!std::is_invocable_v<Function&,
                                            typename detail::Passing<Kept<Arguments>>::Type...>) {
    static_assert(false,
                  "weft::on cannot call the function with copies of these arguments: it must not "
                  "take a pointer or a non-const reference");
  } else {
    return detail::On<Function, Kept<Arguments>...>{
        tile, function, std::tuple<Kept<Arguments>...>{std::forward<Arguments>(arguments)...}};
  }
}

}  // namespace weft
