// Commands that lift cells, move, turn and advance them, and drop them. With nothing floating,
// those that change the cells lift the selection first.
#pragma once

#include <filesystem>

#include "app/command.h"
#include "app/editing/floating_cells.h"
#include "life/formats/pattern.h"
#include "life/history/timeline.h"

namespace lifescope {
namespace cmd {

/// Makes the clipboard's pattern float. It follows the pointer until it is nudged or dropped. In a
/// blank tab, a pattern that has notes is opened instead, so that it keeps them and its rule.
struct Paste {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static Task<> run(Document& document, const Clipboard& clipboard, const WorkspaceOptions& options,
                    Notices& notices);
};

/// Makes the pattern float, and offers its rule if that differs.
struct PickUp {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  Pattern pattern;
  void run(Document& document, Notices& notices) const;
};

struct PickUpFile {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  std::filesystem::path path;
  Task<> run(Document& document, const WorkspaceOptions& options, Notices& notices) const;
};

/// Centres a paste on this cell, if it still follows the pointer.
struct PointAt {
  static constexpr Floating kFloating = Floating::Stays;
  Point cell;
  void run(const World& world, Editor& editor) const;
};

/// Moves the floating cells. A lifted selection stops at the edge of the grid.
struct Nudge {
  static constexpr Floating kFloating = Floating::Stays;
  Point by;
  Task<> run(Document& document) const;
};

struct Orient {
  static constexpr Floating kFloating = Floating::Stays;
  Orientation orientation;
  Task<> run(Simulation& simulation, Editor& editor, const Engines& engines) const;
};

/// Advances the floating cells by `by` generations, apart from the world. A negative `by` takes
/// that back. An oscillator or a spaceship can also go back past its first phase.
struct Rephase {
  static constexpr Floating kFloating = Floating::Stays;
  int by = 1;
  Task<> run(Simulation& simulation, Editor& editor, const Engines& engines) const;
};

/// Lays the floating cells down. If some would fall outside the grid, it asks first.
struct Drop {
  static constexpr Floating kFloating = Floating::Stays;
  std::optional<Point> cell = {};  ///< Where to centre the cells. Empty leaves them in place.
  bool goesOn = false;             ///< Whether a copy stays floating after the drop.
  bool clips = false;  ///< Whether cells outside the grid are left out with no question.
  Task<> run(Simulation& simulation, Editor& editor, const Engines& engines,
             Notices& notices) const;
};

/// Takes back a paste that was dropped under another rule, switches to the paste's own, and drops
/// it again, so that it has the marks and states which the other rule lacked.
struct DropUnderOwnRule {
  static constexpr Floating kFloating = Floating::Stays;
  FloatingCells floating;
  Timeline::Position before;                 ///< The state before the drop.
  std::shared_ptr<Timeline::Event> dropped;  ///< The drop itself.
  Task<> run(Simulation& simulation, const Editor& editor, const Engines& engines,
             Notices& notices) const;
};

struct ChoosePasteMode {
  static constexpr Floating kFloating = Floating::Stays;
  PasteMode mode = PasteMode::Or;
  void run(Editor& editor) const;
};

}  // namespace cmd

/// Whether the floating cells must be dropped before a command whose `kFloating` is `floating`.
bool mustDropFirst(Floating floating, const Editor& editor);
/// Runs a command on the document that is shown, after any drop that it calls for.
Task<> perform(Command command, Session& session);

/// Throws an `InputError` that says how to select, if nothing is.
Rect requireSelection(const Editor& editor);
/// Discards the floating cells, and leaves the world as it is.
void putBack(Editor& editor);

}  // namespace lifescope
