#include "gpu/render/view_shaders.h"

namespace lifescope {
namespace {

template <typename Enum>
std::string defineAs(std::string_view name, Enum value) {
  return gl::define(name, static_cast<int>(value));
}

/// A set of one program, whose trial calls `draw`.
ShaderSet pictureSet(gl::ProgramSource source,
                     const std::function<void(ViewTextures&, const gl::Program&)>& draw) {
  return {ShaderSet::Queue::Picture, {}, std::move(source), {}, [draw](const Shaders& shaders) {
            ViewTextures textures({1, 1});
            draw(textures, *shaders.kernel);
            return true;
          }};
}

}  // namespace

ShaderSet exposureSet() {
  return pictureSet({"fullscreen.vert", "exposure.frag", ""},
                    [](const ViewTextures& textures, const gl::Program& program) {
                      textures.measureExposure(program, textures.size());
                    });
}

ShaderSet colourSet(ColourMode mode) {
  const std::string constants =
      defineAs("PLAIN", ColourMode::Plain) + defineAs("AGE", ColourMode::Age) +
      defineAs("TRAILS", ColourMode::Trails) + defineAs("CHANGES", ColourMode::Changes) +
      defineAs("ACTIVITY", ColourMode::Activity) + defineAs("MODE", mode) +
      defineAs("FADING", StateColours::Fading) + defineAs("FROM_RULE", StateColours::FromRule);
  return pictureSet({"colour.vert", "colour.frag", constants},
                    [](ViewTextures& textures, const gl::Program& program) {
                      textures.colour(program, textures.size());
                    });
}

// The shader ignores TARGET. It gives each kind of target its own program, and so its own trial.
ShaderSet displaySet(Look look, bool marksDifferences, Renderer::Target target) {
  const std::string constants =
      defineAs("SMOOTH", Look::Smooth) + defineAs("SQUARES", Look::Squares) +
      defineAs("HEXAGONS", Look::Hexagons) + defineAs("TRIANGLES", Look::Triangles) +
      defineAs("ICONS", Look::Icons) + defineAs("LOOK", look) + gl::define("ICON_SIDE", kIconSide) +
      gl::define("ICON_COLUMNS", IconSheet::kColumns) +
      gl::define("MARKS_DIFFERENCES", marksDifferences ? 1 : 0) + defineAs("TARGET", target);
  const auto draw = [=](ViewTextures& textures, const gl::Program& program) {
    if (look == Look::Icons) textures.icons();
    if (marksDifferences) textures.marks();
    const gl::Texture pixel(gl::kRgba8, {1, 1});
    if (target == Renderer::Target::Window && gl::hasWindow()) {
      gl::drawToWindow({0, 0, 1, 1});
    } else {
      pixel.drawTo();
    }
    textures.display(program);
  };
  return pictureSet({"display.vert", "display.frag", constants}, draw);
}

}  // namespace lifescope
