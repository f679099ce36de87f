#pragma once

#include <array>
#include <memory>
#include <optional>

#include "engine/gpu/report_sheet.h"
#include "engine/tiled/backend.h"
#include "gl/program_cache.h"

namespace lifescope {

struct GpuOptions {
  KernelShape shape;
  /// Whether `shape` is only a starting point, to be cut down for rules with large circuits.
  bool adaptsToRule = true;
  Coord textureLimit = 0;
  std::shared_ptr<gl::ProgramCache> programs;
};

/// Tiles in two integer textures, advanced by shaders/step.frag.
class GpuBackend final : public TileBackend {
 public:
  GpuBackend(const EngineSetup& setup, const GpuOptions& options);

  static std::uint64_t bytesFor(const EngineSetup& setup, const GpuOptions& options);
  /// Whether the driver takes textures that large.
  static bool isPossible(const EngineSetup& setup, const GpuOptions& options);

  const TileLayout& layout() const override { return layout_; }
  void setRule(const Rule& rule) override;
  int deepestPass() const override { return deepestPass_; }
  void store(int buffer, const Grid& tiles) override;
  void load(int buffer, Grid& tiles) override;
  void fillGhosts(int buffer) override;
  void step(int buffer, Tiles tiles, int generations) override;
  void probe(int buffer, Tiles tiles, std::span<SquareMask> restless) override;
  void summarise(int buffer, Tiles tiles, std::span<SquareReport> reports) override;
  void requestSummaries(int buffer, Tiles tiles) override;
  bool sample(int buffer, const SampleWindow& window, const gl::Texture& target) override;
  void finish() override;

 private:
  using ProgramPointer = std::shared_ptr<const gl::Program>;

  /// Compiles the program if `program` is null, and sets it up to read `buffer`.
  template <typename MakeSource>
  const gl::Program& use(ProgramPointer& program, int buffer, MakeSource makeSource);
  std::vector<std::int32_t> patchesOf(Tiles tiles) const;

  GpuOptions options_;
  TileLayout layout_;
  KernelSpec spec_;
  Atlas atlas_;
  std::array<gl::Texture, 2> states_;
  PatchDrawer drawer_;
  gl::Cover cover_;
  ReportSheet reports_;
  /// The buffer and tiles whose summaries are waiting in `reports_`.
  std::optional<std::pair<int, std::vector<TileIndex>>> requested_;
  std::vector<std::int32_t> ghostPatches_;
  PatchSheet stagingSheet_;
  std::optional<gl::Texture> staging_;

  Circuit circuit_;
  int deepestPass_ = 1;
  ProgramPointer singleStep_;
  ProgramPointer deepStep_;
  ProgramPointer probe_;
  ProgramPointer summarise_;
  ProgramPointer gather_;
  ProgramPointer scatter_;
  std::array<ProgramPointer, kSquareLevel> samplers_;
};

}  // namespace lifescope
