#include "gpu/search/soup_slots.h"

#include "gpu/engine/kernel/kernel_source.h"
#include "gpu/gl/driver.h"

namespace lifescope {
namespace {

constexpr Size kTexelCells{32, 4};
constexpr Size kSlotTexels{kSlotSide / kTexelCells.width, kSlotSide / kTexelCells.height};
/// A leaver is the cells within this many of one that is in the rim.
constexpr int kLeaverReach = 7;
constexpr int kGenerationsPerPass = 4;
constexpr int kReportLayers = 4;
/// The width of the textures that hold lists, and that of the rows into which cells are gathered.
constexpr Coord kListWidth = 64;
constexpr Coord kMostGatheredRows = gl::kLeastTextureLimit;
constexpr Coord kSeedTexels = 8;

/// As many slots as fill the texture that every driver allows. With more planes there are fewer, so
/// the memory stays the same.
Size slotsFor(int planes) {
  return {gl::kLeastTextureLimit / kSlotTexels.width,
          gl::kLeastTextureLimit / kSlotTexels.height / planes};
}

gl::Texture slotTexture(Size slots, int planes) {
  return {gl::kRgba32Unsigned,
          {slots.width * kSlotTexels.width, slots.height * kSlotTexels.height},
          planes};
}

/// The texels of a slot that hold a box of its cells.
Rect texelsOf(const Rect& box) {
  const Rect cells = (box & kSlotCells).moved(-kSlotCells.origin());
  const Rect across = cells.inSquares(kTexelCells.width);
  const Rect down = cells.inSquares(kTexelCells.height);
  return {across.x, down.y, across.width, down.height};
}

/// Pads `list` to whole rows, and uploads those.
template <typename Texel>
void uploadList(const gl::Texture& texture, std::vector<Texel>& list) {
  const Coord rows = ceilDiv(std::ssize(list), kListWidth);
  if (rows == 0) return;
  list.resize(rows * kListWidth);
  texture.upload({0, 0, kListWidth, rows}, list.data());
}

}  // namespace

SlotRound::SlotRound(Size slots)
    : slots_(slots),
      orders_(slots.cells()),
      ordersTexture_(gl::kRed32Unsigned, slots),
      seedsTexture_(gl::kRgba32Unsigned, {kListWidth, slots.cells() * kSeedTexels / kListWidth}),
      boxRowsTexture_(gl::kRgba32Unsigned, {kListWidth, kMostGatheredRows / kListWidth}) {}

void SlotRound::reset() {
  std::ranges::fill(orders_, 0U);
  seeds_.clear();
  fetches_.clear();
  boxRows_.clear();
}

void SlotRound::load(int slot, const SoupRows& soup) {
  orders_[slot] = static_cast<std::uint32_t>(2 + seeds_.size() / kSeedTexels);
  for (std::size_t y = 0; y < soup.size(); y += 4) {
    seeds_.push_back({soup[y], soup[y + 1], soup[y + 2], soup[y + 3]});
  }
}

std::optional<int> SlotRound::fetch(int slot, const Rect& box) {
  const Rect texels = texelsOf(box);
  const Coord count = texels.size().cells();
  if (std::ssize(boxRows_) + ceilDiv(count, kListWidth) > kMostGatheredRows) return std::nullopt;
  fetches_.push_back({slot, texels, boxRows_.size()});
  const auto word = [](Coord value) { return static_cast<std::uint32_t>(value); };
  for (Coord first = 0; first < count; first += kListWidth) {
    boxRows_.push_back({word(slot % slots_.width * kSlotTexels.width + texels.x),
                        word(slot / slots_.width * kSlotTexels.height + texels.y),
                        word(texels.width), word(first)});
  }
  return static_cast<int>(fetches_.size()) - 1;
}

bool SlotRound::endsBy(Deadline deadline) {
  // The reports were asked for last.
  if (!reportsReadback_.arrivesBy(deadline)) return false;
  reports_ = reportsReadback_.take<Texel>();
  if (!boxRows_.empty()) cells_ = cellsReadback_.take<Texel>();
  return true;
}

SlotReport SlotRound::reportOf(int slot) const {
  const auto [state, population, across, down] = reports_[slot];
  const Point corner{across & 0xFFFF, down & 0xFFFF};
  const Rect box{corner.x, corner.y, Coord{across >> 16} - corner.x, Coord{down >> 16} - corner.y};
  return {static_cast<SlotStatus>(state & 3), static_cast<int>(state >> 2),
          static_cast<int>(population), population == 0 ? Rect{} : box.moved(kSlotCells.origin())};
}

Shape SlotRound::leaverOf(int slot) const {
  const auto layer = [&](std::size_t index) {
    return reports_[index * reports_.size() / kReportLayers + slot];
  };
  const Point corner =
      kSlotCells.origin() + Point{layer(1)[0], layer(1)[1]} - Point{kLeaverReach, kLeaverReach};
  Shape cells;
  // Each word has two rows.
  for (int word = 0; word < 8; ++word) {
    for (std::uint32_t bits = layer(2 + word / 4)[word % 4]; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      cells.emplace_back(corner + Point{bit % 16, 2 * word + bit / 16});
    }
  }
  return cells;
}

std::optional<Shape> SlotRound::cellsOf(int fetched) const {
  const Fetch& fetch = fetches_[fetched];
  const SlotReport report = reportOf(fetch.slot);
  // Texels beyond these may be stale.
  const Rect live = texelsOf(report.box);
  if (!fetch.texels.contains(live)) return std::nullopt;
  Shape cells;
  if (live.empty()) return cells;
  cells.reserve(report.population);
  const std::size_t planeTexels = gatheredRows_ * kListWidth;
  const std::size_t planes = cells_.size() / planeTexels;
  const Texel* const first = &cells_[fetch.firstRow * kListWidth];
  forEachPoint(live, [&](Point texel) {
    const Texel* const own =
        first + (texel.y - fetch.texels.y) * fetch.texels.width + texel.x - fetch.texels.x;
    // Two rows at a time.
    for (int row = 0; row < kTexelCells.height; row += 2) {
      const auto bitsOf = [&](std::size_t plane) {
        return own[plane * planeTexels][row] | Word{own[plane * planeTexels][row + 1]} << 32;
      };
      Word occupied = 0;
      for (std::size_t plane = 0; plane < planes; ++plane) occupied |= bitsOf(plane);
      for (; occupied != 0; occupied &= occupied - 1) {
        const int bit = std::countr_zero(occupied);
        Word state = 0;
        for (std::size_t plane = 0; plane < planes; ++plane) {
          state |= (bitsOf(plane) >> bit & 1) << plane;
        }
        const Point cell{texel.x * kTexelCells.width + (bit & 31),
                         texel.y * kTexelCells.height + row + (bit >> 5)};
        cells.emplace_back(cell + kSlotCells.origin(), static_cast<State>(state));
      }
    }
  });
  return cells;
}

std::vector<gl::ProgramSource> soupSlotSources(const LifeLikeRule& rule) {
  const auto status = [](std::string_view name, SlotStatus value) {
    return gl::define(name, static_cast<int>(value));
  };
  // The engine's own constants give the rule's circuit, and with these blocks a layer to a plane.
  const KernelSpec spec{.blockRows = kTexelCells.height, .planes = planesFor(rule.states())};
  const std::string constants =
      quickStepSource(spec, *Rule(rule).compiled()).generated + gl::define("SLOT_SIDE", kSlotSide) +
      gl::define("SLOT_RIM", kSlotRim) + gl::define("LEAVER_REACH", kLeaverReach) +
      gl::define("ROUND_GENERATIONS", kSampleGenerations) + gl::define("LIST_WIDTH", kListWidth) +
      status("IDLE", SlotStatus::Idle) + status("RUNNING", SlotStatus::Running) +
      status("LEAVING", SlotStatus::Leaving) + status("OVERFLOWED", SlotStatus::Overflowed);
  return {{"search_slots.vert", "search_prepare.frag", constants},
          {"search_slots.vert", "search_step.frag", constants},
          {"fullscreen.vert", "search_report.frag", constants},
          {"fullscreen.vert", "search_gather.frag", constants}};
}

SoupSlots::SoupSlots(int planes, const std::vector<gl::ProgramSource>& sources)
    : size_(slotsFor(planes)),
      prepare_(sources[0]),
      step_(sources[1]),
      report_(sources[2]),
      gather_(sources[3]),
      cells_{slotTexture(size_, planes), slotTexture(size_, planes)},
      reports_{gl::Texture(gl::kRgba32Unsigned, size_, kReportLayers),
               gl::Texture(gl::kRgba32Unsigned, size_, kReportLayers)},
      gathered_(gl::kRgba32Unsigned, {kListWidth, kMostGatheredRows}, planes) {}

void SoupSlots::queue(SlotRound& round, int slotsInUse) {
  const Rect inUse{0, 0, size_.width, ceilDiv(slotsInUse, size_.width)};
  round.ordersTexture_.upload(inUse, round.orders_.data());
  uploadList(round.seedsTexture_, round.seeds_);
  round.gatheredRows_ = round.boxRows_.size();
  uploadList(round.boxRowsTexture_, round.boxRows_);

  const auto usePlans = [&](const gl::Program& program) -> const gl::Program& {
    return program.use().set("reports", reports_[0], 1).set("orders", round.ordersTexture_, 2);
  };
  constexpr int kPasses = 1 + kSampleGenerations / kGenerationsPerPass;
  static_assert(kPasses % 2 == 0 && kSampleGenerations % kGenerationsPerPass == 0);
  for (int pass = 0; pass < kPasses; ++pass) {
    if (pass == 0) usePlans(prepare_).set("slotCount", size_).set("seeds", round.seedsTexture_, 3);
    if (pass == 1) usePlans(step_).set("slotCount", size_);
    cells_[1 - pass % 2].drawTo();
    (pass == 0 ? prepare_ : step_).set("cells", cells_[pass % 2], 0);
    quads_.draw(slotsInUse);
  }

  reports_[1].drawTo(inUse);
  usePlans(report_).set("cells", cells_[0], 0);
  triangle_.draw();
  std::swap(reports_[0], reports_[1]);

  if (round.gatheredRows_ > 0) {
    const Rect rows{0, 0, kListWidth, static_cast<Coord>(round.gatheredRows_)};
    gathered_.overwrite(rows);
    gather_.use().set("cells", cells_[0], 0).set("boxRows", round.boxRowsTexture_, 1);
    triangle_.draw();
    round.cellsReadback_.request(gathered_, std::span(&rows, 1));
  }
  round.reportsReadback_.request(reports_[0], std::span(&inUse, 1));
}

}  // namespace lifescope
