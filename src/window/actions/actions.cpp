#include "window/actions/actions.h"

#include <cmath>

#include "app/commands/comparing.h"
#include "app/commands/editing.h"
#include "app/commands/exploring.h"
#include "app/commands/floating.h"
#include "app/commands/links.h"
#include "app/commands/notes.h"
#include "app/commands/notices.h"
#include "app/commands/search.h"
#include "app/commands/start.h"
#include "app/commands/study.h"
#include "app/commands/tabs.h"
#include "app/commands/time.h"
#include "app/commands/world.h"
#include "window/dialogs/dialogs.h"
#include "window/dialogs/file_requests.h"

namespace lifescope {
namespace {

using Target = const ActionTarget&;

template <auto kCommand>
void sends(Target target) {
  target.workspace.send(kCommand);
}

template <bool Settings::*kSwitch>
void toggles(Target target) {
  target.workspace.set(kSwitch, !(target.workspace->settings().*kSwitch));
}

template <Tool kTool>
void choosesTool(Target target) {
  target.workspace.send(cmd::ChooseTool{kTool});
}

/// For an action whose keys are "← → ↑ ↓".
Point arrowOf(Target target) {
  constexpr std::array<Point, 4> kArrows{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  return kArrows.at(target.key.value());
}

template <Coord kCells>
void nudges(Target target) {
  target.workspace.send(cmd::Nudge{arrowOf(target) * kCells});
}

/// A paste that is still being carried stays in the air while the world runs, unless it is all that
/// there is to run, or is carried by a finger, which cannot hover.
template <auto kCommand>
void dropsAndSends(Target target) {
  const Workspace& workspace = *target.workspace;
  const bool isMeant = (target.layout.page && target.layout.page->isForFingers) ||
                       workspace.world().lastSummary().bounds.empty();
  if (!workspace.editor().floating || !isMeant || workspace.simulation().isRunning()) {
    return sends<kCommand>(target);
  }
  target.workspace.send(cmd::InTurn{{cmd::Drop{}, kCommand}});
}

void moveCursor(Target target) { target.workspace.send(cmd::MoveCursor{arrowOf(target)}); }
void rephase(Target target) { target.workspace.send(cmd::Rephase{target.key == 0U ? 1 : -1}); }
void dropHere(Target target) { target.workspace.send(cmd::Drop{}); }
void dropCopy(Target target) { target.workspace.send(cmd::Drop{.goesOn = true}); }
void goToOrigin(Target target) { target.workspace.send(cmd::CentreOn{}); }
void togglePanel(Target target) { target.layout.showsPanel = !target.layout.showsPanel; }
void toggleFullScreen(Target target) { target.layout.toggleFullScreen(); }
void showDescription(Target target) { target.layout.tab = Tab::File; }
void editNotes(Target target) { target.layout.dialog = Dialog::Notes; }
void addLabelHere(Target target) { target.workspace.send(cmd::AddLabel{}); }
void showRleBox(Target target) { target.layout.dialog = Dialog::Rle; }
void askToOpen(Target target) { target.layout.fileRequest = requestToOpen(); }
void askToExport(Target target) { target.layout.fileRequest = requestToExport(*target.workspace); }
void copyLink(Target target) { target.workspace.send(cmd::CopyLink{target.layout.page->address}); }
void copyEmbedCode(Target target) {
  target.workspace.send(cmd::CopyEmbedCode{target.layout.page ? target.layout.page->address : ""});
}
void verifyAhead(Target target) {
  target.workspace.send(cmd::Verify{*target.layout.verifyGenerations});
}

void panView(Target target) {
  const auto tenth = static_cast<double>(target.workspace->camera().viewport.height) / 10;
  target.workspace.send(cmd::Pan{vectorOf(arrowOf(target)) * -tenth});
}

void zoomView(Target target) {
  target.workspace.send(
      cmd::Zoom{target.key == 0U ? 2 : 0.5, target.workspace->camera().middlePixel()});
}

void zoomToPowerOfTwo(Target target) {
  const Camera camera = target.workspace->navigator().destination();
  const double scale = std::ldexp(1, static_cast<int>(target.key.value()));
  target.workspace.send(cmd::Zoom{scale / camera.scale, camera.middlePixel()});
}

void changeSpeed(Target target) {
  Settings settings = target.workspace->settings();
  settings.changeSpeed(target.key == 0U);
  target.workspace.send(cmd::ChangeSettings{settings});
}

void nextColours(Target target) {
  Style style = target.workspace->settings().style;
  style.mode =
      colourModes()[(static_cast<std::size_t>(style.mode) + 1) % colourModes().size()].mode;
  target.workspace.set(&Settings::style, style);
}

void toggleGridLines(Target target) {
  Style style = target.workspace->settings().style;
  style.gridLines = !style.gridLines;
  target.workspace.set(&Settings::style, style);
}

void toggleKeepFitted(Target target) {
  target.workspace.send(cmd::KeepFitted{!target.workspace->navigator().keepsFitted()});
}

void toggleFollowing(Target target) {
  if (target.workspace->navigator().isFollowing()) return sends<cmd::StopFollowing{}>(target);
  target.workspace.send(cmd::FollowSelection{});
}

void toggleKeyList(Target target) {
  target.layout.dialog = target.layout.dialog == Dialog::Keys ? Dialog::None : Dialog::Keys;
}

void chooseSelectTool(Target target) {
  target.workspace.send(cmd::ChooseTool{Tool::Select});
  if (!target.key) target.layout.tab = Tab::Edit;
}

void nextTool(Target target) {
  const auto next = static_cast<std::size_t>(target.workspace->editor().tool) + 1;
  target.workspace.send(cmd::ChooseTool{static_cast<Tool>(next % kToolNames.size())});
}

void nextPasteMode(Target target) {
  const auto next = static_cast<std::size_t>(target.workspace->editor().pasteMode) + 1;
  target.workspace.send(
      cmd::ChoosePasteMode{static_cast<PasteMode>(next % kPasteModeNames.size())});
  target.layout.tab = Tab::Edit;
}

void shrinkSelection(Target target) {
  target.workspace.send(cmd::ShrinkSelection{});
  if (target.workspace->settings().gollyKeys) target.workspace.send(cmd::FitSelection{});
}

void askToExportSelection(Target target) {
  askToExport(target);
  target.layout.fileRequest->startsOnSelection = true;
}

void identifyAndShow(Target target) {
  target.layout.tab = Tab::Study;
  target.workspace.send(cmd::Identify{});
}

template <cmd::CompareWithCopy::Change kChange>
void comparesWithCopy(Target target) {
  target.workspace.send(cmd::CompareWithCopy{kChange});
  if (kChange == cmd::CompareWithCopy::Change::Rule) target.layout.tab = Tab::World;
}

template <cmd::TryAnotherRule::Pick kPick>
void triesRule(Target target) {
  // A stray key must not replace the world, so it only opens the explorer.
  if (!target.workspace->session().explorer.isOpen()) return sends<cmd::ToggleExplorer{}>(target);
  target.workspace.send(cmd::TryAnotherRule{kPick});
}

void escape(Target target) {
  if (target.workspace->question()) {
    answerQuestion(target.workspace, false);
  } else if (target.layout.fileRequest) {
    target.layout.fileRequest.reset();
  } else if (target.layout.dialog != Dialog::None) {
    target.layout.dialog = Dialog::None;
  } else if (target.workspace->document().presentation.chosenLabel) {
    target.workspace.send(cmd::ChooseLabel{});
  } else {
    target.workspace.send(cmd::Escape{});
  }
}

void quit(Target target) {
  if (target.layout.page) return;
  if (target.workspace->longWork()) {
    target.workspace.send(
        cmd::Say{"lifescope will quit when this is done. To quit now, close the window."});
  }
  target.workspace.send(cmd::Quit{});
}

bool ifFloating(Target target) { return target.workspace->editor().floating.has_value(); }
bool ifSelected(Target target) { return target.workspace->editor().hasSelection(); }
bool ifHeld(Target target) { return ifFloating(target) || ifSelected(target); }
bool ifUndoable(Target target) {
  const Comparison* comparison = target.workspace->session().comparison();
  return target.workspace->document().canUndo() ||
         (comparison != nullptr && comparison->wasJustCopied());
}
bool ifRedoable(Target target) { return target.workspace->document().canRedo(); }
bool ifEdited(Target target) { return target.workspace->simulation().lastEdit().has_value(); }
bool ifPastZero(Target target) { return target.workspace->world().generation() > 0; }
bool ifFitting(Target target) { return target.workspace->navigator().keepsFitted(); }
bool ifFollowing(Target target) { return target.workspace->navigator().isFollowing(); }
bool ifVerifiable(Target target) { return target.layout.verifyGenerations.has_value(); }
bool ifComparing(Target target) { return target.workspace->session().comparison() != nullptr; }
bool ifMarking(Target target) { return target.workspace->settings().marksDifferences; }
bool ifDiffering(Target target) {
  const Comparison* comparison = target.workspace->session().comparison();
  return comparison != nullptr && comparison->differences() && comparison->differences()->count > 0;
}
bool ifExploring(Target target) { return target.workspace->session().explorer.isOpen(); }
template <int kSteps>
bool ifTried(Target target) {
  return ifExploring(target) && target.workspace->session().explorer.triedAfter(kSteps) != nullptr;
}
bool ifPastFirst(Target target) {
  return target.workspace->world().generation() > target.workspace->simulation().timeline().first();
}
template <Tool kTool>
bool ifTool(Target target) {
  return target.workspace->editor().tool == kTool && !ifFloating(target);
}

using RulePick = cmd::TryAnotherRule::Pick;
using CopyChange = cmd::CompareWithCopy::Change;
constexpr Action::Test kAlways = nullptr;
constexpr Action::Held kRepeats = Action::Held::Repeats;

// clang-format off
constexpr auto kActions = std::to_array<Action>({
    {"Placing", "Move the selection or paste", {"← → ↑ ↓"}, nudges<1>, ifHeld, {}, kRepeats},
    {"Placing", "By ten cells", {"Ctrl+← Ctrl+→ Ctrl+↑ Ctrl+↓"}, nudges<10>, ifHeld, {}, kRepeats},
    {"Placing", "Turn clockwise", {"R", "R >"}, sends<cmd::Orient{kClockwise}>, ifHeld, {"placing", "Turn", "A quarter turn clockwise"}},
    {"Placing", "Turn anticlockwise", {"Shift+R", "Shift+R <"}, sends<cmd::Orient{kAnticlockwise}>, ifHeld, {"placing", "Turn back", "A quarter turn anticlockwise"}},
    {"Placing", "Flip left to right", {"X"}, sends<cmd::Orient{kLeftToRight}>, ifHeld, {"placing", "Flip ←→"}},
    {"Placing", "Flip top to bottom", {"Y"}, sends<cmd::Orient{kTopToBottom}>, ifHeld, {"placing", "Flip ↑↓"}},
    {"Placing", "Its previous phase", {"[", ""}, sends<cmd::Rephase{-1}>, ifHeld, {"placing", "Phase −", "Take a generation back"}, kRepeats},
    {"Placing", "Its next phase", {"]", "Ctrl+Space"}, sends<cmd::Rephase{1}>, ifHeld, {"placing", "Phase +", "Advance these cells alone"}, kRepeats},
    {"Placing", "The same, and back, once it floats", {"", "] ["}, rephase, ifFloating, {}, kRepeats},
    {"Placing", "Drop it", {"Enter"}, dropHere, ifFloating, {"placing", "Drop", "Lay the floating cells down"}},
    {"Placing", "Drop a copy, and go on", {"Ctrl+Enter"}, dropCopy, ifFloating},
    {"Placing", "Put it back", {}, sends<cmd::Undo{}>, ifFloating, {"placing", "Put back", "Leave the world as it was (Esc)"}},
    {"Placing", "Preview the outcome", {"P"}, toggles<&Settings::preview>, kAlways, {"", "", "Dots show what the floating cells and their surroundings will become"}},
    {"Placing", "Next paste mode", {"Shift+M"}, nextPasteMode},

    {"Time", "Run or pause", {"Space", "Enter"}, dropsAndSends<cmd::ToggleRunning{}>},
    {"Time", "Step one generation", {"N", "N Space"}, dropsAndSends<cmd::Step{1}>, kAlways, {"steps", "Step"}, kRepeats},
    {"Time", "Step ten generations", {"Shift+N", "Shift+N Tab"}, dropsAndSends<cmd::Step{10}>, kAlways, {"steps", "+10"}, kRepeats},
    {"Time", "Step a hundred generations", {}, dropsAndSends<cmd::Step{100}>, kAlways, {"steps", "+100"}},
    {"Time", "Back one generation", {"B"}, sends<cmd::StepBack{}>, ifPastFirst, {}, kRepeats},
    {"Time", "Back to the first generation", {"Home", "Home Ctrl+R"}, sends<cmd::GoToStart{}>, ifPastFirst},
    {"Time", "Faster and slower", {"] [", "+ -"}, changeSpeed, kAlways, {"", "", "Generations a second, and past unlimited, the generations in each frame. A key doubles it"}, kRepeats},
    {"Time", "Back to my last edit", {}, sends<cmd::GoToLastEdit{}>, ifEdited, {"time", "Back to my last edit", "The cells as you left them, before they ran on"}},
    {"Time", "Make this generation 0", {}, sends<cmd::MakeGenerationZero{}>, ifPastZero, {"time", "Make this generation 0", "Start counting from here, so that Home comes back to these cells"}},

    {"View", "Fit the pattern", {"F"}, sends<cmd::Fit{}>, kAlways, {"camera", "Fit", "Show the whole pattern"}},
    {"View", "Fit the selection", {"Shift+F"}, sends<cmd::FitSelection{}>},
    {"View", "Keep fitted", {"T"}, toggleKeepFitted, kAlways, {"camera", "Keep fitted", "Keep the whole pattern in view as it grows", ifFitting}},
    {"View", "Follow a spaceship", {}, toggleFollowing, kAlways, {"camera", "Follow spaceship", "The camera flies along with the selected spaceship, or with one that is alone", ifFollowing}},
    {"View", "Zoom in and out", {"+ -", "] ["}, zoomView, kAlways, {}, kRepeats},
    {"View", "1 to 32 pixels a cell", {"", "1 2 4 8 6 3"}, zoomToPowerOfTwo},
    {"View", "Pan", {"Shift+← Shift+→ Shift+↑ Shift+↓"}, panView, kAlways, {}, kRepeats},
    {"View", "Pan, with nothing selected", {"", "← → ↑ ↓"}, panView, kAlways, {}, kRepeats},
    {"View", "Go to (0, 0)", {"", "M"}, goToOrigin},
    {"View", "Jump to activity", {"J"}, sends<cmd::JumpToActivity{}>, kAlways, {"camera", "Jump to activity", "Go to the next place where something still happens"}},
    {"View", "Next colour mode", {"C", "Shift+C"}, nextColours, kAlways, {"", "", "A key goes to the next"}},
    {"View", "Neighbour counts", {"K", "Shift+K"}, toggles<&Settings::neighbourCounts>, kAlways, {"", "", "Close up, writes each cell's neighbour count. A ring marks a birth and a disc a death. Point at a cell to have it explained"}},
    {"View", "Grid lines", {"", "L"}, toggleGridLines, kAlways, {"", "", "Faint lines between cells, close up, and a heavier one every ten"}},
    {"View", "Hide or show the panel", {"Tab", ";"}, togglePanel},
    {"View", "Full screen", {"F11"}, toggleFullScreen},
    {"View", "This list", {"F1"}, toggleKeyList, kAlways, {"help", "?", "All the keys"}},

    {"Files", "Open a pattern", {"Ctrl+O"}, askToOpen, kAlways, {"footer", "Open…", "Open a pattern file, or drop one on the window"}},
    {"Files", "Open the clipboard", {"Ctrl+Shift+O"}, sends<cmd::OpenClipboard{}>},
  {"Files", "Export it, or the selection", {"Ctrl+S"}, askToExport, kAlways, {"footer", "Export RLE…", "Save the pattern to a file"}},
    {"Files", "New tab", {"Ctrl+T"}, sends<cmd::NewTab{}>, kAlways, {"tabs", "New tab", "An empty world beside this one, with the same rule"}},
    {"Files", "Close the tab", {"Ctrl+W"}, sends<cmd::CloseTab{}>, kAlways, {"tabs", "Close tab", "What you made in it is kept under Earlier work"}},
    {"Files", "Next tab", {"Ctrl+Tab"}, sends<cmd::NextTab{1}>},
    {"Files", "Previous tab", {"Ctrl+Shift+Tab"}, sends<cmd::NextTab{-1}>},
    {"Files", "Paste or copy RLE", {}, showRleBox, kAlways, {"text", "Paste or copy RLE…", "A box to import a pattern from, or to export this one to"}},
    {"Files", "Copy embed code", {}, copyEmbedCode, kAlways, {"text", "Copy embed code", "HTML that shows this pattern, live, in a blog or a course page"}},
    {"Files", "Copy a link", {}, copyLink, kAlways, {"page", "Copy link", "An address that opens this pattern"}},
    {"Files", "Its name and comments", {"", "I"}, showDescription},
    {"Files", "Edit its notes", {}, editNotes, kAlways, {"notes", "Edit notes…", "Its name, author and comments"}},
    {"Files", "Add a label", {"Ctrl+L"}, addLabelHere, kAlways, {"notes", "Add label", "Text on the plane, above the selection or in the middle of the view"}},
    {"Files", "Quit", {"Ctrl+Q"}, quit},

    {"Rules", "Explore rules", {"U"}, sends<cmd::ToggleExplorer{}>, kAlways, {"explorer", "Explore rules", "Random rules, live thumbnails of this one's neighbours, its transitions, and your favourites", ifExploring}},
    {"Rules", "A random rule", {"G"}, triesRule<RulePick::Random>, ifExploring, {"explorer", "Random", "A rule of this family, if possible one in which a soup neither dies nor fills the plane"}},
    {"Rules", "A neighbouring rule", {"Shift+G"}, triesRule<RulePick::Neighbour>, ifExploring, {"explorer", "A neighbour", "This rule with one random change"}},
    {"Rules", "The rule tried before", {","}, triesRule<RulePick::Previous>, ifTried<-1>, {"explorer", "←##previous rule"}},
    {"Rules", "The rule tried after", {"."}, triesRule<RulePick::Next>, ifTried<1>, {"explorer", "→##next rule"}},
    {"Rules", "Favourite rule", {}, sends<cmd::ToggleFavourite{}>, kAlways, {"explorer", "##favourite", "Keep this rule among the favourites, or take it out"}},
    {"Rules", "Least and greatest rule", {}, sends<cmd::FindRuleRange{}>, kAlways, {"explorer", "Least and greatest rule", "Find all the rules in which the selection, or else the whole pattern, runs as it does in this one"}},

    {"Side by side", "Beside a copy with one cell changed", {}, comparesWithCopy<CopyChange::OneCell>, kAlways, {"compare", "With one cell changed", "Watch one cell's difference spread. It is the cell at the cursor, or else one near the middle of the view"}},
    {"Side by side", "Beside a copy under another rule", {}, comparesWithCopy<CopyChange::Rule>, kAlways, {"compare", "Under another rule", "The same cells under a rule that you then choose"}},
    {"Side by side", "The GPU beside the CPU", {}, comparesWithCopy<CopyChange::Engine>, kAlways, {"compare", "The GPU beside the CPU", "Moves this world to the GPU engine, and runs a copy in the CPU engine"}},
    {"Side by side", "Beside a plain copy", {}, comparesWithCopy<CopyChange::Nothing>, kAlways, {"compare", "With a plain copy", "Then change either as you like"}},
    {"Side by side", "Show the differences", {}, sends<cmd::ShowDifferences{}>, ifDiffering, {"comparison", "Show##show differences", "Fly to the cells that differ"}},
    {"Side by side", "Mark the differences", {}, toggles<&Settings::marksDifferences>, ifComparing, {"comparison", "Mark##mark differences", "Colour the cells that only one side has, and fade the rest", ifMarking}},
    {"Side by side", "Copy across", {}, sends<cmd::CopyAcross{}>, ifComparing, {"comparison", "Copy across", "Give the other side these cells. It keeps its rule and its engine"}},
    {"Side by side", "Show this tab alone", {}, sends<cmd::StopComparing{}>, ifComparing, {"comparison", "×##stop comparing", "Show this tab alone. The other stays open"}},

    {"Tools", "Move", {"M", "F5"}, choosesTool<Tool::Move>, kAlways, {"tools", "Move", "Drag to pan. The right button does that with every tool", ifTool<Tool::Move>}},
    {"Tools", "Draw", {"D", "D F2"}, choosesTool<Tool::Draw>, kAlways, {"tools", "Draw", "Click to toggle a cell, drag to draw", ifTool<Tool::Draw>}},
    {"Tools", "Line", {"L", ""}, choosesTool<Tool::Line>, kAlways, {"tools", "Line", "Drag to draw a straight line", ifTool<Tool::Line>}},
    {"Tools", "Eraser", {"E"}, choosesTool<Tool::Erase>, kAlways, {"tools", "Eraser", "Drag to kill cells", ifTool<Tool::Erase>}},
    {"Tools", "Select", {"S", "F4"}, chooseSelectTool, kAlways, {"tools", "Select", "Drag a box to move, turn, copy or identify it", ifTool<Tool::Select>}},
    {"Tools", "Next tool", {"", "C"}, nextTool},
    {"Tools", "Move the cell cursor", {"← → ↑ ↓", "Ctrl+← Ctrl+→ Ctrl+↑ Ctrl+↓"}, moveCursor, kAlways, {}, kRepeats},
    {"Tools", "Toggle the cell at the cursor", {"Enter", "Shift+Enter"}, sends<cmd::ActAtCursor{}>},
    {"Tools", "Cancel, put back or deselect", {"Esc"}, escape},

    {"Editing", "Undo", {"Ctrl+Z", "Ctrl+Z Z"}, sends<cmd::Undo{}>, ifUndoable, {}, kRepeats},
    {"Editing", "Redo", {"Ctrl+Y Ctrl+Shift+Z", "Ctrl+Y Ctrl+Shift+Z Shift+Z"}, sends<cmd::Redo{}>, ifRedoable, {}, kRepeats},
    {"Editing", "Select all", {"Ctrl+A", "Ctrl+A A"}, sends<cmd::SelectAll{}>, kAlways, {"selection", "Select all", "All the cells"}},
    {"Editing", "Shrink the selection", {"Shift+S", "S"}, shrinkSelection, ifSelected, {"selection", "Shrink", "To the cells inside it"}},
    {"Editing", "Deselect", {"", "K"}, sends<cmd::Select{}>, ifSelected, {"selection", "Deselect", "Esc does that too"}},
    {"Editing", "Copy as RLE", {"Ctrl+C"}, sends<cmd::Copy{}>, kAlways, {"selection", "Copy", "As RLE; everything if nothing is selected"}},
    {"Editing", "Cut", {"Ctrl+X"}, sends<cmd::Cut{}>, ifSelected, {"selection", "Cut", "Copy it, then clear it"}},
    {"Editing", "Paste", {"Ctrl+V", "Ctrl+V V"}, sends<cmd::Paste{}>, kAlways, {"selection", "Paste", "Take a pattern from the clipboard, and place it"}},
    {"Editing", "Clear the selection", {"Delete"}, sends<cmd::ClearSelection{}>, ifSelected, {"selection", "Clear it", "Kill the selected cells"}},
    {"Editing", "Clear outside it", {"Shift+Delete"}, sends<cmd::ClearOutside{}>, ifSelected, {"selection", "Clear outside", "Kill all the others"}},
    {"Editing", "Fill it at random", {"Ctrl+5"}, sends<cmd::FillSelection{}>, ifSelected, {"selection", "Fill it", "At the density of the World tab"}},
    {"Editing", "Export the selection", {}, askToExportSelection, ifSelected, {"selection", "Export…", "Save only the selection to a file"}},
    {"Editing", "New random soup", {"Ctrl+R", "Ctrl+Shift+R"}, sends<cmd::FillWithSoup{}>, kAlways, {"soup", "Random fill", "Replace everything with a soup"}},
    {"Editing", "Clear the grid", {"Ctrl+N"}, sends<cmd::ClearGrid{}>, kAlways, {"soup", "Clear", "Kill every cell"}},

    {"Study", "Identify", {"I", "Shift+I"}, identifyAndShow, kAlways, {"objects selection", "Identify", "Still life, oscillator, spaceship, gun or puffer? Or what does it end in?"}},
    {"Study", "Take a census", {}, sends<cmd::TakeCensus{}>, kAlways, {"objects", "Census", "Split the selection, or else everything, into objects and count each kind"}},
    {"Study", "Search soups", {}, sends<cmd::StartSearch{}>, kAlways, {"objects", "Search", "Run random soups of this rule, and show a gallery of what they leave"}},
    {"Study", "Verify", {}, verifyAhead, ifVerifiable, {"footer", "Verify", "Run the next generations in two engines, and compare every cell. The World tab says how many"}},
});
// clang-format on

}  // namespace

std::span<const Action> actions() { return kActions; }

const Action& actionNamed(std::string_view name) {
  const auto found = std::ranges::find(kActions, name, &Action::name);
  if (found == kActions.end()) throw std::logic_error("no action is named " + std::string(name));
  return *found;
}

}  // namespace lifescope
