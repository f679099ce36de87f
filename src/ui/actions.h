// Everything that a button or a key can do. Run them through `Desk::later`.
#pragma once

#include "ui/desk.h"

namespace lifescope {

/// The window's clock, in seconds.
double windowTime();

// Time, rule and grid: world_actions.cpp.

void toggleRunning(Desk& desk);
void stepBack(Desk& desk);
void goToStart(Desk& desk);
void undo(Desk& desk);
void redo(Desk& desk);
/// Replaces the world, undoably. The old one is also kept on disk among the earlier work if it is
/// not reproducible or had run before this window had it, or with `keepsEarlier`.
void startOver(Desk& desk, const Snapshot& start, bool keepsEarlier = false);
void fillWithSoup(Desk& desk);
void clearGrid(Desk& desk);
void changeRule(Desk& desk, const Rule& rule);
/// Asks first if cells would be cut off.
void changeGrid(Desk& desk, const Topology& topology);
/// Keeps every cell, on a larger grid if need be.
void changeEdge(Desk& desk, Edge edge);
/// Goes back to the generation at which a pattern reached an edge, and takes the edges away.
void growFrom(Desk& desk, Generation generation);
void changeEngine(Desk& desk, EngineKind kind);

// Selections and the clipboard: edit_actions.cpp.

void chooseTool(Desk& desk, Tool tool);
void selectAll(Desk& desk);
/// With nothing selected, it copies everything.
void copySelection(Desk& desk);
void cutSelection(Desk& desk);
void clearSelection(Desk& desk);
void fillSelection(Desk& desk);
/// Turns the ghost if there is one, or else the selection.
void orient(Desk& desk, Orientation orientation);
void pasteClipboard(Desk& desk);
/// Makes the pattern the ghost, and offers its rule if that differs.
void pickUp(Desk& desk, const Pattern& pattern);
void dropGhost(Desk& desk, Point cell);
void moveCursor(Desk& desk, Point step);
/// Drops the ghost at the cursor, or toggles the cell there.
void actAtCursor(Desk& desk);
/// Leaves whatever is most recent: a dialog, a background job, the ghost, the selection, the
/// cursor, the notices.
void escape(Desk& desk);

// Files and text: file_actions.cpp.

void askToOpen(Desk& desk);
void openPatternFile(Desk& desk, const std::filesystem::path& path);
void openPattern(Desk& desk, Pattern pattern);
void restoreEarlierWork(Desk& desk, const std::filesystem::path& path);
/// Centres the pattern on a cleared grid, enlarged if need be, with its rule.
void importText(Desk& desk, const std::string& text);
Pattern readText(Desk& desk, const std::string& text, std::string_view name);
/// The cells of `area`, or all if it is empty.
std::string exportText(Desk& desk, const Rect& area);
void askToExport(Desk& desk, const Rect& area);
void askToSaveText(Desk& desk, const std::string& title, const std::string& name, std::string text);
void askToSavePicture(Desk& desk);
void askToRecord(Desk& desk, const std::string& extension);

// Looking closer: study_actions.cpp.

void verifyNow(Desk& desk);
void setLiveVerifying(Desk& desk, bool on);
void showMismatch(Desk& desk, const Mismatch& mismatch);
void identifySelection(Desk& desk);
void startCensus(Desk& desk);
void startSweep(Desk& desk);
void followSelection(Desk& desk);
void jumpToActivity(Desk& desk);
/// Flies there, close enough to see single cells.
void showCells(Desk& desk, const Rect& cells);

}  // namespace lifescope
