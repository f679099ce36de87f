#pragma once

#include <functional>
#include <memory>
#include <type_traits>

#include "core/task.h"

namespace lifescope {

struct WorkspaceParts;

/// Something that a person asks of the workspace. Any struct in namespace `cmd` converts to one.
/// Such a struct holds its arguments, and has one of these functions:
///
/// - `Task<> run(WorkspaceParts&)`, or `void run` if it is quick. It waits for the commands sent
///   before it, and may change anything or throw.
/// - `void actAtOnce(WorkspaceParts&)`. It acts even while another command is paused midway, so it
///   may change the camera, the tool or a setting, but never the world.
class Command {
 public:
  template <typename Kind>
  static constexpr bool kWaitsItsTurn = requires(const Kind& kind, WorkspaceParts& parts) {
    kind.run(parts);
  };
  template <typename Kind>
  static constexpr bool kActsAtOnce = requires(const Kind& kind, WorkspaceParts& parts) {
    kind.actAtOnce(parts);
  };

  template <typename Kind, typename = std::enable_if_t<kWaitsItsTurn<Kind> != kActsAtOnce<Kind>>>
  Command(Kind kind)
      : start_([held = std::make_shared<const Kind>(std::move(kind))](WorkspaceParts& parts) {
          return perform(held, parts);
        }),
        waitsItsTurn_(kWaitsItsTurn<Kind>) {}

  bool waitsItsTurn() const { return waitsItsTurn_; }
  /// The task keeps the arguments alive.
  Task<> start(WorkspaceParts& parts) const { return start_(parts); }

 private:
  template <typename Kind>
  static Task<> perform(std::shared_ptr<const Kind> kind, WorkspaceParts& parts) {
    if constexpr (kActsAtOnce<Kind>) {
      kind->actAtOnce(parts);
    } else if constexpr (std::is_void_v<decltype(kind->run(parts))>) {
      kind->run(parts);
    } else {
      co_await kind->run(parts);
    }
    co_return;
  }

  std::function<Task<>(WorkspaceParts&)> start_;
  bool waitsItsTurn_;
};

}  // namespace lifescope
