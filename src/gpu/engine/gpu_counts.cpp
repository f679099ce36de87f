#include "gpu/engine/gpu_counts.h"

namespace lifescope {
namespace {

constexpr int kTexelsInTotal = 4;
/// The bits of each sum that hold a count. count_totals.frag says what lies above them.
constexpr int kCountBits = 40;

PatchGrid tilesGrid(Coord slots) {
  return PatchGrid::holding(ceilDiv(slots, 16), gl::kLeastTextureLimit);
}

// count_tiles.frag reads whole groups of 16 slots, even where the last ones do not exist.
PatchGrid squaresGrid(Coord slots, Coord textureLimit) {
  return PatchGrid::holding(16 * ceilDiv(slots, 16),
                            std::max<Coord>(textureLimit, gl::kLeastTextureLimit));
}

Size totalsSize(Coord items) {
  return {kTexelsInTotal * std::min<Coord>(items, kTotalsWidth), ceilDiv(items, kTotalsWidth)};
}

/// Adds up what count_totals.frag wrote.
TileTotals addUp(const std::vector<glm::uvec4>& texels) {
  const std::size_t count = texels.size() / kTexelsInTotal;
  std::array<std::uint64_t, 4> sums{};
  std::array<std::uint64_t, 4> extremes{};
  for (std::size_t item = 0; item < count; ++item) {
    for (int i = 0; i < 4; ++i) {
      const auto number = [&](std::size_t lowTexel) {
        const std::size_t at = kTexelsInTotal * item + lowTexel;
        return texels[at][i] | std::uint64_t{texels[at + 1][i]} << 32;
      };
      sums.at(i) += number(0);
      extremes.at(i) = std::max(extremes.at(i), number(2));
    }
  }
  const auto counted = [&](std::size_t sum) { return sums.at(sum) & lowBits(kCountBits); };
  TileTotals totals{.population = counted(0),
                    .marks = counted(3),
                    .turnover = {counted(1), counted(2)},
                    .differs = sums[0] >> kCountBits != 0,
                    .bounds = {}};
  for (std::size_t sum = 1; sum < 4; ++sum) {
    totals.hash = hashIn(totals.hash, sums.at(sum) >> kCountBits);
  }
  if (totals.population == 0) return totals;
  const auto unbiased = [](std::uint64_t x, std::uint64_t y) {
    return Rect::cell({static_cast<Coord>(x - GpuTiles::kCoordinateBias),
                       static_cast<Coord>(y - GpuTiles::kCoordinateBias)});
  };
  totals.bounds = unbiased(~extremes[0], ~extremes[1]) | unbiased(extremes[2], extremes[3]);
  return totals;
}

}  // namespace

GpuCounts::Sheets::Sheets(Coord slots, Coord textureLimit)
    : squares{PatchSheet(squaresGrid(slots, textureLimit), gl::kRgba32Unsigned),
              PatchSheet(squaresGrid(slots, textureLimit), gl::kRgba32Unsigned)},
      tiles{PatchSheet(tilesGrid(slots), gl::kRgba32Unsigned),
            PatchSheet(tilesGrid(slots), gl::kRgba32Unsigned)} {
  do {
    slots = ceilDiv(slots, kTotalsFanIn);
    totals.emplace_back(gl::kRgba32Unsigned,
                        Size{kTexelsInTotal * kTotalsWidth, (totalsSize(slots).height + 1) | 1});
  } while (slots > 1 || totals.size() < 2);
}

GpuCounts::GpuCounts(GpuTiles& tiles)
    : cells_(&tiles), sheets_(tiles.slots(), tiles.textureLimit()) {}

std::uint64_t GpuCounts::bytesFor(Coord slots, Coord textureLimit) {
  const Coord texels = 2 * squaresGrid(slots, textureLimit).texels.cells() +
                       2 * tilesGrid(slots).texels.cells() +
                       kTexelsInTotal * slots / (kTotalsFanIn - 1);
  return texels * gl::kRgba32Unsigned.bytes;
}

const SlotList& GpuCounts::groupsOf(const SlotList& slots) {
  if (groups_[0].first != slots) std::swap(groups_[0], groups_[1]);
  if (groups_[0].first == slots) return groups_[0].second;
  std::vector<Slot> groups;
  for (const Slot slot : *slots) {
    if (groups.empty() || groups.back() != slot / 16) groups.push_back(slot / 16);
  }
  groups_[0] = {slots, listOf(std::move(groups))};
  return groups_[0].second;
}

void GpuCounts::count(int buffer, const Slice& slice, bool compares) {
  cells_->run(Helper::CountSquares, buffer, [&](const gl::Program& program) {
    program.set("squareSide", static_cast<int>(kSquareSide));
    if (!compares) {
      const PatchSheet& same = cells_->state(buffer).sheet();
      program.set("otherCells", same.texture, 1).set("otherCellsShift", same.grid.shift);
    }
    cells_->drawer().draw(program, squares(buffer), slice, 1);
  });
  if (slice.end < slice.list->size()) return;
  cells_->run(Helper::CountTiles, buffer, [&](const gl::Program& program) {
    program.set("squares", squares(buffer).texture, 3)
        .set("squaresShift", squares(buffer).grid.shift)
        .set("squaresPerTile", kSquaresPerTile);
    cells_->drawer().draw(program, tiles(buffer), Slice::whole(groupsOf(slice.list)), 1);
  });
}

void GpuCounts::requestTotals(int buffer, Coord mostRead) {
  const gl::Texture* source = &tiles(buffer).texture;
  Coord items = cells_->directory().slotCount();
  for (const gl::Texture& target : sheets_.totals) {
    const bool isFirst = &target == sheets_.totals.data();
    if (!isFirst && items <= mostRead) break;
    const Coord sums = ceilDiv(items, kTotalsFanIn);
    cells_->run(isFirst ? Helper::TotalsOfTiles : Helper::TotalsOfTotals, buffer,
                [&](const gl::Program& program) {
                  program.set("source", *source, 3)
                      .set("sourceShift", tiles(buffer).grid.shift)
                      .set("items", static_cast<int>(items));
                  target.drawTo(Rect::at({}, totalsSize(sums)));
                  cells_->triangle().draw();
                });
    source = &target;
    items = sums;
  }
  if (spare_.empty()) spare_.emplace_back();
  requests_.push_back(std::move(spare_.back()));
  spare_.pop_back();
  requests_.back().request(*source, std::array{Rect::at({}, totalsSize(items))});
}

std::optional<TileTotals> GpuCounts::takeTotals(Deadline deadline) {
  if (!requests_.front().arrivesBy(deadline)) return std::nullopt;
  spare_.push_back(std::move(requests_.front()));
  requests_.pop_front();
  return addUp(spare_.back().take<glm::uvec4>());
}

}  // namespace lifescope
