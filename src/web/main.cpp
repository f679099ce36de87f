// The program in a page: what page/page.js may call, and what it is told after each frame.
#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include "app/commands/links.h"
#include "gpu/context/page.h"
#include "gpu/gl/driver.h"
#include "life/core/text.h"
#include "life/formats/rule_search.h"
#include "web/speed.h"
#include "window/window_loop.h"

namespace lifescope {
namespace {

/// The page stores this folder in IndexedDB.
constexpr const char* kStateFolder = "/state";

/// The loop is never destroyed, since its WebGL context may be gone first. Null after a failure.
WindowLoop* loop = nullptr;

/// A failure that the workspace cannot turn into a notice ends the program, and the page says why.
void guarded(const std::function<void()>& work) {
  try {
    try {
      work();
    } catch (const CellsLost&) {
      if (loop == nullptr) throw;
      loop->workspace().report(std::current_exception());
    }
  } catch (const std::exception& error) {
    emscripten_cancel_main_loop();
    loop = nullptr;
    page().call<void>("fail", asSentence(printable(error.what())));
  }
}

void ifRunning(const std::function<void()>& work) {
  if (loop != nullptr) guarded(work);
}

void frame() {
  const Size size{page().call<int>("width"), page().call<int>("height")};
  if (size != loop->window().framebufferSize()) {
    glfwSetWindowSize(loop->window().handle(), static_cast<int>(size.width),
                      static_cast<int>(size.height));
    loop->screen().noteChange();
  }
  loop->frame();
  const Workspace& workspace = loop->workspace();
  page().call<void>("showTyping", ImGui::GetIO().WantTextInput);
  if (workspace.hasCommands()) return;
  const CurrentLink& link = workspace.editor().link;
  page().call<void>("rest", link.editRevision == workspace.world().editRevision() ? link.fragment
                                                                                  : std::string());
}

void start(const std::string& address, bool isForFingers, bool hasCommandKey, bool hasLink) {
  guarded([&] {
    Launch launch;
    launch.workspace.gpu.pollsCompiler = true;
    launch.workspace.threads = Threads::None;
    launch.workspace.stateFolder = kStateFolder;
    launch.workspace.ruleFolders = usualRuleFolders(kStateFolder);
    launch.page = {address, isForFingers, hasCommandKey, [] { page().call<void>("chooseFile"); }};
    launch.start.awaitsLink = hasLink;
    loop = new WindowLoop(std::move(launch));
    emscripten_set_main_loop([] { ifRunning(frame); }, 0, false);
  });
}

/// Does at once what the waiting input asks for, and draws so many frames more. A browser opens its
/// keyboard, its file dialog and its clipboard only from within the handler of a press.
void actOnInput(int framesAfter) {
  constexpr int kMostFrames = 16;
  ifRunning([&] {
    const Workspace& workspace = loop->workspace();
    // On a slow device even a short command counts as long work.
    int framesOfLongWork = 3;
    for (int i = 0; i < kMostFrames; ++i) {
      if (workspace.longWork() && framesOfLongWork-- == 0) break;
      const bool hasWork = loop->screen().hasInput() || workspace.hasCommands();
      if (!hasWork && framesAfter-- <= 0) break;
      frame();
    }
  });
}

/// `age` is the seconds since the screen felt it.
void touch(int phase, int finger, double x, double y, double age) {
  ifRunning([&] {
    loop->screen().add(
        Touch{static_cast<Touch::Phase>(phase), finger, {x, y}, glfwGetTime() - age});
  });
}

void addInput(const InputEvent& event) {
  ifRunning([&] { loop->screen().add(event); });
}

void movePointer(double x, double y) {
  addInput({.kind = InputEvent::Kind::Move, .pointer = {x, y}});
}

void pressButton(int button, bool isDown, int modifiers) {
  addInput({InputEvent::Kind::Button, button, isDown ? GLFW_PRESS : GLFW_RELEASE, modifiers});
}

void scroll(double x, double y, double notchLength, int modifiers) {
  addInput({.kind = InputEvent::Kind::Scroll,
            .modifiers = modifiers,
            .scroll = {x, y},
            .notchLength = notchLength});
}

void pinch(double spread) { addInput({.kind = InputEvent::Kind::Pinch, .spread = spread}); }

/// From a keyboard on the screen. A backspace and a line feed stand for their keys.
void type(const std::string& text) {
  ifRunning([&] {
    for (std::string_view rest = text; !rest.empty();) {
      const char32_t character = takeCharacter(rest);
      if (character != '\b' && character != '\n') {
        loop->screen().add(InputEvent{InputEvent::Kind::Character, static_cast<int>(character)});
        continue;
      }
      for (const int action : {GLFW_PRESS, GLFW_RELEASE}) {
        loop->screen().add(InputEvent{InputEvent::Kind::Key,
                                      character == '\b' ? GLFW_KEY_BACKSPACE : GLFW_KEY_ENTER,
                                      action});
      }
    }
  });
}

void openLink(const std::string& fragment, bool isLater) {
  ifRunning([&] {
    loop->workspace().send(cmd::OpenLink{.fragment = fragment, .clearsNotices = isLater});
  });
}

void dropFile(const std::string& path) {
  addInput({.kind = InputEvent::Kind::Drop, .paths = {path}});
}

void save() {
  ifRunning([] { loop->workspace().saveNow(); });
}

void complain(const std::string& message) {
  ifRunning(
      [&] { loop->workspace().report(std::make_exception_ptr(MachineError("{}", message))); });
}

void noteLostContext() {
  ifRunning([] { throw CellsLost("the graphics card was reset"); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lifescope) {
  emscripten::function("start", start);
  emscripten::function("touch", touch);
  emscripten::function("movePointer", movePointer);
  emscripten::function("pressButton", pressButton);
  emscripten::function("scroll", scroll);
  emscripten::function("pinch", pinch);
  emscripten::function("actOnInput", actOnInput);
  emscripten::function("type", type);
  emscripten::function("openLink", openLink);
  emscripten::function("dropFile", dropFile);
  emscripten::function("save", save);
  emscripten::function("complain", complain);
  emscripten::function("noteLostContext", noteLostContext);
  emscripten::function("measureSpeed", measureSpeed);
}

}  // namespace lifescope
