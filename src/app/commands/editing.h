// Commands that draw, select and copy.
#pragma once

#include "app/command.h"
#include "app/workspace_parts.h"

namespace lifescope::cmd {

struct ChooseTool {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  Tool tool = Tool::Move;
  void run(WorkspaceParts& parts) const;
};

/// It also takes up the pencil.
struct ChoosePen {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  State state = 1;
  void run(WorkspaceParts& parts) const;
};

/// An empty rectangle deselects.
struct Select {
  Rect cells;
  void run(WorkspaceParts& parts) const;
};

struct SelectAll {
  static void run(WorkspaceParts& parts);
};

/// Selects the object nearest to this cell, if one is within `reach`, and takes up the Select tool.
struct SelectObject {
  Point cell;
  Coord reach = 2;
  void run(WorkspaceParts& parts) const;
};

struct ShrinkSelection {
  static void run(WorkspaceParts& parts);
};

/// One part of a stroke of the pencil or the eraser. One undo takes back all its parts.
struct Stroke {
  CellMap cells;
  /// Only the first part has it. The pencil erases if this cell has its state.
  std::optional<Point> start = {};
  bool isEraser = false;
  Task<> run(WorkspaceParts& parts) const;
};

/// A part of an eraser's stroke from far out, where its brush covers too many cells to list.
struct Wipe {
  Rect cells;
  bool startsStroke = true;
  Task<> run(WorkspaceParts& parts) const;
};

/// Like the two below, it takes the floating cells if there are any. With nothing selected either,
/// it copies everything.
struct Copy {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(WorkspaceParts& parts);
};

struct CopyText {
  std::string text;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct Cut {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(WorkspaceParts& parts);
};

struct ClearSelection {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(WorkspaceParts& parts);
};

struct ClearOutside {
  static Task<> run(WorkspaceParts& parts);
};

struct FillSelection {
  static Task<> run(WorkspaceParts& parts);
};

struct MoveCursor {
  Point step;
  void run(WorkspaceParts& parts) const;
};

struct HideCursor {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(WorkspaceParts& parts);
};

/// Toggles the cell at the cursor.
struct ActAtCursor {
  static Task<> run(WorkspaceParts& parts);
};

/// Ends the first of these that exists: an analysis, floating cells, the selection, the cursor, and
/// the notices.
struct Escape {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(WorkspaceParts& parts);
};

}  // namespace lifescope::cmd
