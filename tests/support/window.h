// The real window on an Xvfb, worked with keys and the mouse.
#pragma once

#include <fmt/format.h>

#include <thread>

#include "core/text.h"
#include "support/helpers.h"
#include "support/pixels.h"
#include "support/x_server.h"

namespace lifescope {

/// Colours of the dark theme.
inline constexpr Colour kAccent = rgb(0x3B82E6);
inline constexpr Colour kPanel = rgb(0x12161F);
inline constexpr Colour kField = rgb(0x212938);
inline constexpr Colour kPopup = rgb(0x1A202C);

/// Places in a window of 1280 x 860.
inline constexpr Rect kCanvas{324, 0, 956, 860};
/// Clear of the notices, the legend and the minimap.
inline constexpr Rect kOpenCanvas{324, 70, 956, 740};
inline constexpr Point kMiddle = kCanvas.centre();
inline constexpr Point kStepButton{148, 97};
inline constexpr Point kNamedRules{80, 277};
inline constexpr Point kRuleBox{230, 277};
inline constexpr Point kWidthBox{105, 616};
inline constexpr Point kPatternsTab{98, 222};
inline constexpr Point kStudyTab{245, 222};
inline constexpr Point kSweepTrialsBox{190, 570};
inline constexpr Point kSweepButton{87, 600};
inline constexpr Point kFileTab{290, 222};
inline constexpr Point kVerifyButton{262, 816};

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
      return findColour(screen(), kAccent, {0, 60, 330, 180}).count > 1500;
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

}  // namespace lifescope
