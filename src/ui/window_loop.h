#pragma once

#include "app/commands/start.h"
#include "gl/counters.h"

namespace lifescope {

struct Launch {
  WorkspaceOptions workspace;
  cmd::Start start;
  std::optional<double> quitAfter;
};

struct WindowReport {
  Generation generation = 0;
  Population population = 0;
  std::uint64_t frames = 0;
  double seconds = 0;  ///< Since the first frame.
  /// The longest that the window worked between two frames. Waiting for input does not count.
  double worstFrameSeconds = 0;
  Generation verified = 0;
  int glObjects = 0;
  gl::Counters gl = {};  ///< Since the first frame, without the panel's own drawing.
  bool foundMismatch = false;
};

/// Opens the window, and returns when it is closed.
WindowReport openWindow(Launch launch);

}  // namespace lifescope
