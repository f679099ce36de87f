// The work that goes on beside commands and running: saving, analyses, previews and the like.
#pragma once

#include <span>

#include "app/session.h"

namespace lifescope {

/// One kind of background work. It acts on the tab that is shown, or on the one beside that.
struct BackgroundWork {
  /// Works until about `deadline`, and returns whether anything that shows has changed.
  /// `isInTask` says that a command, or a frame's running, is paused midway.
  bool (*work)(Session& session, Deadline deadline, bool isInTask);
  /// The seconds until `work` must be called again, which may be infinite.
  double (*secondsUntilDue)(const Session& session);
  /// Work that has no thread gets this much of even the fullest frame.
  double leastSeconds = 0.003;
};

/// Every kind, in the order in which a frame gives them time.
std::span<const BackgroundWork> backgroundWork();

/// How often to look for an answer that is on its way, such as the GPU's counts or the clipboard's
/// text.
inline constexpr double kSecondsBetweenPolls = 0.004;

}  // namespace lifescope
