// The window while the driver compiles, and while the system holds its events.
#include <GLFW/glfw3.h>

#include <cstdlib>
#include <future>

#include "gpu/context/window.h"
#include "support/window.h"

namespace lifescope {
namespace {

TEST_F(Window, NoFrameCompilesTheShadersOfANewNumberOfStates) {
  open("glider --fresh --size 100 --engine gpu");
  fillIn("rule", "345/2/7");
  keys("Return");
  ASSERT_TRUE(disappears("typing"));
  keys("n");
  // The edges need a halo, so a step has used every kind of shader.
  ASSERT_TRUE(copies("Gen=1\n"));
  EXPECT_TRUE(copies("rule = 345/2/7"));
  ASSERT_TRUE(disappears("picture behind"));
  const nlohmann::json report = quit();
  EXPECT_EQ(report["generation"], 1);
  EXPECT_EQ(report["gl"]["compiles"], 0);
}

TEST_F(Window, NoFrameCompilesAColourModeALookOrTheMinimap) {
  open("glider --fresh --engine gpu");
  // It returns once the picture holds still and is not behind.
  const auto catchUp = [&] { liveCells(); };
  for (int mode = 0; mode < 5; ++mode) {
    keys("c");
    catchUp();
  }
  click("Map");
  EXPECT_TRUE(appears("minimap"));
  keys("minus minus minus minus minus minus minus minus");
  catchUp();
  keys("f");
  fillIn("rule", "B2/S34H");
  keys("Return");
  ASSERT_TRUE(disappears("typing"));
  click("Side by side…");
  click("With one cell changed");
  ASSERT_TRUE(appears("1 cell differs"));
  catchUp();
  EXPECT_EQ(quit()["gl"]["compiles"], 0);
}

TEST(ResizedWindow, IsRedrawnBeforeItsEventsEndAndAFailureComesOut) {
  const XServer server({400, 300});
  // This thread may have a context of the tests' own.
  std::async(std::launch::async, [&] {
    const char* given = std::getenv("DISPLAY");
    const std::string display = given != nullptr ? given : "";
    setenv("DISPLAY", server.name().c_str(), 1);
    const gl::Window window({"resized", {100, 100}});
    given != nullptr ? setenv("DISPLAY", display.c_str(), 1) : unsetenv("DISPLAY");

    Size drawn;
    glfwSetWindowSize(window.handle(), 200, 150);
    EXPECT_TRUE(eventually([&] {
      window.handleEvents(0.01, [&] { drawn = window.framebufferSize(); });
      return drawn == Size{200, 150};
    }));
    glfwSetWindowSize(window.handle(), 300, 200);
    EXPECT_THROW(eventually([&] {
                   window.handleEvents(0.01, [] { throw CellsLost("a test"); });
                   return false;
                 }),
                 CellsLost);
  }).get();
}

}  // namespace
}  // namespace lifescope
