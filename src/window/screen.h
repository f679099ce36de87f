#pragma once

#include <deque>
#include <tuple>

#include "window/bands/census_table.h"
#include "window/bands/explorer_band.h"
#include "window/bands/gallery_band.h"
#include "window/bands/status_bar.h"
#include "window/canvas/labels.h"
#include "window/canvas/panes.h"
#include "window/dialogs/file_picker.h"
#include "window/dialogs/notes_dialog.h"
#include "window/dialogs/page_files.h"
#include "window/dialogs/rle_dialog.h"
#include "window/panel/sheet.h"
#include "window/touch.h"
#include "window/widgets/gui.h"

namespace lifescope {

/// One frame of the window: it turns input into commands, and draws the cells and the interface.
class Screen {
 public:
  /// All three must outlive it.
  Screen(gl::Window& window, gl::Clipboard& clipboard, Workspace& workspace,
         std::optional<Page> page);

  /// While `isStarting`, the panel and the tools are out of use. During other long work, clicks and
  /// keys wait their turn.
  void frame(bool isStarting);
  /// Whether another frame would differ from the last, even if the world does not.
  bool wantsFrame() const {
    const bool hasKeysDue = !typedAhead_.empty() && !workspace_->hasCommands();
    return (!input_.empty() || hasKeysDue || framesOwed_ > 0 || minimap_.isDueToGo() ||
            gestures_.needsFrames() || filePicker_.isBusy() || panel_.isBusy()) &&
           !window_->isHidden();
  }
  /// Asks for the few frames that ImGui takes to lay out a change.
  void noteChange() { framesOwed_ = 3; }
  /// Sizes the camera for the window without drawing.
  void measure();

  /// Adds input that does not come through GLFW, such as a page's.
  void add(InputEvent event);
  void add(const Touch& touch);
  bool hasInput() const { return !input_.empty(); }

 private:
  WorkspaceLink link() const { return WorkspaceLink(*workspace_); }
  std::vector<InputEvent> beginFrame();
  void layOut();
  /// Gives the camera its new size. If all the cells were in view, they stay so.
  void resizeView(Size pixels, bool mayRefit);
  void handleKeys(bool isStarting);
  void openDropped(const std::vector<std::string>& paths);
  void handleInput(const std::vector<InputEvent>& events, bool isStarting);
  void drawInterface(bool isStarting);
  void updateTitle();

  gl::Window* window_;
  Workspace* workspace_;
  Gui gui_;
  InputQueue input_;
  /// Keys that wait for earlier commands to end.
  std::deque<InputEvent> typedAhead_;
  Layout layout_;
  Panes panes_;
  Canvas canvas_;
  CanvasArea area_;
  Minimap minimap_;
  StatusBar statusBar_;
  CensusTable censusTable_;
  GalleryBand galleryBand_;
  ExplorerBand explorerBand_;
  TouchGestures gestures_;
  bool isTouched_ = false;  ///< Whether the last input came from a finger.
  Sheet sheet_;
  bool hasSheet_ = false;
  Places places_;
  /// `Navigator::movesByHand` when `resizeView` last had to fit the pattern.
  std::optional<std::uint64_t> refittedAt_;
  bool wasCarrying_ = false;
  float textHeight_ = 1;
  Panel panel_;
  RleDialog rleDialog_;
  NotesDialog notesDialog_;
  LabelLayer labels_;
  FilePicker filePicker_;
  PageFiles pageFiles_;
  std::string title_;
  int framesOwed_ = 3;
  bool wasRunning_ = false;
  /// What could take the keyboard in the last frame: the dialog, a question, a file request, and
  /// the label being edited.
  std::tuple<Dialog, bool, bool, std::optional<std::size_t>> dialogs_;
};

}  // namespace lifescope
