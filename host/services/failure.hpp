// How a host service tells the program that its request failed.
#pragma once

#include <exception>
#include <weft/spec/services.hpp>

namespace weft::host {

// Becomes the reply's result. The run goes on.
class ServiceFailure : public std::exception {
 public:
  explicit ServiceFailure(spec::ServiceError error) : error_{error} {}

  // The nearest ServiceError to an errno value.
  static ServiceFailure from_errno(int number);

  [[nodiscard]] spec::ServiceError error() const { return error_; }

 private:
  spec::ServiceError error_;
};

}  // namespace weft::host
