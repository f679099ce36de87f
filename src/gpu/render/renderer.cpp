#include "gpu/render/renderer.h"

#include "gpu/engine/sample_texture.h"
#include "gpu/render/view_shaders.h"
#include "life/picture/paint/difference_marks.h"

namespace lifescope {
namespace {

/// At least `squares`, and as many as the viewport can ever show, so that zooming keeps their past.
Size roomFor(Size squares, const Camera& camera) {
  const auto [width, height] = camera.viewport;
  const Size most = camera.tiling.shape == Tiling::Shape::Hexagons
                        ? Size{width + height * 3 / 5, height * 6 / 5}
                        : camera.viewport;
  return {std::max(squares.width, most.width * 51 / 50 + 8),
          std::max(squares.height, most.height * 51 / 50 + 8)};
}

}  // namespace

Renderer::Renderer() : Renderer(std::make_shared<ShaderCompiler>(), Target::Texture) {}

Renderer::Renderer(std::shared_ptr<ShaderCompiler> compiler, Target target)
    : compiler_(std::move(compiler)), target_(target) {}

Renderer::ShadersPointer Renderer::obtain(const ShaderSet& set) const {
  if (!waitsForShaders_ && compiler_->isAwaiting(set)) return nullptr;
  ShadersPointer shaders = compiler_->get(set);
  if (!shaders->failure.empty()) throw MachineError("{}", shaders->failure);
  return shaders;
}

void Renderer::update(const World& world, const Camera& camera, const Style& style,
                      Patience patience, const Rect& hidden) {
  camera_ = camera;
  hidden_ = hidden;
  ColourMode mode = style_.mode;
  if (!colourShader_ || mode != style.mode) {
    if (ShadersPointer shader = obtain(colourSet(style.mode))) {
      colourShader_ = std::move(shader);
      mode = style.mode;
    }
  }
  style_ = style;
  style_.mode = mode;
  hasOldColours_ = !colourShader_ || !updateColours(world, patience) || mode != style.mode;
  updateLook();
}

bool Renderer::updateColours(const World& world, Patience patience) {
  const SampleWindow window = sampleWindowFor(world, camera_);
  const Size squares = window.squares.size();
  if (window.level > 0 && !exposureShader_) exposureShader_ = obtain(exposureSet());
  if (window.level > 0 && !exposureShader_) return false;

  // The history and the textures change together, and only once the samples are there.
  ViewHistory next = history_;
  std::optional<ViewTextures> larger;
  if (!textures_ || !Rect::at({}, textures_->size()).contains(Rect::at({}, squares))) {
    larger.emplace(roomFor(squares, camera_));
    next.forget();
  }
  const std::optional<Recolouring> step = next.update(world, window, style_, patience);
  if (step) {
    SampleTexture target(larger ? larger->samples() : textures_.value().samples(),
                         !waitsForShaders_);
    world.cells().sample(window, target);
    if (target.isPutOff()) return false;
  }
  if (larger) adopt(std::move(*larger));
  if (step) recolour(world, window, *step);
  history_ = next;
  return true;
}

void Renderer::adopt(ViewTextures textures) {
  history_.forget();
  textures_ = std::move(textures);
  paletteTexels_.clear();
  iconSheet_.reset();
  marked_ = {};
}

void Renderer::updatePalette(const Rule& rule) {
  std::vector<Rgba> texels(kMaxStates);
  for (int state = 1; state < rule.states(); ++state) {
    texels[state] = toRgba(colourOfState(rule, state, *style_.theme));
  }
  if (texels == paletteTexels_) return;
  textures_.value().palette().upload({0, 0, kMaxStates, 1}, texels.data());
  paletteTexels_ = std::move(texels);
}

void Renderer::recolour(const World& world, const SampleWindow& window, const Recolouring& step) {
  const Rule& rule = world.metadata().rule;
  const Theme& theme = *style_.theme;
  const Size squares = window.squares.size();
  ViewTextures& textures = textures_.value();
  updatePalette(rule);
  if (window.level > 0) textures.measureExposure(*exposureShader_->kernel, squares);
  if (!step.busy.empty()) textures.busy().upload(Rect::at({}, squares), step.busy.data());
  const gl::Program& program = *colourShader_->kernel;
  program.use()
      .set("isCells", window.level == 0 ? 1 : 0)
      .set("level", step.level)
      .set("previousLevel", step.previousLevel)
      .set("previousSize", step.previousSize)
      .set("moved", step.moved)
      .set("comparesSamples", step.comparesSamples ? 1 : 0)
      .set("busyIsFor", static_cast<int>(step.busyIsFor))
      .set("elapsed", step.elapsed)
      .set("decay", step.decay)
      .set("oddGeneration", static_cast<int>(world.generation() % 2))
      .set("stateColours", static_cast<int>(stateColoursOf(rule)))
      .set("dead", theme.dead)
      .set("alive", theme.alive)
      .set("heat", theme.heat)
      .set("born", theme.born)
      .set("died", theme.died)
      .set("fading", theme.fading);
  textures.colour(program, squares);
}

void Renderer::markDifferences(std::shared_ptr<const Differences> differences, std::size_t side) {
  Marked wanted;
  if (differences && differences->count > 0 && !history_.isEmpty() &&
      !history_.window().squares.empty()) {
    wanted = {std::move(differences), side, history_.firstCell(), history_.window()};
  }
  if (wanted == marked_) return;
  if (wanted.differences) {
    const Size squares = wanted.window.squares.size();
    const std::vector<Rgba> texels =
        differenceMarks(*wanted.differences, side, wanted.firstCell, wanted.window.level, squares);
    textures_.value().marks().upload(Rect::at({}, squares), texels.data());
  }
  marked_ = std::move(wanted);
  updateLook();
}

void Renderer::updateLook() {
  hasOldLook_ = false;
  if (history_.isEmpty()) return;
  const Look look = history_.projection(camera_).look;
  const bool hasMarks = marked_.differences != nullptr;
  if (!displayShader_ || look != look_ || hasMarks != showsMarks_) {
    const ShadersPointer shader = obtain(displaySet(look, hasMarks, target_));
    hasOldLook_ = !shader;
    if (shader) std::tie(displayShader_, look_, showsMarks_) = std::tuple(shader, look, hasMarks);
  }
  // An old shader may read textures that the view no longer needs, so they must exist.
  ViewTextures& textures = textures_.value();
  if (showsMarks_) textures.marks();
  if (look_ != Look::Icons) return;
  const gl::Texture& icons = textures.icons();
  if (!history_.icons() || history_.icons() == iconSheet_) return;
  iconSheet_ = history_.icons();
  icons.upload(Rect::at({}, icons.size()), iconSheet_->pixels.data());
}

void Renderer::draw(Point firstPixel, int rowStep) {
  if (history_.isEmpty() || !displayShader_) return;
  const Projection view = history_.projection(camera_, firstPixel, rowStep);
  const Theme& theme = *style_.theme;
  const ViewTextures& textures = textures_.value();
  const gl::Program& program = *displayShader_->kernel;
  program.use()
      .set("firstPointsDown", view.firstPointsDown ? 1 : 0)
      .set("lastCentre", glm::vec2(extentOf(history_.window().squares.size()) - 0.5))
      .set("texelSize", glm::vec2(1.0 / extentOf(textures.size())))
      .set("origin", view.origin)
      .set("stepRight", view.stepRight)
      .set("stepUp", view.stepRow)
      .set("pixelsPerSquare", view.pixelsPerSquare)
      .set("gridFrom", view.gridFrom)
      .set("gridTo", view.gridTo)
      .set("lineStrength", view.lineStrength)
      .set("tenthsOffset", view.tenthsOffset)
      .set("hiddenFrom", history_.inSquares({hidden_.origin()}))
      .set("hiddenTo", history_.inSquares({{hidden_.right(), hidden_.bottom()}}))
      .set("dead", theme.dead)
      .set("alive", theme.alive)
      .set("tenthLine", view.tenthLine)
      .set("outside", theme.outside)
      .set("gridLine", theme.gridLine)
      .set("ownColour", colourOfSide(marked_.side, theme))
      .set("otherColour", colourOfSide(1 - marked_.side, theme));
  textures.display(program);
}

void Renderer::drawToWindow(Point corner) {
  gl::drawToWindow(Rect::at(corner, camera_.viewport));
  draw({-corner.x, camera_.viewport.height + corner.y}, -1);
}

const gl::Texture& Renderer::drawToTexture() {
  if (!drawn_ || drawn_->size() != camera_.viewport) drawn_.emplace(gl::kRgba8, camera_.viewport);
  drawn_->overwrite(Rect::at({}, camera_.viewport));
  draw({}, 1);
  return *drawn_;
}

Picture Renderer::drawPicture() {
  if (isBehind()) throw std::logic_error("a picture is taken before its shaders are compiled");
  Picture picture{camera_.viewport,
                  std::vector<std::uint8_t>(4 * camera_.viewport.width * camera_.viewport.height)};
  drawToTexture().download(Rect::at({}, picture.size), picture.pixels.data());
  return picture;
}

}  // namespace lifescope
