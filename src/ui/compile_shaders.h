#pragma once

#include "ui/desk.h"

namespace lifescope {

/// Compiles the shaders for a rule and grid on another thread, while the window stays alive. A
/// driver cannot be interrupted, so cancelling takes effect when it has finished.
void compileShaders(Desk& desk, const Setting& setting, const EngineFactory& factory);

}  // namespace lifescope
