#pragma once

#include "life/analysis/census.h"
#include "life/analysis/objects/names.h"
#include "life/analysis/objects/separation.h"

namespace lifescope {

/// The apgcode of each object among a few cells on the plane, at an even generation. Empty if some
/// of the cells are part of no object.
inline std::optional<std::vector<std::string>> apgcodesOf(const Shape& cells, const Rule& rule,
                                                          int maxPeriod) {
  std::vector<std::string> codes;
  const ShapeStepper stepper(rule);
  if (const std::optional<Cycle> cycle = findCycle(cells, stepper, maxPeriod)) {
    const ApgcodeMaker maker(rule);
    for (const Cycle& part : independentParts(*cycle, stepper)) codes.push_back(maker.codeOf(part));
    return codes;
  }
  CellMap map;
  for (const Cell& cell : cells) map.set(cell, cell.state);
  Metadata metadata;
  metadata.rule = rule;
  const Census census = takeCensus(Snapshot::of(metadata, std::move(map)), {maxPeriod}).wait();
  if (census.active.count > 0) return std::nullopt;
  for (const CensusEntry& entry : census.objects) {
    codes.insert(codes.end(), entry.count, entry.apgcode);
  }
  return codes;
}

}  // namespace lifescope
