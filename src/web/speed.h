#pragma once

#include <string>

namespace lifescope {

/// Times a young soup on a torus of this side, in the engine's shader and in the textbook's, and
/// gives a line on both. `kernel` is as `--kernel`, or empty. It holds up the page meanwhile.
std::string measureSpeed(int side, const std::string& kernel);

}  // namespace lifescope
