#include "web/embed/viewer.h"

#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include "app/commands/links.h"
#include "app/commands/notes.h"
#include "app/commands/start.h"
#include "app/commands/time.h"
#include "app/commands/view.h"
#include "gpu/engine/shader_compiler.h"
#include "gpu/gl/driver.h"

namespace lifescope {
namespace {

using emscripten::val;

WorkspaceOptions viewerOptions() {
  static const Engines shared = enginesWithGpu({.pollsCompiler = true});
  return {.makeFactory = [](const EngineType& type,
                            const GpuSettings& /*gpu*/) { return shared.factory(type); },
          .threads = Threads::None};
}

std::string cssColour(Colour colour) {
  return fmt::format("rgb({:.0f} {:.0f} {:.0f})", 255 * colour.r, 255 * colour.g, 255 * colour.b);
}

/// Keeps a pattern still that its link or its script would start.
struct HoldStill {
  static void run(Document& document) {
    document.simulation.pause();
    document.presentation.begin({.startsRun = false});
  }
};

}  // namespace

void Viewer::startContext() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("!stage", &attributes));
  gl::adoptContext(nullptr);
}

Viewer::Viewer(std::string fragment, bool mayPlay) : workspace_(viewerOptions()) {
  Settings settings;
  settings.style.mode = ColourMode::Plain;  // An element has no legend for other colours.
  settings.speed = 30;
  workspace_.send(cmd::ChangeSettings{settings});
  unsent_.emplace_back(cmd::OpenLink{.fragment = std::move(fragment)});
  if (!mayPlay) unsent_.emplace_back(HoldStill{});
}

void Viewer::send(Command command) {
  if (opening_) {
    workspace_.send(std::move(command));
  } else {
    unsent_.push_back(std::move(command));
  }
}

void Viewer::toggleRunning() { send(cmd::ToggleRunning{}); }

void Viewer::step() { send(cmd::Step{}); }

void Viewer::fit() { send(cmd::Fit{}); }

void Viewer::zoom(double factor) { send(cmd::Zoom{factor, workspace_.camera().middlePixel()}); }

void Viewer::pinch(double right, double down, double factor, double x, double y) {
  send(cmd::Pinch{{right, down}, factor, {x, y}});
}

std::string Viewer::problem() const {
  if (!opening_->problem.empty()) return opening_->problem;
  if (workspace_.question()) return workspace_.question()->text;
  const auto error = std::ranges::find(workspace_.notices(), Notice::Tone::Error, &Notice::tone);
  return error == workspace_.notices().end() ? "" : error->text;
}

val Viewer::labels() const {
  const Presentation& presentation = workspace_.document().presentation;
  const Theme& theme = *workspace_.settings().style.theme;
  val labels = val::array();
  for (const Label& label : presentation.script().labels) {
    const ShownLabel shown =
        showLabel(label, presentation.script().frame, workspace_.camera(),
                  presentation.generationOf(workspace_.world()), presentation.pixelSize());
    if (shown.alpha == 0) continue;
    const Colour ink = inkOf(label, theme);
    val item = val::object();
    item.set("text", label.text);
    item.set("x", shown.pixel.x);
    item.set("y", shown.pixel.y);
    item.set("size", shown.size);
    item.set("alpha", shown.alpha);
    item.set("ink", cssColour(ink));
    item.set("outline", cssColour(plateFor(ink, theme)));
    labels.call<void>("push", item);
  }
  return labels;
}

val Viewer::frame(double now, double seconds, int width, int height, double pixelSize) {
  workspace_.send(cmd::SetViewport{{width, height}});
  workspace_.send(cmd::SetPixelSize{pixelSize});
  if (!opening_) opening_ = workspace_.sendForReceipt(cmd::InTurn{std::move(unsent_)});
  const bool hasChanged = workspace_.update(now, deadlineIn(seconds));

  const World& world = workspace_.world();
  const Presentation& presentation = workspace_.document().presentation;
  const bool isOpen = opening_->hasEnded && !opening_->failure && !workspace_.question();
  const std::pair shown(world.revision(), workspace_.camera());
  const bool draws = isOpen && (!renderer_ || renderer_->isBehind() || shown != drawn_);
  val frame = val::object();
  if (draws) {
    static const auto compiler =
        std::make_shared<ShaderCompiler>(GpuSettings{.pollsCompiler = true});
    if (!renderer_) renderer_.emplace(compiler, Renderer::Target::Window);
    renderer_->update(world, workspace_.camera(), presentation.styled(workspace_.settings().style),
                      Patience::None);
    renderer_->neverWaitForShaders();  // Only the first picture waits.
    renderer_->drawToWindow({});
    drawn_ = shown;
    frame.set("labels", labels());
  }
  const Simulation& simulation = workspace_.simulation();
  const Summary counts = world.lastSummary();
  frame.set("isOpen", isOpen);
  frame.set("isRunning", simulation.isRunning() || presentation.isResting());
  frame.set("isBusy", hasChanged || simulation.isRunning() || presentation.isResting() ||
                          simulation.awaitsCounts() || workspace_.secondsUntilWork(now) == 0 ||
                          workspace_.hasCommands() ||
                          (isOpen && renderer_ && renderer_->isBehind()));
  frame.set("generation", std::to_string(counts.generation));
  frame.set("population", fmt::format("{}", counts.population));
  frame.set("name", workspace_.document().name());
  frame.set("caption", presentation.caption());
  frame.set("width", presentation.script().width.value_or(0));
  frame.set("height", presentation.script().height.value_or(0));
  frame.set("problem", problem());
  return frame;
}

EMSCRIPTEN_BINDINGS(embed) {
  emscripten::class_<Viewer>("Viewer")
      .class_function("startContext", &Viewer::startContext)
      .constructor<std::string, bool>()
      .function("toggleRunning", &Viewer::toggleRunning)
      .function("step", &Viewer::step)
      .function("fit", &Viewer::fit)
      .function("zoom", &Viewer::zoom)
      .function("pinch", &Viewer::pinch)
      .function("frame", &Viewer::frame)
      .function("rest", &Viewer::rest);
}

}  // namespace lifescope
