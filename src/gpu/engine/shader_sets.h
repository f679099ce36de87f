// The sets of shaders that an engine needs, each with its trial. A trial runs the set on a soup of
// 2 x 2 tiles, and compares the result with the processor's. So a shader that a driver has
// miscompiled is found out before it touches a cell of the user's.
#pragma once

#include "gpu/engine/shader_compiler.h"

namespace lifescope {

/// What an engine's shaders are made for.
struct ShaderNeeds {
  KernelSpec spec;
  Rule rule;
  Topology topology;
  bool hasWalls = true;  ///< False only under History, while no cell is a wall.
};

/// Copying and counting, which every engine does.
ShaderSet countingSet(const ShaderNeeds& needs);
ShaderSet haloSet(const ShaderNeeds& needs);
ShaderSet samplingSet(const ShaderNeeds& needs, int level);
ShaderSet quickStepSet(const ShaderNeeds& needs);
ShaderSet unrolledStepSet(const ShaderNeeds& needs, int depth);
ShaderSet probeSet(const ShaderNeeds& needs);

}  // namespace lifescope
