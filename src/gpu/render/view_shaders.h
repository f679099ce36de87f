// The renderer's shaders, as sets for a `ShaderCompiler`. The trial of each is one draw of a few
// pixels, with textures and a target of the real formats, since many drivers finish compiling only
// when they know those. The pixels are not checked.
#pragma once

#include "gpu/engine/shader_compiler.h"
#include "gpu/render/renderer.h"

namespace lifescope {

ShaderSet exposureSet();
ShaderSet colourSet(ColourMode mode);
ShaderSet displaySet(Look look, bool marksDifferences, Renderer::Target target);

}  // namespace lifescope
