#include "life/world/opening.h"

#include "life/core/text.h"
#include "life/formats/pattern_io.h"
#include "life/formats/rule_search.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

std::optional<Topology> gridOfRuleText(std::string_view rule) {
  const std::size_t colon = rule.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  return parseTopology(rule.substr(colon + 1));
}

ReadOptions readOptionsOf(const OpenOptions& options) {
  ReadOptions reading;
  reading.memoryBudget = options.memoryBudget;
  reading.keepsTree = options.keepsTree;
  reading.ruleFolders = options.ruleFolders;
  reading.ruleName = options.rule.substr(0, options.rule.find(':'));
  reading.clips = options.clips;
  if (const auto grid = gridOfRuleText(options.rule)) reading.gridSize = grid->size;
  if (options.size) reading.gridSize = options.size;
  if (options.edge == Edge::Grow) reading.gridSize = Size{};
  return reading;
}

Task<Opened> placeWhenRead(Task<Pattern> reading, std::string name, OpenOptions options) {
  Pattern pattern = co_await std::move(reading);
  Opened opened{{}, std::move(pattern.warnings)};
  const WorldOptions placing{options.size, options.edge,
                             RuleAndGrid{pattern.metadata.rule, gridOfRuleText(options.rule)},
                             options.clips};
  try {
    opened.snapshot = placePattern(std::move(pattern), placing);
  } catch (const InputError& error) {
    throw error.at("{}", printable(name));
  }
  if (options.dropsMarks) {
    opened.snapshot = co_await withWallsOnly(std::move(opened.snapshot));
  }
  co_return opened;
}

}  // namespace

Task<Opened> openWorld(std::string name, OpenOptions options) {
  Task<Pattern> reading = findPattern(name, readOptionsOf(options));
  return placeWhenRead(std::move(reading), std::move(name), std::move(options));
}

Task<Opened> openWorldFromText(std::string text, std::string name, OpenOptions options) {
  Task<Pattern> reading = readPatternText(std::move(text), name, readOptionsOf(options));
  return placeWhenRead(std::move(reading), std::move(name), std::move(options));
}

Snapshot openSoup(const OpenOptions& options, double density, std::uint64_t seed) {
  WorldOptions placing{options.size, options.edge};
  if (!options.rule.empty()) {
    placing.rule = parseRuleAndGrid(options.rule, lookupIn(options.ruleFolders));
    if (options.dropsMarks) placing.rule->rule = withMarks(placing.rule->rule, Marks::None);
  }
  return makeSoup(placing, density, seed);
}

}  // namespace lifescope
