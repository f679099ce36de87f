// Commands that draw, select, copy and paste.
#pragma once

#include "app/workspace_parts.h"

namespace lifescope::cmd {

struct ChooseTool {
  Tool tool = Tool::Move;
  void run(WorkspaceParts& parts) const;
};

/// It also takes up the pencil.
struct ChoosePen {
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

/// With nothing selected, it copies everything.
struct Copy {
  static Task<> run(WorkspaceParts& parts);
};

struct CopyText {
  std::string text;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct Cut {
  static Task<> run(WorkspaceParts& parts);
};

struct ClearSelection {
  static Task<> run(WorkspaceParts& parts);
};

struct FillSelection {
  static Task<> run(WorkspaceParts& parts);
};

/// Turns the floating cells if there are any, or else the selection.
struct Orient {
  Orientation orientation;
  Task<> run(WorkspaceParts& parts) const;
};

/// The cells float until they are dropped.
struct Paste {
  static Task<> run(WorkspaceParts& parts);
};

/// Makes the pattern float, and offers its rule if that differs.
struct PickUp {
  Pattern pattern;
  void run(WorkspaceParts& parts) const;
};

/// Lays down a copy of the floating cells.
struct Drop {
  Point cell;
  Task<> run(WorkspaceParts& parts) const;
};

struct MoveCursor {
  Point step;
  void run(WorkspaceParts& parts) const;
};

struct HideCursor {
  static void run(WorkspaceParts& parts);
};

/// Drops the floating cells at the cursor, or toggles the cell there.
struct ActAtCursor {
  static Task<> run(WorkspaceParts& parts);
};

/// Ends the first of these that exists: an analysis, floating cells, the selection, the cursor, and
/// the notices.
struct Escape {
  static void run(WorkspaceParts& parts);
};

}  // namespace lifescope::cmd
