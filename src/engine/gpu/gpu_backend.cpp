#include "engine/gpu/gpu_backend.h"

#include <numeric>

#include "engine/tiled/tile_set.h"
#include "gl/driver.h"

namespace lifescope {
namespace {

/// From this many gates on, the rows around a block cost more than the fetches that they save.
constexpr std::size_t kLargeCircuit = 48;
/// From this many on, single generations are fastest, and also much the quickest to compile.
constexpr std::size_t kHugeCircuit = 150;

KernelShape shapeFor(const EngineSetup& setup, const GpuOptions& options) {
  return options.shape.fittedTo(setup.rule.planes());
}

KernelSpec specFor(const TileLayout& layout, KernelShape shape) {
  return {.blockRows = shape.rows, .planes = layout.planes, .deadEdges = layout.deadEdges};
}

Atlas atlasFor(const EngineSetup& setup, const GpuOptions& options) {
  const KernelShape shape = shapeFor(setup, options);
  const TileLayout layout(setup, shape.generations);
  return {layout, specFor(layout, shape), options.textureLimit};
}

std::vector<glm::ivec4> ghostUniforms(const TileLayout& layout) {
  std::vector<glm::ivec4> vectors;
  for (const auto& [target, source, right, down] : layout.ghosts) {
    vectors.emplace_back(target.x, target.y, target.right(), target.bottom());
    vectors.emplace_back(source.x, source.y, 0, 0);
    vectors.emplace_back(right.x, right.y, down.x, down.y);
  }
  return vectors;
}

}  // namespace

GpuBackend::GpuBackend(const EngineSetup& setup, const GpuOptions& options)
    : options_(options),
      layout_(setup, shapeFor(setup, options).generations),
      spec_(specFor(layout_, shapeFor(setup, options))),
      atlas_(layout_, spec_, options.textureLimit),
      states_{atlas_.makeTexture(), atlas_.makeTexture()},
      reports_(
          std::min<Coord>(layout_.tiles.cells() * spec_.patchesPerTile(), kMostSummarisedTiles)) {
  TileSet ghostTiles(layout_.tileCount());
  for (const GhostCopy& copy : layout_.ghosts) {
    forEachPoint(copy.target.inSquares(kTileSide),
                 [&](Point tile) { ghostTiles.insert(layout_.indexOf(tile)); });
  }
  ghostPatches_ = patchesOf(ghostTiles.sorted());
  if (!ghostPatches_.empty()) {
    stagingSheet_ = PatchSheet::holding(std::ssize(ghostPatches_) * spec_.layers());
    staging_.emplace(gl::kRgba32Unsigned, stagingSheet_.texels());
  }
  setRule(setup.rule);
}

std::uint64_t GpuBackend::bytesFor(const EngineSetup& setup, const GpuOptions& options) {
  return 2 * atlasFor(setup, options).textureBytes();
}

bool GpuBackend::isPossible(const EngineSetup& setup, const GpuOptions& options) {
  return atlasFor(setup, options).isPossible();
}

void GpuBackend::setRule(const Rule& rule) {
  circuit_ = compileRule(rule);
  deepestPass_ = options_.shape.fittedTo(spec_.planes).generations;
  if (options_.adaptsToRule && circuit_.gates.size() >= kLargeCircuit) {
    deepestPass_ = std::min(deepestPass_, circuit_.gates.size() >= kHugeCircuit ? 1 : 3);
  }
  singleStep_ = deepStep_ = probe_ = nullptr;
}

template <typename MakeSource>
const gl::Program& GpuBackend::use(ProgramPointer& program, int buffer, MakeSource makeSource) {
  if (!program) program = options_.programs->get(makeSource());
  return program->use()
      .set("cells", states_.at(buffer), 0)
      .set("gridSize", layout_.size)
      .set("tileCount", layout_.tiles)
      .set("atlasShift", atlas_.sheet().shift)
      .set("firstGenerationIsOdd", buffer);
}

std::vector<std::int32_t> GpuBackend::patchesOf(Tiles tiles) const {
  const int each = spec_.patchesPerTile();
  std::vector<std::int32_t> patches(tiles.size() * each);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    std::iota(&patches[i * each], &patches[i * each] + each, tiles[i] * each);
  }
  return patches;
}

void GpuBackend::store(int buffer, const Grid& tiles) {
  requested_.reset();
  atlas_.upload(states_.at(buffer), layout_.indexOf(tiles.area().inSquares(kTileSide).origin()),
                tiles);
}

void GpuBackend::load(int buffer, Grid& tiles) {
  atlas_.download(states_.at(buffer), layout_.indexOf(tiles.area().inSquares(kTileSide).origin()),
                  tiles);
}

void GpuBackend::fillGhosts(int buffer) {
  if (!staging_) return;
  const gl::Program& gather =
      use(gather_, buffer, [&] { return helperSource(spec_, "ghosts_gather.frag"); })
          .set("copies", ghostUniforms(layout_))
          .set("copyCount", static_cast<int>(layout_.ghosts.size()));
  drawer_.drawToSlots(gather, *staging_, stagingSheet_, ghostPatches_, spec_.layers());
  // It binds the other buffer, since the one drawn to must not be one that the shader could read.
  const gl::Program& scatter =
      use(scatter_, 1 - buffer, [&] { return helperSource(spec_, "ghosts_scatter.frag"); })
          .set("staging", *staging_, 1)
          .set("stagingShift", stagingSheet_.shift);
  drawer_.drawFromSlots(scatter, states_.at(buffer), atlas_.sheet(), ghostPatches_, spec_.layers());
}

void GpuBackend::step(int buffer, Tiles tiles, int generations) {
  requested_.reset();
  const int depth = generations == 1 ? 1 : deepestPass_;
  const gl::Program& program = use(depth == 1 ? singleStep_ : deepStep_, buffer, [&] {
                                 return stepSource(spec_, circuit_, depth);
                               }).set("generations", generations);
  drawer_.drawInPlace(program, states_.at(1 - buffer), atlas_.sheet(), patchesOf(tiles));
}

void GpuBackend::probe(int buffer, Tiles tiles, std::span<SquareMask> restless) {
  std::ranges::fill(restless, 0);
  const std::size_t each = spec_.patchesPerTile();
  const std::vector<std::int32_t> patches = patchesOf(tiles);
  const gl::Program& program = use(probe_, buffer, [&] { return probeSource(spec_, circuit_); });
  requested_.reset();
  for (std::size_t patch = 0; patch < patches.size();) {
    reports_.request(
        drawer_, program,
        std::span(patches).subspan(patch, std::min(reports_.capacity(), patches.size() - patch)));
    for (const ReportSheet::Report& changes : reports_.collect()) {
      for (std::size_t block = 0; block < changes.size(); ++block) {
        if (changes[block] == ReportSheet::Texel{}) continue;
        const std::size_t squareRow = (patch % each * 4 + block / 4) / each;
        restless[patch / each] |= static_cast<SquareMask>(1U << (4 * squareRow + block % 4));
      }
      ++patch;
    }
  }
}

void GpuBackend::requestSummaries(int buffer, Tiles tiles) {
  const gl::Program& program = use(summarise_, buffer, [&] {
                                 return helperSource(spec_, "summarise.frag");
                               }).set("otherCells", states_.at(1 - buffer), 1);
  reports_.request(drawer_, program, tiles);
  requested_.emplace(buffer, std::vector(tiles.begin(), tiles.end()));
}

void GpuBackend::summarise(int buffer, Tiles tiles, std::span<SquareReport> reports) {
  if (!requested_ || requested_->first != buffer ||
      !std::ranges::equal(requested_->second, tiles)) {
    requestSummaries(buffer, tiles);
  }
  auto next = reports.begin();
  for (const ReportSheet::Report& tile : reports_.collect()) {
    for (const auto& [low, high, columns, rows] : tile) {
      *next++ = {low | std::uint64_t{high} << 32, columns, rows};
    }
  }
}

bool GpuBackend::sample(int buffer, const SampleWindow& window, const gl::Texture& target) {
  use(samplers_.at(window.level), buffer, [&] {
    return sampleSource(spec_, window.level);
  }).set("firstSquare", window.squares.origin());
  target.drawTo(Rect::at({}, window.squares.size()));
  cover_.draw();
  return true;
}

void GpuBackend::finish() { gl::finish(); }

}  // namespace lifescope
