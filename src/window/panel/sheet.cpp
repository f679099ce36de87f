#include "window/panel/sheet.h"

#include <cmath>

#include "life/core/text.h"
#include "window/actions/buttons.h"
#include "window/bands/lesson_card.h"
#include "window/bands/tab_strip.h"
#include "window/dialogs/help.h"
#include "window/widgets/containers.h"

namespace lifescope {
namespace {

/// The dock's text keeps its size whatever the reader's text size is, so that its rows always fit.
class InDock {
 public:
  InDock() : face_(Face::Dock) {
    const float height = std::max(Gui::leastTarget(), em(1.7F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.2F), (height - em(1)) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.1F)});
  }
  InDock(const InDock&) = delete;
  InDock& operator=(const InDock&) = delete;
  ~InDock() { ImGui::PopStyleVar(2); }

 private:
  UsingFace face_;
};

void drawStatusLine(const Workspace& workspace) {
  constexpr Population kLeastRounded = 1'000'000'000;
  const auto count = [&](Population number) {
    return number < kLeastRounded ? withCommas(number)
                                  : withExponent(static_cast<double>(number), 4);
  };
  const Summary counts = workspace.world().lastSummary();
  const std::string words =
      fmt::format("Generation {}  ·  {} cell{}", count(counts.generation), count(counts.population),
                  counts.population == 1 ? "" : "s");
  text(words);
  nameControl(words);
  const Editor& editor = workspace.editor();
  std::string state(kToolNames.at(static_cast<std::size_t>(editor.tool)));
  if (!editor.selection.empty()) {
    state = fmt::format("{} × {}", editor.selection.width, editor.selection.height);
  }
  if (editor.floating) state = fmt::format("phase {}", editor.floating->phase);
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(state.c_str()).x;
  if (spare < 0) return;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
  ImGui::TextDisabled("%s", state.c_str());
}

/// Run and Step, then what is wanted most: for floating cells, the ways to place them.
void drawDockRow(const ActionTarget& target) {
  const bool runs = target.workspace->simulation().isRunning();
  drawIconButton(target, "Run or pause", runs ? Icon::Pause : Icon::Play, runs ? "Pause" : "Run",
                 {std::max(shareOfLine(6), em(4.5F)), true});
  int left = 5;
  const auto next = [&](std::string_view name, const std::string& label, Icon icon = Icon::Play) {
    ImGui::SameLine();
    const Action& action = actionNamed(name);
    const ButtonLook look{shareOfLine(left--), false, action.isEnabled(target)};
    if (label.empty()) return drawIconButton(target, name, icon, "", look);
    if (button(label, tipOf(target, name), look)) action.perform(target);
  };
  next("Step one generation", "Step");
  if (target.workspace->editor().floating) {
    nameState("floating");
    next("Turn clockwise", "Turn");
    next("Flip left to right", "Flip");
    next("Drop it", "Drop");
    next("Put it back", "×##put back");
    return;
  }
  next("Step ten generations", "+10");
  next("Undo", "", Icon::Undo);
  next("Redo", "", Icon::Redo);
  next("Fit the pattern", "Fit");
}

std::string captionFor(const Workspace& workspace, const std::string& remark) {
  if (!workspace.editor().floating) return remark;
  if (workspace.editor().floating->followsPointer) return "Drag it into place, then press Drop.";
  return workspace.preview() ? workspace.preview()->text : "";
}

void drawCaption(const std::string& words, const Box& cells) {
  if (words.empty()) return;
  beginFloating("caption", {(cells.from.x + cells.to.x) / 2, cells.to.y - em(0.4F)}, {0.5F, 1},
                ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(cells.width() - em(1.5F));
  text(words);
  nameControl(words);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void Sheet::turnToNews(const Workspace& workspace, bool hasBand) {
  if (std::exchange(hasBand_, hasBand) != hasBand && hasBand) leaf_ = Leaf::Band;
  if (leaf_ == Leaf::Band && !hasBand) leaf_ = workspace.lesson() ? Leaf::Learn : Leaf::Tab;
  if (std::exchange(lesson_, workspace.lesson()) == workspace.lesson()) return;
  if (lesson_ || leaf_ == Leaf::Learn) leaf_ = lesson_ ? Leaf::Learn : Leaf::Tools;
}

void Sheet::noteSize(ImVec2 display) {
  const ImVec2 before = std::exchange(display_, display);
  if (display.x == before.x && display.y == before.y) return;
  hasKeyboard_ = display.x == before.x && display.y < before.y &&
                 (hasKeyboard_ || ImGui::GetIO().WantTextInput);
  if (hasKeyboard_) return;
  const UsingFace face(Face::Dock);
  isSideways_ = display.x > display.y && display.x >= em(32);
}

Places Sheet::layOut(const Workspace& workspace, bool hasBand) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  turnToNews(workspace, hasBand);
  noteSize(display);
  const float strip = tabStripHeight(workspace);
  const float tallest = em(26);
  const float widest = em(22.5F);
  const InDock dock;
  const float row = ImGui::GetFrameHeight();
  // Above a keyboard, the box that is typed into needs the room more than the dock does.
  const bool isTight = hasKeyboard_ && display.y < em(28);
  const float status = isTight ? 0 : em(1.5F);
  const float left = isSideways_ ? display.x - std::min(std::floor(display.x / 2), widest) : 0;
  dock_ = {{left, display.y - (isTight ? 0 : 2 * row + em(0.35F) + em(0.1F))}, display};

  Places places;
  places.tabStrip = {{left, 0}, {display.x, strip}};
  float top = strip;
  if (!isSideways_) {
    const float most =
        dock_.from.y - strip - status - std::ceil(display.y / (isTight ? 4.0F : 2.0F));
    const float wanted = leaf_ == Leaf::Tools ? row + em(0.05F) : std::min(most, tallest);
    top = dock_.from.y - status - std::max(wanted, row);
  }
  status_ = {{left, top}, {display.x, top + status}};
  page_ = {{left, status_.to.y}, {display.x, dock_.from.y}};
  places.cells = cells_ =
      isSideways_ ? Box{{0, 0}, {left, display.y}} : Box{{0, strip}, {display.x, top}};
  if (leaf_ == Leaf::Band) places.band = page_;
  if (leaf_ == Leaf::Learn && lesson_) places.lesson = page_;
  return places;
}

void Sheet::drawTabs(const ActionTarget& target) {
  Layout& layout = target.layout;
  std::vector<const char*> names(kTabNames.begin(), kTabNames.end());
  names.push_back("Learn");
  const std::size_t learn = kTabNames.size();
  const auto study = static_cast<std::size_t>(Tab::Study);
  std::optional<std::size_t> shown;
  if (leaf_ == Leaf::Tab) shown = static_cast<std::size_t>(layout.tab);
  if (leaf_ == Leaf::Band) shown = study;
  if (leaf_ == Leaf::Learn) shown = learn;
  const std::optional<std::size_t> pressed = tabBar(names, shown, ImGui::GetFrameHeight());
  if (!pressed) return;
  if (pressed == shown) {
    leaf_ = Leaf::Tools;
  } else if (pressed == learn) {
    leaf_ = Leaf::Learn;
  } else {
    layout.tab = static_cast<Tab>(*pressed);
    leaf_ = pressed == study && hasBand_ ? Leaf::Band : Leaf::Tab;
  }
}

void Sheet::drawPage(const ActionTarget& target, Panel& panel, Renderer& renderer) const {
  if (leaf_ == Leaf::Learn) {
    ImGui::SetNextItemWidth(shareOfLine(2));
    drawLessonMenu(target.workspace, target.layout);
    if (rowButton(1, 2, "Help", "")) target.layout.dialog = Dialog::Keys;
    hint("Choose a lesson for a guided tour. A second tap on a tab closes it.");
    if (Gui::isForFingers()) drawTouchHelp();
    return;
  }
  if (leaf_ == Leaf::Tools || target.layout.tab == Tab::Edit) {
    const InDock dock;
    drawButtons(target, "tools", kToolNames.size());
  }
  if (leaf_ == Leaf::Tab) {
    panel.drawTabAlone(target, renderer);
  } else if (isSideways_) {
    ImGui::Spacing();
    panel.drawEveryday(target);
  }
}

void Sheet::draw(const ActionTarget& target, Panel& panel, Renderer& renderer,
                 const std::string& remark, bool isDisabled) {
  const float margin = [] {
    const UsingFace face(Face::Dock);
    return em(0.45F);
  }();
  if (std::exchange(target.layout.mustShowTab, false)) leaf_ = Leaf::Tab;
  drawCaption(captionFor(*target.workspace, remark), cells_);
  if (leaf_ != Leaf::Band && (leaf_ != Leaf::Learn || !lesson_)) {
    // Each page has a window of its own, and so keeps how far it is scrolled.
    const std::string id =
        fmt::format("page {}", leaf_ == Leaf::Tab ? static_cast<int>(target.layout.tab)
                                                  : -1 - static_cast<int>(leaf_));
    beginBand(id.c_str(), page_.from, page_.to, {margin, leaf_ == Leaf::Tools ? 0 : margin / 2});
    ImGui::BeginDisabled(isDisabled);
    drawPage(target, panel, renderer);
    ImGui::EndDisabled();
    ImGui::End();
  }
  if (dock_.empty()) return;
  const InDock dock;
  beginBand("status line", status_.from, status_.to, {margin, em(0.2F)});
  drawStatusLine(*target.workspace);
  ImGui::End();
  beginBand("dock", dock_.from, dock_.to, {0, 0});
  if (leaf_ != Leaf::Tools) {
    ImGui::GetWindowDrawList()->AddRectFilled(dock_.from, dock_.to,
                                              ImGui::GetColorU32(ImGuiCol_Button, 0.45F));
    ImGui::GetWindowDrawList()->AddRectFilled(dock_.from, {dock_.to.x, dock_.from.y + em(0.06F)},
                                              ImGui::GetColorU32(ImGuiCol_ButtonActive));
  }
  ImGui::BeginDisabled(isDisabled);
  ImGui::SetCursorPos({margin, em(0.35F)});
  ImGui::BeginChild("row", {dock_.width() - 2 * margin, ImGui::GetFrameHeight()});
  drawDockRow(target);
  ImGui::EndChild();
  drawTabs(target);
  ImGui::EndDisabled();
  ImGui::End();
}

}  // namespace lifescope
