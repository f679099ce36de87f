// The generated part of the engine's shaders: constants, lists of rows, and the rule's circuit.
#pragma once

#include <optional>
#include <string_view>

#include "core/circuit.h"
#include "gl/program.h"

namespace lifescope {

/// How much work one fragment does.
struct KernelShape {
  int rows = 32;        ///< Of 32 cells: 4, 8, 16 or 32.
  int generations = 7;  ///< The most in a pass. It is odd, and below both `rows` and 16.

  /// Reads "32x7". Throws an `InputError` if no such kernel exists.
  static KernelShape parse(std::string_view text);
  /// The nearest shape that leaves each of `planes` its share of the eight render targets.
  KernelShape fittedTo(int planes) const;
};

/// All that the shaders of one engine are specialised for.
struct KernelSpec {
  int blockRows = 32;
  int planes = 1;
  bool deadEdges = false;

  int layers() const { return blockRows / 4 * planes; }
  int patchesPerTile() const { return 32 / blockRows; }
};

gl::ProgramSource stepSource(const KernelSpec& spec, const Circuit& circuit, int depth);
gl::ProgramSource probeSource(const KernelSpec& spec, const Circuit& circuit);
gl::ProgramSource sampleSource(const KernelSpec& spec, int level);
/// summarise.frag and the two for ghosts, which do not depend on the rule.
gl::ProgramSource helperSource(const KernelSpec& spec, std::string_view fragmentFile);

}  // namespace lifescope
