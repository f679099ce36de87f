#include "ui/compile_shaders.h"

#include <future>

#include "core/error.h"

namespace lifescope {

void compileShaders(Desk& desk, const Setting& setting, const EngineFactory& factory) {
  if (factory.kind != EngineKind::Gpu) return;
  // Shaders depend on the rule and the kind of edge, but not on the size.
  const Edge edge = setting.topology.edge == Edge::Grow ? Edge::Torus : setting.topology.edge;
  const EngineSetup setup{setting.rule, Topology::make(edge, {100, 100}), {}, false};

  // Uniforms belong to a program, which both threads share. So until the other one ends, the world
  // must neither run nor have anything left to count.
  desk.world().summary();
  auto compiling = std::async(std::launch::async, [&] {
    desk.window->withSharedContext([&] {
      const std::unique_ptr<Engine> engine = factory.construct(setup);
      engine->write(Grid(Rect::cell({})));
      engine->prepare(kMaxGeneration);
    });
  });

  bool cancelled = false;
  while (compiling.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
    try {
      desk.progress(cancelled ? "Cancelling" : "Compiling the rule", Progress::kUnknown);
    } catch (const Cancelled&) {
      cancelled = true;
    }
  }
  compiling.get();
  if (cancelled) throw Cancelled();
}

}  // namespace lifescope
