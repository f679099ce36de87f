// The ways in which work fails. Each maps to one exit code.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace lifescope {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Bad arguments or input, or a request past a limit.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine could not do it: no OpenGL, no memory, a failed write.
class MachineError : public Error {
 public:
  using Error::Error;
};

/// Thrown inside a task that has been cancelled.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("interrupted") {}
};

}  // namespace lifescope
