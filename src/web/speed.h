#pragma once

#include <string>

namespace lifescope {

/// Times a young soup on a torus of this side, in the engine's shader and in the textbook's, and
/// gives a line on both. It holds up the page meanwhile.
std::string measureSpeed(int side);

}  // namespace lifescope
