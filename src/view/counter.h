#pragma once

#include "core/generation.h"
#include "view/renderer.h"

namespace lifescope {

/// Writes the generation in the picture's top-left corner, in figures made of cells.
void stampGeneration(Picture& picture, Generation generation, const Theme& theme);

}  // namespace lifescope
