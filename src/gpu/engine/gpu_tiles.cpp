#include "gpu/engine/gpu_tiles.h"

#include <numeric>

namespace lifescope {
namespace {

/// shaders/atlas.glsl says what each layer of the directory holds.
constexpr int kEntryLayers = 3;

// An odd height is never a power of two; see `PatchGrid::holding`.
Size directorySize(Coord slots) {
  Coord width = 64;
  while (slots / width + 2 >= gl::kLeastTextureLimit) width *= 2;
  return {width, (slots / width + 2) | 1};
}

gl::Texture makeDirectory(Coord slots) {
  return {gl::kRgba32Unsigned, directorySize(slots), kEntryLayers, gl::Texture::Filling::ByUploads};
}

std::vector<Slot> firstSlots(Slot count) {
  std::vector<Slot> slots(count);
  std::iota(slots.begin(), slots.end(), 0);
  return slots;
}

std::vector<glm::ivec4> haloUniforms(const TileLayout& layout) {
  std::vector<glm::ivec4> vectors;
  for (const auto& [target, source, right, down] : layout.halo) {
    vectors.emplace_back(target.x, target.y, target.right(), target.bottom());
    vectors.emplace_back(source.x, source.y, 0, 0);
    vectors.emplace_back(right.x, right.y, down.x, down.y);
  }
  return vectors;
}

}  // namespace

GpuTiles::GpuTiles(const TileDirectory& directory, const KernelSpec& spec, Coord slots,
                   Coord textureLimit)
    : directory_(&directory),
      spec_(spec),
      textureLimit_(textureLimit),
      states_{Atlas(spec, slots, textureLimit), Atlas(spec, slots, textureLimit)} {
  if (spec.isSparse) entries_ = makeDirectory(this->slots());
}

std::uint64_t GpuTiles::directoryBytes(const KernelSpec& spec, Coord slots) {
  return spec.isSparse ? directorySize(slots).cells() * kEntryLayers * gl::kRgba32Unsigned.bytes
                       : 0;
}

glm::uvec4 GpuTiles::biased(Point cell) {
  const std::uint64_t x = kCoordinateBias + cell.x;
  const std::uint64_t y = kCoordinateBias + cell.y;
  return {x, y, x >> 32, y >> 32};
}

void GpuTiles::adopt(const Shaders& shaders) {
  for (std::size_t i = 0; i < helpers_.size(); ++i) {
    if (shaders.helpers.at(i)) helpers_.at(i) = shaders.helpers.at(i);
  }
}

const gl::Program& GpuTiles::programOf(Helper helper) const {
  const Shaders::ProgramPointer& program = helpers_.at(static_cast<std::size_t>(helper));
  if (!program) throw std::logic_error("a shader is used before it is compiled");
  return *program;
}

void GpuTiles::grow(Coord slots) {
  const SlotList all = listOf(firstSlots(directory_->slotCount()));
  for (Atlas& state : states_) {
    Atlas larger(spec_, slots, textureLimit_);
    copy(state, PatchDrawer::Order::ByNumber, larger, PatchDrawer::Order::ByNumber, all);
    if (&state == states_.data()) {
      entries_ = makeDirectory(larger.slots());
      updateDirectory(*all);
    }
    state = std::move(larger);
  }
}

void GpuTiles::shrink(const SlotList& kept, Coord slots) {
  std::array smaller{Atlas(spec_, slots, textureLimit_), Atlas(spec_, slots, textureLimit_)};
  gl::Texture entries = makeDirectory(smaller[0].slots());
  for (std::size_t buffer = 0; buffer < 2; ++buffer) {
    copy(states_.at(buffer), PatchDrawer::Order::ByNumber, smaller.at(buffer),
         PatchDrawer::Order::ByPosition, kept);
  }
  states_ = std::move(smaller);
  entries_ = std::move(entries);
  haloStaging_.reset();
}

void GpuTiles::updateDirectory(std::span<const Slot> changed) {
  if (!entries_) return;
  const Coord width = entries_->size().width;
  std::vector<glm::uvec4> texels;
  // One upload covers the changes in a row, and what lies between them.
  for (std::size_t first = 0, end = 1; first < changed.size(); first = end++) {
    while (end < changed.size() && changed[end] / width == changed[first] / width) ++end;
    const Coord count = changed[end - 1] - changed[first] + 1;
    texels.assign(kEntryLayers * count, glm::uvec4(0));
    for (Slot i = 0; i < count; ++i) {
      const Slot slot = changed[first] + i;
      if (!directory_->isInUse(slot)) continue;
      const TileDirectory::Around around = directory_->around(slot);
      texels[i] = {around[3], around[5], around[1], around[7]};
      texels[count + i] = {around[0], around[2], around[6], around[8]};
      texels[2 * count + i] = biased(directory_->tileOf(slot) * kTileSide);
    }
    entries_->upload({changed[first] % width, changed[first] / width, count, 1}, texels.data());
  }
}

const gl::Program& GpuTiles::use(const gl::Program& program, int buffer) const {
  const TileLayout& layout = directory_->layout();
  const PatchSheet& cells = states_.at(buffer).sheet();
  const PatchSheet& other = states_.at(1 - buffer).sheet();
  program.use()
      .set("cells", cells.texture, 0)
      .set("cellsShift", cells.grid.shift)
      .set("otherCells", other.texture, 1)
      .set("otherCellsShift", other.grid.shift)
      .set("gridSize", layout.size)
      .set("tileCount", layout.tiles);
  if (program.declares("firstGenerationIsOdd")) program.set("firstGenerationIsOdd", buffer);
  if (program.declares("strips")) program.set("strips", spec_.blockRows / 4);
  rule_.applyTo(program);
  if (!entries_) return program;
  const Size bounded = layout.topology.size;
  return program.set("directory", *entries_, 2)
      .set("directoryShift", std::countr_zero(static_cast<Word>(entries_->size().width)))
      .set("isBounded", Point{bounded.width > 0 ? 1 : 0, bounded.height > 0 ? 1 : 0});
}

void GpuTiles::copy(const Atlas& from, PatchDrawer::Order fromOrder, const Atlas& to,
                    PatchDrawer::Order toOrder, const SlotList& tiles) {
  run(Helper::Copy, 0, [&](const gl::Program& program) {
    program.set("cells", from.sheet().texture, 0)
        .set("cellsShift", from.sheet().grid.shift)
        .set("sourceIsInListOrder", fromOrder == PatchDrawer::Order::ByPosition ? 1 : 0);
    drawer_.draw(program, to.sheet(), Slice::whole(tiles), spec_.patchesPerTile(), toOrder);
  });
}

void GpuTiles::step(const gl::Program& kernel, int buffer, const Slice& tiles, int generations) {
  run(kernel, buffer, [&](const gl::Program& program) {
    if (generations > 1) program.set("generations", generations);
    drawer_.draw(program, state(1 - buffer).sheet(), tiles, spec_.patchesPerTile());
  });
}

void GpuTiles::fillHalo(int buffer, const SlotList& tiles) {
  using Order = PatchDrawer::Order;
  const TileLayout& layout = directory_->layout();
  if (!haloStaging_ || haloStaging_->slots() < std::ssize(*tiles)) {
    haloStaging_.emplace(spec_, std::min<Coord>(2 * std::ssize(*tiles), slots()), textureLimit_);
  }
  const Atlas& staging = *haloStaging_;
  run(Helper::Halo, buffer, [&](const gl::Program& program) {
    program.set("copies", haloUniforms(layout))
        .set("copyCount", static_cast<int>(layout.halo.size()))
        .set("layers", spec_.layers());
    drawer_.draw(program, staging.sheet(), Slice::whole(tiles), spec_.patchesPerTile(),
                 Order::ByPosition);
  });
  copy(staging, Order::ByPosition, state(buffer), Order::ByNumber, tiles);
}

}  // namespace lifescope
