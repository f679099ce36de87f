// The generated part of the engine's shaders: constants, lists of rows, and the rule's circuit.
#pragma once

#include <optional>
#include <string_view>

#include "gpu/gl/program.h"
#include "life/rules/compiled_rule.h"

namespace lifescope {

/// How much work one fragment does.
struct KernelShape {
  int rows = 32;        ///< The height of a block, which is 32 cells wide: 4, 8, 16 or 32.
  int generations = 7;  ///< The most in a pass. It is odd, and below both `rows` and 16.

  /// Reads "32x7". Throws an `InputError` if no such kernel exists.
  static KernelShape parse(std::string_view text);
  std::string text() const;
  /// The nearest shape that leaves each of `planes` its share of the render targets, if any does.
  KernelShape fittedTo(int planes, int targets = 8) const;
};

/// All that the shaders of one engine are specialised for.
struct KernelSpec {
  int blockRows = 32;
  int planes = 1;
  bool deadEdges = false;
  bool isSparse = false;
  bool hasMarks = false;

  int layers() const { return blockRows / 4 * planes; }
  int patchesPerTile() const { return 32 / blockRows; }
};

/// Each total of count_totals.frag is of this many items, and a row of its texture has this many.
inline constexpr int kTotalsFanIn = 64;
inline constexpr int kTotalsWidth = 64;

/// The width of the texture that holds a `GpuRule`'s table.
inline constexpr int kRuleTextureWidth = 2048;

/// Whether range.glsl looks up in a table whether a total lets a cell live. Otherwise it compares
/// it with two pairs of limits.
inline bool needsTableOfFates(const RangeRule& rule) {
  return !rule.spec().hasSingleLimits() || rule.hasB0();
}

/// The shader for one generation, which compiles at once. It is the only one for rule trees and
/// ranges.
gl::ProgramSource quickStepSource(const KernelSpec& spec, const CompiledRule& compiled);
/// The shader for up to `depth` generations, which is unrolled and may take seconds to compile.
/// Without `hasWalls` it takes no cell for a wall, and so reads only the lowest plane around a
/// block.
gl::ProgramSource stepSource(const KernelSpec& spec, const CompiledRule& compiled, int depth,
                             bool hasWalls = true);
gl::ProgramSource probeSource(const KernelSpec& spec, const CompiledRule& compiled);

/// The shaders that do not depend on the rule.
enum class Helper {
  Copy,
  Halo,
  ProbePack,
  CountSquares,
  CountTiles,
  TotalsOfTiles,
  TotalsOfTotals,
  TilePoints,
  SampleLevel0,  ///< The next seven are the levels above it; the last serves all from 7 up.
};
inline constexpr int kSampleLevels = 8;
inline constexpr int kHelperCount = static_cast<int>(Helper::SampleLevel0) + kSampleLevels;

gl::ProgramSource helperSource(const KernelSpec& spec, Helper helper);

}  // namespace lifescope
