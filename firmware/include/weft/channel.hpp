// Typed one-way channels between two threads, on one tile or on two.
#pragma once

#include <weft/detail/codec.hpp>
#include <weft/end.hpp>

namespace weft {

// The sending end. Destroying it closes the channel; what was sent still arrives.
template <typename T>
class Sender {
  static_assert(detail::Sendable<T>,
                "weft: a channel carries trivially copyable types, channel ends, and strings, "
                "vectors, spans, pairs, tuples and optionals of those");

 public:
  Sender() = default;
  explicit Sender(End end) : end_{std::move(end)} {}

  // Waits while the receiver's buffer of 16 words is full. Traps if the receiver has gone.
  WEFT_INLINE void send(const T& value) { detail::Codec<T>::send(handle(), value); }
  WEFT_INLINE void send(T&& value) { detail::Codec<T>::send(handle(), value); }

  void close() { end_ = {}; }
  [[nodiscard]] hw::End handle() const { return end_.handle(); }
  [[nodiscard]] End release() { return std::move(end_); }

 private:
  End end_;
};

// The receiving end, and a source of events.
template <typename T>
class Receiver {
 public:
  using Value = detail::Arrival<T>;

  Receiver() = default;
  explicit Receiver(End end) : end_{std::move(end)} {}

  // Waits for a value. Traps if the channel is closed and empty.
  WEFT_INLINE Value receive() { return detail::Codec<T>::receive(handle()); }
  // Waits for a value, giving true, or for the channel to be closed and empty.
  [[nodiscard]] bool more() { return hw::end_peek(handle()) != spec::Token::kClosed; }
  // Whether a value has begun to arrive. Never waits.
  [[nodiscard]] bool ready() const { return hw::end_status(handle()).has_token != 0; }

  // For `for (auto value : receiver)`, which ends when the channel closes.
  struct Closed {};
  struct Iterator {
    Value operator*() const { return receiver->receive(); }
    void operator++() const {}
    bool operator==(Closed /*end*/) const { return !receiver->more(); }
    Receiver* receiver;
  };
  Iterator begin() { return {this}; }
  Closed end() { return {}; }

  void close() { end_ = {}; }
  [[nodiscard]] hw::End handle() const { return end_.handle(); }
  [[nodiscard]] End release() { return std::move(end_); }

 private:
  End end_;
};

// Takes two of this tile's channel ends, until they are destroyed or sent elsewhere.
template <typename T>
[[nodiscard]] std::pair<Sender<T>, Receiver<T>> channel() {
  Sender<T> sender{End::allocate()};
  Receiver<T> receiver{End::allocate()};
  detail::link(receiver.handle(), sender.handle());
  return {std::move(sender), std::move(receiver)};
}

namespace detail {

template <typename Owner, typename T>
struct EndCodec {
  static constexpr bool kPortable = Portable<T>;
  using Arrival = Owner;

  static void send(hw::End link, Owner& owner) { End::depart(link, owner.release()); }
  static Owner receive(hw::End link) { return Owner{End::arrive(link)}; }
};

template <typename T>
struct Codec<Sender<T>> : EndCodec<Sender<T>, T> {};
template <typename T>
struct Codec<Receiver<T>> : EndCodec<Receiver<T>, T> {};

}  // namespace detail
}  // namespace weft
