// Commands that change the world as a whole: its soup, rule, grid and engine.
#pragma once

#include "app/session.h"
#include "life/engine/engines.h"
#include "life/rules/named_rules.h"

namespace lifescope {
namespace cmd {

struct FillWithSoup {
  static Task<> run(Document& document, const Settings& settings, Notices& notices);
};

struct SetSoupOptions {
  SoupOptions options;
  void actAtOnce(Editor& editor) const;
};

struct ClearGrid {
  static Task<> run(Document& document, Notices& notices);
};

struct ChangeRule {
  Rule rule;
  Task<> run(Simulation& simulation) const;
};

/// Changes to the rule that was typed, and to its grid if it has a suffix. A rule file is read and
/// compiled in the background.
struct EnterRule {
  std::string text;
  Task<> run(Document& document, Notices& notices, const WorkspaceOptions& options) const;
};

/// Changes to a named rule, and to the density that shows it well. One undo takes back both.
struct ChooseNamedRule {
  const NamedRule* named;
  Task<> run(Document& document, Settings& settings) const;
};

/// Switches one birth or survival count. It reads the rule only when its turn comes, so that quick
/// clicks all count.
struct ToggleCount {
  unsigned Counts::*list = &Counts::birth;
  int count = 0;
  Task<> run(Simulation& simulation) const;
};

/// Turns History on or off, and keeps the live cells.
struct ShowHistory {
  bool on = true;
  Task<> run(Simulation& simulation) const;
};

struct ChangeGrid {
  Topology topology;
  bool mayCutCells = false;  ///< Without it, the user is asked before any cell is cut off.
  Task<> run(Document& document, Notices& notices) const;
};

/// Changes how the edges join. Every cell is kept, on a larger grid if need be.
struct ChangeEdge {
  Edge edge = Edge::Torus;
  Task<> run(Document& document, Notices& notices) const;
};

/// Changes the grid's size. The infinite plane becomes a torus.
struct Resize {
  Size size;
  Task<> run(Document& document, Notices& notices) const;
};

/// Goes back to the generation at which a pattern reached an edge, and takes the edges away.
struct GrowFrom {
  Generation generation = 0;
  Task<> run(Document& document, Notices& notices) const;
};

struct ChangeEngine {
  static constexpr Floating kFloating = Floating::Stays;
  EngineType type = kAutoEngine;
  Task<> run(Session& session) const;
};

}  // namespace cmd

/// Replaces the world, undoably, and drops what was about the old one.
Task<> startOver(Document& document, Notices& notices, Snapshot start, WorkKeeper::Old old);

}  // namespace lifescope
