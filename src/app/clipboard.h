#pragma once

#include <functional>
#include <optional>
#include <string>

#include "life/core/task.h"

namespace lifescope {

/// The clipboard that other programs see.
struct SystemClipboard {
  std::function<void(const std::string&)> write;
  /// Gives an empty string if the clipboard holds no text.
  std::function<Task<std::string>()> read;
  /// Ends once the last text that was written is on the clipboard, and throws if it was refused.
  std::function<Task<>()> awaitWrite = {};
};

/// Where copied text goes: the system's clipboard, or without one a string of the session's own.
class Clipboard {
 public:
  explicit Clipboard(std::optional<SystemClipboard> system) : system_(std::move(system)) {}

  void write(std::string text) {
    if (system_) return system_->write(text);
    written_ = std::move(text);
  }
  /// As `write`, for a caller that must know that the text has arrived. A browser may refuse it.
  Task<> copy(std::string text) {
    write(std::move(text));
    if (system_ && system_->awaitWrite) {
      co_await system_->awaitWrite();
    }
  }
  Task<std::string> read() const {
    if (!system_) co_return written_;
    co_return co_await system_->read();
  }

 private:
  std::optional<SystemClipboard> system_;
  std::string written_;
};

}  // namespace lifescope
