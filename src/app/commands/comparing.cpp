#include "app/commands/comparing.h"

#include "app/commands/tabs.h"
#include "app/commands/view.h"
#include "app/commands/world.h"
#include "life/rules/exploring/rule_variants.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

std::string nameOfCopy(const std::string& name) {
  constexpr std::string_view kSuffix = " (copy)";
  if (name.empty()) return "Copy";
  if (name.ends_with(kSuffix)) return name;
  return name + std::string(kSuffix);
}

/// The name for `other` once it has the cells of `own`. A pattern and its copy keep theirs.
std::string nameBeside(const Document& own, const Document& other) {
  return own.name() == nameOfCopy(other.name()) ? other.name() : nameOfCopy(own.name());
}

/// The middle of the view if there are cells near it, and otherwise a cell of the pattern.
Point placeToChange(const Document& document) {
  constexpr Coord kNear = 16;
  const Engine& cells = document.world().cells();
  const Point middle = document.navigator.camera().centre.cell;
  for (Coord reach = kNear; reach <= kMaxCoordinate; reach *= 2) {
    const Rect found = cells.boundsIn(Rect::cell(middle).grown(reach) & kPlane);
    if (found.empty()) continue;
    if (reach == kNear) return found.centre();
    return cells.boundsIn({found.x, found.y, found.width, 1}).origin();
  }
  return {};
}

/// Toggles one cell of `copy`, and returns a sentence that says which.
Task<std::string> changeOneCell(Document& copy, const Document& original) {
  Point cell = original.editor.cursor.value_or(Point{});
  if (!original.editor.cursor) {
    cell = co_await cellThatMatters(original.world(), placeToChange(original));
  }
  Timeline::Change toggle = toggleOf(copy.world(), cell);
  co_await copy.simulation.change(std::move(toggle));
  co_return fmt::format("The copy differs in the cell at x {}, y {}.", cell.x, cell.y);
}

Rule ruleToCompare(const Rule& rule) {
  if (withMarks(rule, Marks::None) == Rule::life()) {
    return withMarks(parseRule("HighLife"), rule.marks());
  }
  const std::vector<RuleVariant> near = neighboursOf(rule, Grain::Counts);
  return near.empty() ? rule : near.back().rule;
}

}  // namespace

Task<> cmd::CompareWithCopy::run(Session& session) const {
  Document& original = session.document();
  Snapshot start = co_await original.simulation.snapshot();
  start.metadata.description.name = nameOfCopy(start.metadata.description.name);
  start.origin = Origin::Reproducible;  // The original holds the work.
  const EngineType engine = change == Change::Engine ? kCpuEngine : original.world().factory().type;
  std::unique_ptr<Document> copy = session.makeDocument({}, engine);
  co_await copy->adopt(std::move(start));
  copy->editor.soup = original.editor.soup;

  std::string done;
  if (change == Change::OneCell) {
    done = co_await changeOneCell(*copy, original);
  } else if (change == Change::Rule) {
    const ChangeRule other{rule.value_or(ruleToCompare(original.metadata().rule))};
    co_await other.run(copy->simulation);
    if (!rule) done = "The World tab now changes the rule of the copy.";
  } else if (change == Change::Engine && original.world().factory().type != kGpuEngine) {
    const ChangeEngine toGpu{kGpuEngine};
    co_await toGpu.run(session);
  }

  copy->keeper.startSaving(false);
  session.documents.push_back(std::move(copy));
  StopComparing::run(session);
  session.pair.emplace(original, *session.documents.back());
  session.notePair();
  const ShowTab show{session.documents.size() - 1};
  co_await show.run(session);
  if (!done.empty()) session.notices.say(done);
}

Task<> cmd::CompareWithTab::run(Session& session) const {
  if (index == session.shown || index >= session.documents.size()) co_return;
  Document& other = *session.documents[index];
  const bool isRead = co_await readTab(other, session);
  if (!isRead) co_return;
  StopComparing::run(session);
  session.pair.emplace(session.document(), other);
  session.notePair();
}

Task<> cmd::CopyAcross::run(Session& session) {
  Comparison* comparison = session.comparison();
  if (comparison == nullptr) co_return;
  Document& other = comparison->follower();
  Snapshot start = co_await session.document().simulation.snapshot();
  if (other.metadata().rule.marks() != start.metadata.rule.marks()) {
    start = co_await withoutMarks(std::move(start));
  }
  start.metadata.rule = other.metadata().rule;
  start.metadata.description.name = nameBeside(session.document(), other);
  start.origin = Origin::Reproducible;
  try {
    co_await startOver(other, session.notices, std::move(start), WorkKeeper::Old::KeepIfWork);
  } catch (const InputError& error) {
    throw InputError("the other side cannot take these cells: {}", error.what());
  }
  comparison->pairWith(other.world().generation());
  session.notices.add({Notice::Tone::Plain, "The other side now has these cells.",
                       Offer{"Take it back", TakeBackCopy{}}});
  comparison->noteCopy();
}

Task<> cmd::TakeBackCopy::run(Session& session) {
  Comparison* comparison = session.comparison();
  if (comparison == nullptr) co_return;
  Simulation& other = comparison->follower().simulation;
  while (comparison->holdsCopy() && other.canUndo()) co_await other.undo();
  comparison->pairWith(other.world().generation());
  session.notices.withdrawOffers();
}

void cmd::ShowDifferences::run(Session& session) {
  const Comparison* comparison = session.comparison();
  if (comparison == nullptr || !comparison->differences()) return;
  const Rect cells = comparison->differences()->bounds;
  Document& shown = session.document();
  if (!cells.empty()) ShowCells{cells}.actAtOnce(shown.editor, shown.navigator);
}

void cmd::StopComparing::run(Session& session) {
  if (session.comparison() != nullptr) hideFollower(session);
  session.pair.reset();
  session.notePair();
}

Task<> cmd::KeepInStep::run(Session& session) {
  Comparison* comparison = session.comparison();
  if (comparison == nullptr) co_return;
  if (comparison->hasNewWorld()) {
    session.notices.add({Notice::Tone::Plain, "Only this side has the new cells.",
                         Offer{"Copy across", CopyAcross{}}});
  }
  co_await comparison->follow();
  comparison->follower().presentation.keepInStep(comparison->follower().world());
}

}  // namespace lifescope
