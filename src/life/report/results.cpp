#include "life/report/results.h"

#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

Json objectsJson(const std::vector<CensusEntry>& objects) {
  Json list = Json::array();
  for (const CensusEntry& entry : objects) {
    list.push_back(
        {{"apgcode", entry.apgcode}, {"name", jsonOrNull(entry.name)}, {"count", entry.count}});
  }
  return list;
}

/// The lifespan of each of the row's soups. Null if lifespans were not looked for.
Json lifespansJson(const SweepRow& row) {
  Json list;
  for (const SweptSoup& soup : row.soups) {
    list.push_back(soup.settling ? Json(soup.settling->generation) : Json());
  }
  return list;
}

}  // namespace

Json evolveJson(const World& world, SoupSeed seed) {
  const Summary summary = world.summary();
  const Rect& box = summary.bounds;
  const Metadata& metadata = world.metadata();
  const Size grid = metadata.topology.size;
  // An unbounded axis has no size of its own, so it is given that of the cells.
  const auto side = [](Coord ofGrid, Coord ofCells) {
    return ofGrid > 0 ? ofGrid : std::max<Coord>(ofCells, 1);
  };
  return {{"generation", world.generation()},
          {"population", jsonOf(summary.population)},
          {"marks", metadata.rule.marks() == Marks::None ? Json() : jsonOf(summary.marks)},
          {"rule", jsonOrNull(metadata.rule.text())},
          {"edge", edgeName(metadata.topology.edge)},
          {"grid", jsonOrNull(topologySuffix(metadata.topology))},
          {"width", side(grid.width, box.width)},
          {"height", side(grid.height, box.height)},
          {"bounds", box.empty() ? Json() : jsonOf(box)},
          {"seed", jsonOrNull(seed)},
          {"engine", world.engineAtWork().name},
          {"renderer", world.factoryAtWork().renderer},
          {"step_seconds", world.stepSeconds()}};
}

Json settledJson(const std::optional<Repeat>& settled) {
  return settled ? Json{{"generation", settled->generation}, {"period", settled->period}} : Json();
}

Json verifyJson(const EngineFactory& tested, const EngineFactory& judge, Generation generations,
                const std::optional<Mismatch>& mismatch, SoupSeed seed) {
  return {{"match", !mismatch},
          {"generations", generations},
          {"engine", tested.type.name},
          {"against", judge.type.name},
          {"renderer", tested.renderer},
          {"seed", jsonOrNull(seed)},
          {"mismatch", mismatch ? Json{{"generation", mismatch->generation},
                                       {"x", mismatch->cell.x},
                                       {"y", mismatch->cell.y},
                                       {"count", mismatch->count}}
                                : Json()}};
}

Json identifyJson(const Identity& identity) {
  return {{"kind", identity.kindName()},
          {"period", jsonOrNull(identity.period)},
          {"dx", identity.displacement ? Json(identity.displacement->x) : Json()},
          {"dy", identity.displacement ? Json(identity.displacement->y) : Json()},
          {"speed", jsonOrNull(identity.speed())},
          {"apgcode", jsonOrNull(identity.apgcode)},
          {"growth_code", jsonOrNull(identity.growthCode)},
          {"name", jsonOrNull(identity.name)},
          {"generation", jsonOrNull(identity.generation)},
          {"heat", jsonOrNull(identity.heat)},
          {"box", identity.box ? jsonOf(*identity.box) : Json()},
          {"emits", identity.emits ? objectsJson(*identity.emits) : Json()},
          {"products", identity.products ? objectsJson(*identity.products) : Json()}};
}

Json censusJson(const Census& census, const World& world, SoupSeed seed) {
  Json objects = objectsJson(census.objects);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const Point cell = census.objects[i].example.at(0);
    objects[i]["example"] = {{"x", cell.x}, {"y", cell.y}};
  }
  return {{"generation", world.generation()},
          {"population", jsonOf(world.summary().population)},
          {"objects", objects},
          {"active", {{"places", census.active.count}, {"cells", census.activeCells}}},
          {"seed", jsonOrNull(seed)}};
}

Json sweepJson(std::span<const SweepRow> rows, SoupSeed seed) {
  Json list = Json::array();
  for (const SweepRow& row : rows) {
    list.push_back({{"density", row.density},
                    {"trials", row.trials},
                    {"mean_population", row.meanPopulation},
                    {"stddev", row.stddev},
                    {"median_lifespan", jsonOrNull(row.medianLifespan())},
                    {"lifespans", lifespansJson(row)}});
  }
  return {{"rows", list}, {"seed", jsonOrNull(seed)}};
}

Json renderJson(std::uint64_t frames, std::optional<Generation> loopPeriod, SoupSeed seed) {
  return {{"frames", frames}, {"period", jsonOrNull(loopPeriod)}, {"seed", jsonOrNull(seed)}};
}

}  // namespace lifescope
