// The real window on an Xvfb, worked with keys and the mouse.
#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "core/text.h"
#include "gl/driver.h"
#include "support/helpers.h"
#include "support/pixels.h"
#include "support/x_server.h"
#include "ui/app.h"
#include "world/state_store.h"

namespace lifescope {
namespace {

/// Places in a window of 1280 x 860.
constexpr Rect kCanvas{324, 0, 956, 860};
/// Clear of the notices, the legend and the minimap.
constexpr Rect kOpenCanvas{324, 70, 956, 740};
constexpr Point kMiddle = kCanvas.centre();
constexpr Point kStepButton{148, 97};
constexpr Point kRuleBox{230, 277};
constexpr Point kPatternsTab{98, 222};
constexpr Point kFileTab{290, 222};
constexpr Point kVerifyButton{262, 816};

class Window : public ::testing::Test {
 protected:
  void open(const std::string& arguments) {
    program_.emplace(fmt::format("DISPLAY={} exec lifescope --json {}", server_.name(), arguments),
                     folder_);
    window_ = parseNumber<XServer::WindowId>(
                  trim(x("timeout 60 xdotool search --sync --onlyvisible --name lifescope").out))
                  .value();
    x(fmt::format("xdotool windowmove {0} 0 0 windowfocus --sync {0} mousemove 1270 5", window_));
    // The Run button is lit once the world has loaded.
    ASSERT_TRUE(eventually([&] {
      return findColour(screen(), rgb(0x3B82E6), {0, 60, 330, 180}).count > 1500;
    }));
  }

  nlohmann::json quit() {
    keys("ctrl+q");
    const Outcome outcome = program_->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    errors_ = outcome.err;
    return outcome.json();
  }

  Outcome x(const std::string& command) const {
    return runShell(fmt::format("export DISPLAY={}; {}", server_.name(), command), folder_);
  }
  void keys(const std::string& names) const { x("xdotool key " + names); }
  void type(const std::string& text) const { x("xdotool type -- '" + text + "'"); }
  void click(Point at, int button = 1) const {
    x(fmt::format("xdotool mousemove {} {} click {}", at.x, at.y, button));
  }
  void drag(Point from, Point to, int button = 1) const {
    x(fmt::format("xdotool mousemove {0} {1} mousedown {4} mousemove {2} {3} mouseup {4}", from.x,
                  from.y, to.x, to.y, button));
  }
  void setClipboard(const std::string& text) const {
    x("printf %s '" + text + "' | xclip -selection clipboard >/dev/null 2>&1");
  }
  Picture screen() const { return server_.screenshot(window_); }

  /// Presses Ctrl+C until the clipboard holds `text`.
  ::testing::AssertionResult copies(const std::string& text) const {
    std::string copied;
    setClipboard("nothing");
    const bool found = eventually([&] {
      copied = x("xdotool key ctrl+c; timeout 5 xclip -o -selection clipboard").out;
      return copied.find(text) != std::string::npos;
    });
    return found ? ::testing::AssertionSuccess()
                 : ::testing::AssertionFailure() << "the clipboard has " << copied.substr(0, 500);
  }

  /// The live cells on the screen, as a paused pattern that has not run shows them, once they hold
  /// still.
  Patch liveCells() const {
    Patch last;
    int same = 0;
    EXPECT_TRUE(eventually([&] {
      const Patch now = findColour(screen(), themes()[0].heat[0], kOpenCanvas);
      same = now.count == last.count && now.box == last.box ? same + 1 : 0;
      last = now;
      return same >= 4;
    }));
    return last;
  }

  /// Nothing shows when a text box has taken the keyboard, which takes it a few frames.
  static void waitForKeyboard() { std::this_thread::sleep_for(std::chrono::milliseconds(700)); }

  XServer server_{{1280, 2160}};
  ScratchFolder folder_;
  std::optional<Shell> program_;
  XServer::WindowId window_ = 0;
  std::string errors_;
};

TEST_F(Window, OpensOnARunningSoupAndSpacePauses) {
  open("");
  const std::vector<std::uint8_t> first = screen().pixels;
  EXPECT_TRUE(eventually([&] { return screen().pixels != first; }));
  keys("space");
  EXPECT_TRUE(copies("rule = B3/S23:T1024,1024"));
  const std::string paused = x("xclip -o -selection clipboard").out;
  EXPECT_THAT(paused, HasSubstr(fmt::format("Gen={}\n", quit()["generation"].dump())));
}

TEST_F(Window, ShowsAPatternPausedAndFittedAndStepsBothWays) {
  open("glider");
  const Patch glider = liveCells();
  EXPECT_LE(
      std::abs(glider.box.centre().x - kMiddle.x) + std::abs(glider.box.centre().y - kMiddle.y), 2);
  EXPECT_NEAR(static_cast<double>(glider.count) / static_cast<double>(glider.box.size().cells()),
              5.0 / 9, 0.05);
  EXPECT_TRUE(copies("Pos=0,0\n"));
  keys("n n n n n b");
  EXPECT_TRUE(copies("Pos=1,1 Gen=4\n"));
  keys("Home");
  EXPECT_EQ(quit()["generation"], 0);
}

TEST_F(Window, DrawsNoFramesWhilePaused) {
  open("glider --quit-after 4");
  EXPECT_LT(program_->wait().json()["frames"], 30);
}

TEST_F(Window, ZoomsAboutThePointerAndPansWithAnyTool) {
  open("block");
  const Rect before = liveCells().box;
  click(before.origin(), 4);
  click(before.origin(), 4);
  ASSERT_TRUE(eventually([&] { return liveCells().box.width > before.width * 3 / 2; }));
  const Rect zoomed = liveCells().box;
  EXPECT_LE(std::abs(zoomed.x - before.x) + std::abs(zoomed.y - before.y), 3);
  drag({500, 500}, {560, 470});
  keys("d");
  drag({500, 500}, {520, 500}, 3);
  EXPECT_TRUE(eventually([&] { return liveCells().box == zoomed.moved({80, -30}); }));
  keys("f");
  EXPECT_TRUE(eventually([&] { return liveCells().box == before; }));
  keys("minus");
  EXPECT_TRUE(eventually([&] { return liveCells().box.width < before.width * 2 / 3; }));
  keys("plus");
  EXPECT_TRUE(eventually([&] { return liveCells().box == before; }));
}

TEST_F(Window, NoShortcutFiresInATextBoxAndAllWorkAfterAButton) {
  open("glider");
  click(kRuleBox);
  waitForKeyboard();
  type("Day and Night");
  keys("Return");
  click(kStepButton);
  keys("n");
  EXPECT_TRUE(copies("Gen=2\n"));
  EXPECT_TRUE(copies("rule = B3678/S34678\n"));
}

TEST_F(Window, ABadRuleOrFileIsExplainedAndTheCellsStay) {
  writeFile(folder_ / "bad.rle", "x = 3, y = 3\nbo$2b?o!");
  open("glider");
  click(kRuleBox);
  waitForKeyboard();
  type("B9/S23");
  keys("Return");
  server_.drop(window_, folder_ / "bad.rle");
  EXPECT_TRUE(eventually([&] {
    const Picture picture = screen();
    const auto isRed = [](Colour c) { return c.r > 0.6F && c.g < 0.5F * c.r + 0.05F; };
    return findPixels(picture, {0, 285, 324, 50}, isRed).count > 20 &&
           findPixels(picture, {324, 0, 956, 60}, isRed).count > 20;
  }));
  EXPECT_TRUE(copies("rule = B3/S23\nbo$2bo$3o!"));
  quit();
  EXPECT_THAT(errors_, HasSubstr("bad.rle, line 2"));
}

TEST_F(Window, AFastStrokeHasNoGapsAndUndoTakesItBack) {
  open("block");
  keys("ctrl+n d");
  ASSERT_TRUE(copies("x = 0"));
  drag(kMiddle + Point{-390, 20}, kMiddle + Point{390, 20});
  EXPECT_TRUE(copies("x = 20, y = 1, rule = B3/S23\n20o!"));
  click(kMiddle + Point{20, 20});
  keys("e");
  click(kMiddle + Point{-20, 20});
  EXPECT_TRUE(copies("9o2b9o!"));
  keys("ctrl+z ctrl+z ctrl+z ctrl+z");
  EXPECT_TRUE(copies("2o$2o!"));
  keys("ctrl+y ctrl+y");
  EXPECT_TRUE(copies("20o!"));
}

TEST_F(Window, ArrowKeysAndEnterDrawWithoutAMouse) {
  open("block");
  keys("ctrl+n Right Return Right Return Down Return");
  EXPECT_TRUE(copies("2o$bo!"));
}

TEST_F(Window, SelectsTurnsCutsAndPastes) {
  open("glider");
  keys("s");
  drag(kMiddle - Point{45, 45}, kMiddle + Point{45, 45});
  keys("r");
  EXPECT_TRUE(copies("o$obo$2o!"));
  keys("ctrl+x Escape");
  EXPECT_TRUE(copies("x = 0, y = 0"));
  setClipboard("[code]x = 3, y = 2 3o$o![/code]");
  keys("ctrl+v r");
  click(kMiddle + Point{200, 0});
  keys("Escape");
  EXPECT_TRUE(copies("x = 2, y = 3, rule = B3/S23\n2o$bo$bo!"));
}

TEST_F(Window, PlacesAPatternFromTheLibraryAndOffersItsRule) {
  open("block");
  keys("ctrl+n");
  click(kPatternsTab);
  click({150, 256});
  waitForKeyboard();
  type("moon");
  click({150, 370});
  Patch offer;
  ASSERT_TRUE(eventually([&] {
    return (offer = findColour(screen(), rgb(0x3B82E6), {324, 0, 956, 60})).count > 500;
  }));
  click(offer.box.centre());
  click(kMiddle);
  EXPECT_TRUE(copies("rule = B2/S\nbo$o$o$bo!"));
}

TEST_F(Window, SavesOpensAndAsksBeforeOverwriting) {
  writeFile(folder_ / "taken.rle", "old");
  open("glider");
  for (const std::string name : {"taken", "new file"}) {
    keys("ctrl+s");
    waitForKeyboard();
    type(name);
    keys("Return");
    waitForKeyboard();
    keys("Escape");
  }
  EXPECT_TRUE(
      eventually([&] { return readFile(folder_ / "new file.rle").ends_with("bo$2bo$3o!\n"); }));
  EXPECT_EQ(readFile(folder_ / "taken.rle"), "old");
  keys("ctrl+n ctrl+o");
  waitForKeyboard();
  type("new file.rle");
  keys("Return");
  EXPECT_TRUE(copies("bo$2bo$3o!"));
}

TEST_F(Window, ADroppedFileOpensAndTheEarlierWorkCanBeRestored) {
  writeFile(folder_ / "a.cells", "!Name: 100%s %n\nOOOO\n");
  open("glider");
  server_.drop(window_, folder_ / "a.cells");
  EXPECT_TRUE(copies("4o!"));
  EXPECT_EQ(x(fmt::format("xdotool getwindowname {}", window_)).out, "100%s %n - lifescope\n");
  click(kFileTab);
  waitForKeyboard();
  click({150, 509});
  EXPECT_TRUE(copies("bo$2bo$3o!"));
}

TEST_F(Window, ComesBackPausedWhereItWasEvenAfterAKill) {
  open("glider --rule B36/S23:P30,20");
  keys("n n n n");
  drag({500, 500}, {600, 560});
  EXPECT_TRUE(copies("Gen=4"));
  EXPECT_TRUE(eventually([&] {
    return runShell("zcat lifescope/state.lifescope", folder_).out.find("\"generation\":4") !=
           std::string::npos;
  }));
  program_.reset();
  open("");
  EXPECT_TRUE(copies("Gen=4\n#N glider\n"));
  EXPECT_TRUE(copies("rule = B36/S23:P30,20"));
  EXPECT_EQ(liveCells().box.centre(), (kMiddle + Point{140, 100}));
  keys("n");
  quit();
  const std::string saved = readFile(folder_ / "lifescope/state.lifescope");
  open("--fresh --size 50");
  quit();
  EXPECT_EQ(readFile(folder_ / "lifescope/state.lifescope"), saved);
  open("");
  EXPECT_EQ(quit()["generation"], 5);
}

TEST_F(Window, PausesItselfWhenAllHasDied) {
  open("diehard --play");
  EXPECT_TRUE(copies("x = 0, y = 0"));
  waitForKeyboard();
  EXPECT_NEAR(quit()["generation"].get<double>(), 137, 8);
}

TEST_F(Window, OffersToGrowAtAnEdgeAndThenMatchesThePlane) {
  open("glider --size 12 --edge dead --play");
  Patch offer;
  ASSERT_TRUE(eventually([&] {
    return (offer = findColour(screen(), rgb(0x3B82E6), {324, 0, 956, 70})).count > 500;
  }));
  click(offer.box.centre());
  EXPECT_TRUE(copies("x = 3, y = 3, rule = B3/S23\n"));
  EXPECT_EQ(quit()["population"], 5);
}

TEST_F(Window, VerifyReportsAMatchAndEscapeCancelsLongWork) {
  open("glider");
  click(kVerifyButton);
  EXPECT_TRUE(eventually([&] {
    return findPixels(screen(), {324, 0, 956, 60}, [](Colour c) {
             return c.g > 0.6F && c.r < 0.45F;
           }).count > 50;
  }));
  quit();
  open("--fresh --size 8192 --engine cpu --speed 1");
  click(kVerifyButton);
  ASSERT_TRUE(eventually([&] {
    return findColour(screen(), rgb(0x3B82E6), {0, 60, 330, 180}).count == 0;
  }));
  keys("Escape");
  EXPECT_TRUE(eventually([&] {
    return findColour(screen(), rgb(0x3B82E6), {0, 60, 330, 180}).count > 1500;
  }));
  quit();
}

TEST_F(Window, TabHidesThePanelAndF1ListsTheKeys) {
  open("block");
  const auto panelPixels = [&] {
    return findColour(screen(), rgb(0x12161F), {0, 0, 324, 860}).count;
  };
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() < 1000; }));
  keys("F1");
  EXPECT_TRUE(
      eventually([&] { return findColour(screen(), rgb(0x1A202C), kOpenCanvas).count > 200'000; }));
  keys("n Escape");
  waitForKeyboard();
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() > 100'000; }));
  EXPECT_EQ(quit()["generation"], 0);
}

TEST_F(Window, QuickClicksOnTheBirthTogglesAllCount) {
  open("glider");
  x("xdotool mousemove 270 308 click 1 mousemove 296 308 click 1 mousemove 218 339 click 1");
  EXPECT_TRUE(copies("rule = B378/S235\n"));
}

TEST_F(Window, ThePanelGrowsWithATallWindowAndFitsASmallOne) {
  open("block");
  const auto panelIsAbout = [&](Size window, Coord width) {
    x(fmt::format("xdotool windowsize --sync {} {} {}", window_, window.width, window.height));
    return eventually([&] {
      return std::abs(findColour(screen(), rgb(0x12161F), {0, 0, 700, 5}).box.width - width) < 20;
    });
  };
  EXPECT_TRUE(panelIsAbout({1280, 2160}, 648));
  EXPECT_TRUE(panelIsAbout({800, 600}, 324));
  EXPECT_EQ(quit()["population"], 4);
}

TEST_F(Window, MarksWhoWillBeBornAndWhoWillDie) {
  open("blinker");
  keys("k");
  ASSERT_TRUE(
      eventually([&] { return findColour(screen(), themes()[0].born, kOpenCanvas).count > 100; }));
  const Rect births = findColour(screen(), themes()[0].born, kOpenCanvas).box;
  const Rect deaths = findColour(screen(), themes()[0].died, kOpenCanvas).box;
  EXPECT_GT(births.height, 2 * births.width);
  EXPECT_GT(deaths.width, 2 * deaths.height);
}

TEST_F(Window, RunsOnWhileMinimised) {
  open("glider --play --speed 200");
  server_.setMinimised(window_, true);
  const auto savedGeneration = [&] {
    const auto path = folder_ / "lifescope/state.lifescope";
    return exists(path) ? readSavedState(openFile(path)).snapshot.setting.generation : 0;
  };
  EXPECT_TRUE(eventually([&] { return savedGeneration() > 600; }));
  server_.setMinimised(window_, false);
  x(fmt::format("xdotool windowfocus --sync {}", window_));
  const nlohmann::json report = quit();
  EXPECT_LT(report["frames"], report["generation"].get<int>() / 3);
}

TEST_F(Window, ADriverBelow33IsNamed) {
  const Outcome outcome = x("MESA_GL_VERSION_OVERRIDE=3.1 lifescope");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("OpenGL 3.3"));
}

/// Runs the window in a child process, with engines that misbehave, and exits with what `judge`
/// says.
template <typename Judge>
void runAppAndExit(const XServer& server, const Launch& launch, Judge judge) {
  setenv("DISPLAY", server.name().c_str(), 1);
  try {
    std::_Exit(judge(runApp(launch)) ? 0 : 1);
  } catch (const MachineError& error) {
    fmt::print(stderr, "{}\n", error.what());
    std::_Exit(3);
  }
}

Launch launchWith(const std::function<EngineFactory(const EngineFactory&)>& spoil) {
  Launch launch;
  launch.start = soupOf("B3/S23:T200,200");
  launch.play = true;
  launch.makeFactory = [spoil](const EngineOptions& options) {
    const EngineFactory honest = EngineFactory::make(options);
    return options.kind == EngineKind::Gpu ? spoil(honest) : honest;
  };
  return launch;
}

// llvmpipe cannot be reset, so the engine throws what the driver's reset status would lead to.
TEST_F(Window, ALostContextSavesTheLastCheckpoint) {
  Launch launch = launchWith([](const EngineFactory& honest) {
    return sabotaged(honest, [](Engine& /*engine*/, Generation done) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (done == 40) throw gl::ContextLost();
    });
  });
  launch.stateFolder = folder_.path();
  EXPECT_EXIT(runAppAndExit(server_, launch, [](const WindowReport&) { return false; }),
              ::testing::ExitedWithCode(3), "is saved");
  const World saved(StateStore(folder_.path()).load(SavedPart::Whole).value().snapshot, cpu());
  World straight(*launch.start, cpu());
  straight.run(saved.generation());
  EXPECT_GT(saved.generation(), 0U);
  EXPECT_TRUE(sameCells(saved, straight));
}

TEST_F(Window, VerifyWhileRunningPausesAtADifference) {
  Launch launch = launchWith([](const EngineFactory& honest) {
    return sabotaged(honest, [](Engine& engine, Generation done) {
      if (done >= 10) engine.write(Grid({0, 0, 50, 50}));
    });
  });
  launch.verifyWhileRunning = true;
  launch.quitAfter = 4;
  const auto pausedEarly = [](const WindowReport& report) {
    return report.foundMismatch && report.generation < 100;
  };
  EXPECT_EXIT(runAppAndExit(server_, launch, pausedEarly), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace lifescope
