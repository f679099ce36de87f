#include "app/commands/editing.h"

#include "app/commands/files.h"
#include "app/commands/world.h"
#include "formats/pattern_io.h"
#include "rules/marks.h"
#include "rules/named_rules.h"
#include "world/live_cells.h"

namespace lifescope {
namespace {

FloatingCells floatingOf(CellMap cells, bool hasMarks) {
  constexpr std::uint64_t kMostPreviewed = 20'000;
  cells.move(-cells.bounds().centre());
  const Rect bounds = cells.bounds();
  Shape preview = cells.population() <= kMostPreviewed ? shapeOf(cells, bounds) : Shape{};
  return {std::move(cells), bounds, std::move(preview), hasMarks};
}

Rect requireSelection(const WorkspaceParts& parts) {
  if (parts.editor.selection.empty()) {
    throw InputError("nothing is selected: press S and drag over some cells");
  }
  return parts.editor.selection;
}

Blend blendToToggle(const WorkspaceParts& parts, Point cell) {
  return parts.world().cells().read(Rect::cell(cell)).get(cell) == parts.editor.pen
             ? Blend::Erase
             : Blend::Overlay;
}

Task<> copyArea(WorkspaceParts& parts, Rect area) {
  std::string text;
  try {
    text = co_await exportText(parts, area);
  } catch (const InputError&) {
    if (!parts.world().cells().asTree()) throw;
  }
  const bool isTooLong = text.empty();
  if (isTooLong) {
    const Metadata metadata = area.empty() ? parts.metadata() : parts.selectionMetadata();
    const ClippedCells cells(parts.world().cells(), area.empty() ? kPlane : area);
    text = co_await macrocellText(metadata, cells);
  }
  cmd::CopyText{std::move(text)}.actAtOnce(parts);
  parts.notices.say(fmt::format("Copied the {} as {}.",
                                area.empty() ? "whole pattern" : "selection",
                                isTooLong ? "macrocell text" : "RLE"));
}

Task<> clearArea(WorkspaceParts& parts, const Rect& area) {
  return parts.simulation.change(Edit{.cleared = area});
}

Task<> orientSelection(WorkspaceParts& parts, Orientation orientation) {
  const Rect from = requireSelection(parts);
  const Rect turned = orientation.of(from);
  // Division rounds toward zero, so that four turns end where they began.
  const Point corner =
      from.origin() + Point{(from.width - turned.width) / 2, (from.height - turned.height) / 2};
  const ClippedCells selected(parts.world().cells(), from);
  const Point by = corner - turned.origin();
  const Rect extent = parts.metadata().topology.extent();
  const Rect box = selected.bounds();
  if (!box.empty() && !extent.contains(orientation.of(box).moved(by))) {
    throw InputError("turned like that, some cells would fall outside the grid");
  }
  FrozenCells cells = co_await turnedCopyOf(selected, orientation, by,
                                            parts.engines.factory(EngineKind::HashLife).memory);
  Timeline::Change edit = Edit::of(std::move(cells), from);
  co_await parts.simulation.change(std::move(edit));
  parts.editor.selection = Rect::at(corner, turned.size()) & extent;
}

Task<> dropAt(WorkspaceParts& parts, Point cell) {
  if (!parts.editor.floating) co_return;
  const Rect extent = parts.metadata().topology.extent();
  const Rect placed = parts.editor.floating->bounds.moved(cell);
  if ((placed & extent).empty()) throw InputError("that is outside the grid");
  CellMap cells = parts.editor.floating->cells;
  if (parts.editor.floating->hasMarks && parts.metadata().rule.marks == Marks::None) {
    const LiveCells live(parts.editor.floating->cells);
    cells = co_await CellMap::copyOf(live);
  }
  cells.move(cell);
  Timeline::Change edit = Edit::of(std::move(cells));
  co_await parts.simulation.change(std::move(edit));
  if (!extent.contains(placed)) {
    parts.notices.add(
        {Notice::Tone::Warning, "The part beyond the edge of the grid was left out."});
  }
}

}  // namespace

void cmd::ChooseTool::run(WorkspaceParts& parts) const {
  parts.editor.tool = tool;
  parts.editor.floating.reset();
}

void cmd::ChoosePen::run(WorkspaceParts& parts) const {
  ChooseTool{Tool::Draw}.run(parts);
  if (state > 0 && state < parts.metadata().rule.states) parts.editor.pen = state;
}

void cmd::Select::run(WorkspaceParts& parts) const {
  parts.editor.selection = cells & parts.metadata().topology.extent();
}

void cmd::SelectAll::run(WorkspaceParts& parts) {
  parts.editor.selection = parts.world().summary().bounds;
}

Task<> cmd::Stroke::run(WorkspaceParts& parts) const {
  Blend& blend = parts.editor.strokeBlend;
  if (start) blend = isEraser ? Blend::Erase : blendToToggle(parts, *start);
  CellMap drawn = cells;
  if (parts.editor.pen != 1) {
    cells.forEachCell([&](Point cell, State /*state*/) { drawn.set(cell, parts.editor.pen); });
  }
  return parts.simulation.change(Edit::of(std::move(drawn), blend), !start);
}

Task<> cmd::Wipe::run(WorkspaceParts& parts) const {
  return parts.simulation.change(Edit{.cleared = cells & kPlane}, !startsStroke);
}

Task<> cmd::Copy::run(WorkspaceParts& parts) { return copyArea(parts, parts.editor.selection); }

void cmd::CopyText::actAtOnce(WorkspaceParts& parts) const {
  parts.editor.copiedText = text;
  if (parts.options.clipboard) parts.options.clipboard->write(text);
}

Task<> cmd::Cut::run(WorkspaceParts& parts) {
  const Rect area = requireSelection(parts);
  co_await copyArea(parts, area);
  co_await clearArea(parts, area);
}

Task<> cmd::ClearSelection::run(WorkspaceParts& parts) {
  return clearArea(parts, requireSelection(parts));
}

Task<> cmd::FillSelection::run(WorkspaceParts& parts) {
  const Rect area = requireSelection(parts);
  if (std::max(area.width, area.height) > kMaxSide) {
    throw InputError("a selection can be filled only up to {} cells a side", withCommas(kMaxSide));
  }
  const SoupOptions& soup = parts.editor.soup;
  const std::uint64_t seed = soup.keepsSeed ? soup.seed : randomSeed();
  return parts.simulation.change(
      Edit{area, std::make_shared<Soup>(area, parts.settings.density, seed)});
}

Task<> cmd::Orient::run(WorkspaceParts& parts) const {
  if (!parts.editor.floating) {
    co_return co_await orientSelection(parts, orientation);
  }
  CellMap turned = co_await parts.editor.floating->cells.oriented(orientation);
  parts.editor.floating = floatingOf(std::move(turned), parts.editor.floating->hasMarks);
}

Task<> cmd::Paste::run(WorkspaceParts& parts) {
  std::string text = parts.editor.copiedText;
  if (parts.options.clipboard) {
    text = co_await parts.options.clipboard->read();
  }
  if (text.empty()) throw InputError("the clipboard holds no text");
  Pattern pattern = co_await readText(parts, std::move(text), "the clipboard", false);
  PickUp{std::move(pattern)}.run(parts);
}

void cmd::PickUp::run(WorkspaceParts& parts) const {
  if (pattern.cells.population() == 0) throw InputError("that pattern has no cells");
  parts.editor.floating = floatingOf(pattern.cells, pattern.metadata.rule.marks != Marks::None);
  const Rule& rule = pattern.metadata.rule;
  // A plain pattern is at home under its own rule with marks.
  if (rule == parts.metadata().rule || rule == withMarks(parts.metadata().rule, Marks::None)) {
    return;
  }
  const NamedRule* named = rule.marks == Marks::None ? findNamedRule(rule) : nullptr;
  const std::string name = named != nullptr ? std::string(named->name) : excerpt(ruleText(rule));
  parts.notices.add({Notice::Tone::Warning, fmt::format("This pattern was made for {}.", name),
                     Offer{"Switch rule", ChangeRule{rule}}});
}

Task<> cmd::Drop::run(WorkspaceParts& parts) const { return dropAt(parts, cell); }

void cmd::MoveCursor::run(WorkspaceParts& parts) const {
  const Camera& camera = parts.navigator.camera();
  const glm::dvec2 middle = camera.middlePixel();
  const auto offsetOf = [&](Point cell) {
    return camera.toPixel(middleOf(Rect::cell(cell))) - middle;
  };
  const auto isInView = [&](Point cell) {
    return std::abs(offsetOf(cell).x) < 0.95 * middle.x &&
           std::abs(offsetOf(cell).y) < 0.95 * middle.y;
  };
  std::optional<Point>& cursor = parts.editor.cursor;
  const Point wanted = cursor && isInView(*cursor) ? *cursor + step : camera.cellAt(middle);
  const Rect extent = parts.metadata().topology.extent();
  const Point cell{std::clamp(wanted.x, extent.x, extent.right() - 1),
                   std::clamp(wanted.y, extent.y, extent.bottom() - 1)};
  cursor = cell;
  if (!isInView(cell)) parts.navigator.panBy(-offsetOf(cell));
}

Task<> cmd::ActAtCursor::run(WorkspaceParts& parts) {
  if (!parts.editor.cursor) MoveCursor{}.run(parts);
  const Point cell = parts.editor.cursor.value_or(Point{});
  if (parts.editor.floating) return dropAt(parts, cell);
  CellMap cells;
  cells.set(cell, parts.editor.pen);
  return parts.simulation.change(Edit::of(std::move(cells), blendToToggle(parts, cell)));
}

void cmd::HideCursor::run(WorkspaceParts& parts) { parts.editor.cursor.reset(); }

void cmd::Escape::run(WorkspaceParts& parts) {
  Editor& editor = parts.editor;
  if (parts.study.analysis.progress()) {
    parts.study.analysis.cancel();
  } else if (editor.floating) {
    ChooseTool{Tool::Draw}.run(parts);
  } else if (!editor.selection.empty()) {
    editor.selection = {};
  } else if (editor.cursor) {
    editor.cursor.reset();
  } else {
    parts.notices.dismissAll();
  }
}

}  // namespace lifescope
