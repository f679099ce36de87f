#include <GLFW/glfw3.h>

#include "core/error.h"
#include "core/named_rules.h"
#include "core/text.h"
#include "ui/actions.h"

namespace lifescope {
namespace {

Ghost ghostOf(CellMap cells) {
  constexpr std::uint64_t kMostDrawn = 20'000;
  cells.move(-cells.bounds().centre());
  const Rect bounds = cells.bounds();
  Shape shape = cells.population() <= kMostDrawn ? shapeOf(cells, bounds) : Shape{};
  return {std::move(cells), bounds, std::move(shape)};
}

Rect requireSelection(const Desk& desk) {
  if (desk.selection.empty()) {
    throw InputError("nothing is selected: press S and drag over some cells");
  }
  return desk.selection;
}

void orientSelection(Desk& desk, Orientation orientation) {
  const Rect from = requireSelection(desk);
  const Rect turned = orientation.of(from);
  // Division rounds toward zero, so that four turns end where they began.
  const Point corner =
      from.origin() + Point{(from.width - turned.width) / 2, (from.height - turned.height) / 2};
  CellMap cells = CellMap::copyOf(ClippedCells(desk.world().cells(), from), desk.progress)
                      .oriented(orientation, desk.progress);
  cells.move(corner - turned.origin());
  const Rect extent = desk.setting().topology.extent();
  if (!extent.contains(cells.bounds())) {
    throw InputError("turned like that, some cells would fall outside the grid");
  }
  desk.workbench.change(Edit::of(std::move(cells), Blend::Overlay, from), desk.progress);
  desk.selection = Rect::at(corner, turned.size()) & extent;
}

}  // namespace

void chooseTool(Desk& desk, Tool tool) {
  desk.tool = tool;
  desk.ghost.reset();
}

void selectAll(Desk& desk) { desk.selection = desk.world().summary().bounds; }

void copySelection(Desk& desk) {
  glfwSetClipboardString(desk.window->handle(), exportText(desk, desk.selection).c_str());
  desk.notify({.text = desk.selection.empty() ? "Copied the whole pattern as RLE."
                                              : "Copied the selection as RLE."});
}

void cutSelection(Desk& desk) {
  requireSelection(desk);
  copySelection(desk);
  clearSelection(desk);
}

void clearSelection(Desk& desk) {
  desk.workbench.change(Edit{.cleared = requireSelection(desk)}, desk.progress);
}

void fillSelection(Desk& desk) {
  const Rect area = requireSelection(desk);
  checkSides(area.size());
  const std::uint64_t seed = desk.forms.keepsSeed ? desk.forms.seed : randomSeed();
  desk.workbench.change(Edit{area, std::make_shared<Soup>(area, desk.settings.density, seed)},
                        desk.progress);
}

void orient(Desk& desk, Orientation orientation) {
  if (desk.ghost) {
    desk.ghost = ghostOf(CellMap(desk.ghost->cells).oriented(orientation, desk.progress));
  } else {
    orientSelection(desk, orientation);
  }
}

void pasteClipboard(Desk& desk) {
  const char* text = glfwGetClipboardString(desk.window->handle());
  if (text == nullptr) throw InputError("the clipboard holds no text");
  pickUp(desk, readText(desk, text, "the clipboard"));
}

void pickUp(Desk& desk, const Pattern& pattern) {
  if (pattern.cells.population() == 0) throw InputError("that pattern has no cells");
  desk.ghost = ghostOf(pattern.cells);
  const Rule rule = pattern.setting.rule;
  if (rule == desk.setting().rule) return;
  const NamedRule* named = findNamedRule(rule);
  const std::string name = named != nullptr ? std::string(named->name) : excerpt(ruleText(rule));
  desk.notify({Notice::Tone::Warning, fmt::format("This pattern was made for {}.", name),
               "Switch rule", [rule](Desk& later) { changeRule(later, rule); }});
}

void dropGhost(Desk& desk, Point cell) {
  if (!desk.ghost) return;
  const Rect extent = desk.setting().topology.extent();
  const Rect placed = desk.ghost->bounds.moved(cell);
  if ((placed & extent).empty()) throw InputError("that is outside the grid");
  CellMap cells = desk.ghost->cells;
  cells.move(cell);
  desk.workbench.change(Edit::of(std::move(cells)), desk.progress);
  if (!extent.contains(placed)) {
    desk.notify({Notice::Tone::Warning, "The part beyond the edge of the grid was left out."});
  }
}

void moveCursor(Desk& desk, Point step) {
  const Camera& camera = desk.camera();
  const glm::dvec2 middle = camera.middlePixel();
  const auto isInView = [&](Point cell) {
    const glm::dvec2 pixel = camera.toPixel(middleOf(Rect::cell(cell)));
    return std::abs(pixel.x - middle.x) < 0.95 * middle.x &&
           std::abs(pixel.y - middle.y) < 0.95 * middle.y;
  };
  const Point wanted =
      desk.cursor && isInView(*desk.cursor) ? *desk.cursor + step : camera.cellAt(middle);
  const Rect extent = desk.setting().topology.extent();
  const Point cell{std::clamp(wanted.x, extent.x, extent.right() - 1),
                   std::clamp(wanted.y, extent.y, extent.bottom() - 1)};
  desk.cursor = cell;
  if (!isInView(cell)) desk.navigator.panBy(middle - camera.toPixel(middleOf(Rect::cell(cell))));
}

void actAtCursor(Desk& desk) {
  if (!desk.cursor) moveCursor(desk, {});
  const Point cell = desk.cursor.value_or(Point{});
  if (desk.ghost) {
    dropGhost(desk, cell);
    return;
  }
  CellMap cells;
  cells.set(cell, 1);
  const bool isDead = desk.world().cells().read(Rect::cell(cell)).isBlank();
  desk.workbench.change(Edit::of(std::move(cells), isDead ? Blend::Overlay : Blend::Erase),
                        desk.progress);
}

void escape(Desk& desk) {
  if (desk.question) {
    desk.question.reset();
  } else if (desk.fileRequest) {
    desk.fileRequest.reset();
  } else if (desk.dialog != Dialog::None) {
    desk.dialog = Dialog::None;
  } else if (desk.job) {
    desk.job->cancel();
  } else if (desk.ghost) {
    chooseTool(desk, Tool::Draw);
  } else if (!desk.selection.empty()) {
    desk.selection = {};
  } else if (desk.cursor) {
    desk.cursor.reset();
  } else {
    desk.notices.clear();
  }
}

}  // namespace lifescope
