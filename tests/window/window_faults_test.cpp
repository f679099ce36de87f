// The window when its surroundings or its engine misbehave.
#include "gpu/gl/driver.h"
#include "life/saving/state_store.h"
#include "support/window.h"
#include "window/window_loop.h"

namespace lifescope {
namespace {

TEST_F(Window, RunsOnWhileMinimised) {
  open("glider --play --speed 200");
  keys("Tab");  // The generation is then in the control map, which each frame writes.
  ASSERT_TRUE(appears("Generation "));
  server_.setMinimised(window_, true);
  const auto savedGeneration = [&] {
    const auto path = folder_ / "lifescope/state.lifescope";
    return exists(path) ? readSavedState(openFile(path)).wait().snapshot.metadata.generation : 0;
  };
  const auto runsOn = [&] {
    const Generation before = savedGeneration();
    return eventually([&] { return savedGeneration() > before; });
  };
  ASSERT_TRUE(runsOn() && runsOn());
  const std::string lastDrawn = readFile(folder_ / "controls.json");
  EXPECT_TRUE(runsOn());
  EXPECT_EQ(readFile(folder_ / "controls.json"), lastDrawn);
  server_.setMinimised(window_, false);
  EXPECT_TRUE(eventually([&] { return readFile(folder_ / "controls.json") != lastDrawn; }));
}

TEST_F(Window, AKeyReleasedWhileMinimisedIsNotStuck) {
  open("glider");
  x("xdotool keydown ctrl");
  ASSERT_TRUE(appears("holding Ctrl"));
  server_.setMinimised(window_, true);
  x("xdotool keyup ctrl");
  server_.setMinimised(window_, false);
  x(fmt::format("xdotool windowfocus --sync {}", window_));
  fillIn("rule", "seeds");
  keys("Return");
  EXPECT_TRUE(copies("rule = B2/S\n"));
}

TEST_F(Window, AClipboardThatDoesNotAnswerStopsNothing) {
  open("glider");
  server_.holdClipboardSilently();
  keys("ctrl+v");
  ASSERT_TRUE(appears("Waiting for the clipboard"));
  keys("Escape");
  EXPECT_TRUE(disappears("Waiting for the clipboard"));
  EXPECT_FALSE(shows("does not answer"));

  fillIn("rule", "B3");
  keys("ctrl+v");
  EXPECT_TRUE(appears("does not answer"));
  keys("Escape");
  ASSERT_TRUE(disappears("typing"));
  keys("ctrl+v n");
  EXPECT_EQ(quit()["generation"], 1);
}

TEST_F(Window, NeverStallsNorOutrunsTheMonitor) {
  // On a busy machine Auto would move the cells to the CPU, and that does wait for the GPU.
  const nlohmann::json report =
      x("lifescope --size 512 --seed 1 --engine gpu --speed 1000 --quit-after 5 --json").json();
  EXPECT_GT(report["generation"], 0);
  EXPECT_TRUE(exists(folder_ / "lifescope/state.lifescope"));
  EXPECT_EQ(report["gl"]["stalls"], 0);
  EXPECT_LE(report["frames"], 60 * report["seconds"].get<double>() + 2);
}

TEST_F(Window, ADriverBelow33IsNamed) {
  const Outcome outcome = x("MESA_GL_VERSION_OVERRIDE=3.1 lifescope");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("OpenGL 3.3"));
}

/// Runs the window in a child process, with engines that misbehave, and exits with what `judge`
/// says.
template <typename Judge>
void runWindowAndExit(const XServer& server, const Launch& launch, Judge judge) {
  setenv("DISPLAY", server.name().c_str(), 1);
  try {
    std::_Exit(judge(openWindow(launch)) ? 0 : 1);
  } catch (const MachineError& error) {
    fmt::print(stderr, "{}\n", error.what());
    std::_Exit(3);
  }
}

Launch launchWith(const std::function<EngineFactory(const EngineFactory&)>& spoil) {
  Launch launch;
  launch.start.world = soupOf("B3/S23:T200,200");
  launch.start.play = true;
  launch.workspace.engine = kGpuEngine;  // Auto would leave an engine that sabotage has slowed.
  launch.workspace.makeFactory = [spoil](const EngineType& type, const GpuSettings& settings) {
    const EngineFactory honest = enginesWithGpu(settings).factory(type);
    return type == kGpuEngine ? spoil(honest) : honest;
  };
  return launch;
}

// llvmpipe cannot be reset, so the engine throws what the driver's reset status would lead to.
TEST_F(Window, ALostContextSavesTheLastCheckpoint) {
  Launch launch = launchWith([](const EngineFactory& honest) {
    return sabotaged(honest, [](Engine& /*engine*/, Generation done) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (done == 40) throw CellsLost("the GPU was reset");
    });
  });
  launch.workspace.stateFolder = folder_.path();
  EXPECT_EXIT(runWindowAndExit(server_, launch, [](const WindowReport&) { return false; }),
              ::testing::ExitedWithCode(3), "is saved");
  const World saved(StateStore(folder_.path()).load(SavedPart::Whole).wait().value().snapshot,
                    cpu());
  World straight(*launch.start.world, cpu());
  straight.run(saved.generation()).wait();
  EXPECT_GT(saved.generation(), 0U);
  EXPECT_TRUE(sameCells(saved, straight));
}

TEST_F(Window, RunsAndDrawsWhileTheDeepKernelCompiles) {
  Launch launch;
  launch.workspace.makeFactory = [this](const EngineType& type, GpuSettings settings) {
    settings.slowContext = [this, honest = settings.slowContext](const auto& work) {
      writeFile(folder_ / "compiling", "");
      eventually([&] { return exists(folder_ / "go on"); });
      honest(work);
    };
    settings.compiler = nullptr;  // The window's own has the context that is not held up.
    return enginesWithGpu(settings).factory(type);
  };
  launch.start.world = startOf("gosper-glider-gun");
  launch.start.play = true;
  launch.start.speed = 2000;
  launch.quitAfter = 90;
  // Someone at the keyboard sees the picture still move, and quits.
  Shell user(fmt::format(R"sh(export DISPLAY={}
    w=$(xdotool search --sync --onlyvisible --name lifescope)
    xdotool windowmove $w 0 0 windowfocus --sync $w
    until [[ -e compiling ]]; do sleep 0.2; done
    for try in $(seq 15); do
      ffmpeg -v error -f x11grab -framerate 2 -video_size 1280x860 -i $DISPLAY -frames:v 4 -f framemd5 - |
        grep -v '^#' | cut -d, -f6 >> pictures
      (( $(sort -u pictures | wc -l) > 2 )) && break
    done
    sort -u pictures | wc -l
    xdotool key ctrl+q sleep 0.5
    touch 'go on')sh",
                         server_.name()),
             folder_);
  EXPECT_EXIT(runWindowAndExit(server_, launch,
                               [](const WindowReport& report) { return report.seconds < 90; }),
              ::testing::ExitedWithCode(0), "");
  EXPECT_GT(parseNumber<int>(trim(user.wait().out)), 2);
}

}  // namespace
}  // namespace lifescope
