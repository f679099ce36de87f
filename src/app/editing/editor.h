// The state of the editing tools.
#pragma once

#include <optional>
#include <string>

#include "app/editing/floating_cells.h"
#include "life/world/placement.h"

namespace lifescope {

enum class Tool { Move, Draw, Line, Erase, Select };

inline constexpr std::array<std::string_view, 5> kToolNames{"Move", "Draw", "Line", "Eraser",
                                                            "Select"};

/// The seed and size of the next random fill. Its density is among the `Settings`.
struct SoupOptions {
  std::uint64_t seed = 0;  ///< The seed that was last used or typed.
  bool keepsSeed = false;
  Size size = kDefaultGridSize;  ///< Along an unbounded axis. A bounded grid is filled whole.
};

/// The link that was last opened or copied. The page shows it for as long as the world has this
/// `World::editRevision`.
struct CurrentLink {
  std::string fragment;
  std::uint64_t editRevision = 0;
};

struct Editor {
  /// Whether there is a selection, on the grid or lifted above it.
  bool hasSelection() const { return !selection.empty() || (floating && floating->isLifted()); }

  Tool tool = Tool::Move;
  Rect selection;
  std::optional<FloatingCells> floating;
  PasteMode pasteMode = PasteMode::Or;
  std::optional<Point> cursor;  ///< The cell that the arrow keys move.
  State pen = 1;                ///< What the pencil draws.
  SoupOptions soup;
  /// Whether the stroke under way draws or erases.
  Blend strokeBlend = Blend::Overlay;
  CurrentLink link;
};

}  // namespace lifescope
