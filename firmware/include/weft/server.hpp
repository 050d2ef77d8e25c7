// Many-to-one channels: any number of clients, on any tiles, served whole and in order of arrival.
#pragma once

#include <weft/detail/codec.hpp>
#include <weft/end.hpp>

namespace weft {

// A server's address. It may be copied and sent anywhere, and is valid while the server lives.
template <typename Request, typename Reply = void>
class Client {
  static_assert(detail::Portable<Request> && (std::is_void_v<Reply> || detail::Portable<Reply>),
                "weft: a server's clients may be on other tiles, so its messages cannot hold "
                "pointers, references or capturing lambdas");

 public:
  constexpr Client() = default;
  explicit constexpr Client(hw::End server) : server_{server} {}

  // Waits for its turn, then for the reply if there is one. Takes a channel end meanwhile.
  auto call(Request request) const {  // NOLINT(performance-unnecessary-value-param): may be taken.
    const End end = End::allocate();
    hw::end_connect(end.handle(), server_);
    detail::Codec<Request>::send(end.handle(), request);
    if constexpr (!std::is_void_v<Reply>) return detail::Codec<Reply>::receive(end.handle());
  }

 private:
  hw::End server_ = hw::End::kNone;
};

// One channel end, which stays on its tile. It is a source of events, ready when a request is.
template <typename Request, typename Reply = void>
class Server {
 public:
  Server() { hw::end_serve(handle()); }

  [[nodiscard]] Client<Request, Reply> client() const { return Client<Request, Reply>{handle()}; }

  // Waits for a request, and answers it with what `handler` returns.
  template <typename Handler>
  void serve(Handler&& handler) {
    if constexpr (std::is_void_v<Reply>) {
      handler(receive());
    } else {
      Reply reply = handler(detail::Codec<Request>::receive(handle()));
      detail::Codec<Reply>::send(handle(), reply);
      admit_next();
    }
  }

  // Waits for a request that needs no reply.
  detail::Arrival<Request> receive()
    requires std::is_void_v<Reply>
  {
    auto request = detail::Codec<Request>::receive(handle());
    admit_next();
    return request;
  }

  [[nodiscard]] hw::End handle() const { return end_.handle(); }

 private:
  void admit_next() {
    hw::end_close(handle());
    hw::end_serve(handle());
  }

  End end_ = End::allocate();
};

}  // namespace weft
